"""Features that draw on several apps, one Django app each."""
