"""Tables: hosting a game and playing it live."""
