"""The pictures, each drawn once into the sprite and used by name."""
