"""Answers to a player's questions, worked out from the rules' own checks."""
