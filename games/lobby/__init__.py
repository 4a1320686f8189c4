"""Hosting a table and filling its seats."""
