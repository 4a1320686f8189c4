"""Lessons, first-time notes, puzzles, the daily deal and the debrief."""
