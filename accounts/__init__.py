"""People: accounts and guests."""
