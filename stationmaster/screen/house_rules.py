"""A table's settings, as a player reads them."""

from stationmaster.engine.cards import NAMES
from stationmaster.engine.settings import SETTINGS, Settings


def in_words(settings: Settings) -> list[tuple[str, str, str]]:
    """Each setting's label, value and meaning."""
    rows = [(s.label, s.words(getattr(settings, s.field)), s.meaning) for s in SETTINGS.values()]
    changes = ", ".join(f"{NAMES[key]} × {copies}" for key, copies in settings.deck)
    return [*rows, ("Deck", changes or "Standard", "Cards whose number of copies the host has changed.")]
