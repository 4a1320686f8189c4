"""Telling people who are away from the site: by mail, and in a chat channel."""
