"""Rules of thumb for each kind of turn."""
