"""A board as JSON, both ways."""
