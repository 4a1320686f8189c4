"""The game itself, on the standard library alone."""

# Edition 1 is known as soon as any of the engine is.
from . import edition1  # noqa: F401
