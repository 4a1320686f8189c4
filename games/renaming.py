from .people import rename  # noqa: F401
