"""Seat view in, SVG out. Pure functions, shared by the table, replays and the manual."""
