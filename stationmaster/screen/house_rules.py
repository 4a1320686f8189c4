"""A table's settings, as a player reads them."""

from stationmaster.engine.settings import Settings


def in_words(settings: Settings) -> list[tuple[str, str, str]]:
    """Each setting's label, value and meaning."""
    rules = settings.rules
    rows = [(row.label, row.words(settings.value(key)), rules.meaning(key)) for key, row in rules.settings.items()]
    changes = ", ".join(f"{rules.names[key]} × {copies}" for key, copies in settings.deck)
    return [*rows, ("Deck", changes or "Unchanged", "Cards whose number of copies the host has changed.")]
