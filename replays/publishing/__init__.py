"""From a finished game or an upload to a replay."""
