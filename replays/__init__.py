"""Publishing, watching and curating finished games."""
