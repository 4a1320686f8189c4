"""A running game: the write path, undo, votes, handovers, standing orders and chat."""
