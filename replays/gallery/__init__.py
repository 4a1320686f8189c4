"""Listing and finding replays."""
