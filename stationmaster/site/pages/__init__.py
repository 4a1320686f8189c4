"""The front page, the manual, and a person's profile and data."""
