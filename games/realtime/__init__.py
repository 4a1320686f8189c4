"""Sockets, pushes, and what each socket has been sent."""
