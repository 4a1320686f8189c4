"""Searching: Switch turns, and rollouts of whole Stages."""
