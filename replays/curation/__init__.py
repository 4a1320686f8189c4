"""Approving, featuring and hiding replays."""
