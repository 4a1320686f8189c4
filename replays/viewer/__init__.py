"""Watching a game: on the site, from a link, or in an offline file."""
