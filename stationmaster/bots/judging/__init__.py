"""Judging a board: what its track allows, the work that is coming, and what it is all worth."""
