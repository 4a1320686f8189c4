"""The host form's defaults, which follow the type, size, mode and length."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from stationmaster.engine.game_types import GAME_TYPES, modes_for, preset
from stationmaster.engine.ruleset import newest
from stationmaster.engine.settings import DEFAULT_DAYS
from stationmaster.engine.vehicles import MAX_PLAYERS

SIZES = {str(size): size for size in range(1, MAX_PLAYERS + 1)}


class Basis(NamedTuple):
    """The four answers from which every other default follows."""

    game_type: str = "shortLine"
    size: int = 2
    mode: str = "competitive"
    days: int = DEFAULT_DAYS

    def changed_by(self, data: Mapping[str, Any], prefix: str = "") -> "Basis":
        """Where two answers clash, the one just changed wins."""
        days, lengths = str(data.get(f"{prefix}days", "")).strip(), newest().settings["days"].span or (1, 1)
        game_type = data.get(f"{prefix}game_type")
        game_type = game_type if game_type in GAME_TYPES else self.game_type
        size = SIZES.get(data.get(f"{prefix}size", ""), self.size)
        mode = data.get(f"{prefix}mode", self.mode)
        if not modes_for(game_type, size):
            if game_type != self.game_type and size == self.size:
                size = 2 if size == 1 else 1
            else:
                game_type = "solitaire" if size == 1 else "competitive"
        if mode not in modes_for(game_type, size):
            if size > 1 and game_type == self.game_type and mode != self.mode and mode in ("coop", "competitive"):
                game_type = mode
            mode = modes_for(game_type, size)[0]
        known = days in map(str, range(lengths[0], (lengths[1] or 0) + 1))
        return Basis(game_type, size, mode, int(days) if known else self.days)

    def defaults(self) -> dict[str, str]:
        rules = newest()
        chosen = preset(self.game_type, self.mode, self.size, self.days, rules)
        settings = {key: chosen.value(key) for key in rules.settings}
        settings |= {"hints": self.size == 1, "listed": False, "spectators": False, "pace": "live"}
        shown = {
            key: ("on" if value else "off") if isinstance(value, bool) else str(value)
            for key, value in settings.items()
        }
        return shown | {f"deck_{key}": str(card.copies) for key, card in rules.cards.items()}


def filled_in(data: Mapping[str, Any]) -> dict[str, Any]:
    """What was sent, with each setting that the person left alone following the new defaults."""
    shown = Basis().changed_by(data, "shown_")
    basis = shown.changed_by(data)
    old, new = shown.defaults(), basis.defaults()
    filled = {key: data[key] for key in data} | {
        key: default for key, default in new.items() if str(data.get(key, "")).strip() in ("", old[key])
    }
    filled |= {"game_type": basis.game_type, "size": str(basis.size), "mode": basis.mode}
    return filled | {f"shown_{key}": str(value) for key, value in basis._asdict().items()}
