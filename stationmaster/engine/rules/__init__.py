"""One module for each mechanic. A move type is a `Rule`: candidates, a check and an effect."""
