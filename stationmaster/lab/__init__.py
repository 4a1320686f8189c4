"""Playing many games with bots, and measuring what happens."""
