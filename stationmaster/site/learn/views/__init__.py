"""The pages of lessons, puzzles, the daily deal, notes and debriefs."""
