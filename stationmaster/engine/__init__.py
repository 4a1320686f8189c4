"""The game. Standard library only: no Django, clock, I/O or `random`."""
