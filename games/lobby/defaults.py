"""The host form's defaults, which follow the type, size, mode, length and level."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from stationmaster.engine.game_types import FIRST_LEVEL, GAME_TYPES, LEVELS, modes_for, preset
from stationmaster.engine.ruleset import newest
from stationmaster.engine.settings import Settings
from stationmaster.engine.vehicles import MAX_PLAYERS

SIZES = {str(size): size for size in range(1, MAX_PLAYERS + 1)}
FIRST_TYPE = "wayFreight"
_FLOOR = "minCombinedRevenue"


class Basis(NamedTuple):
    """The answers from which every other default follows."""

    game_type: str = FIRST_TYPE
    size: int = 2
    mode: str = "competitive"
    days: int = GAME_TYPES[FIRST_TYPE].days
    level: str = FIRST_LEVEL

    def changed_by(self, data: Mapping[str, Any], prefix: str = "") -> "Basis":
        """These answers with those that were sent. Where two clash, the one just changed wins."""
        game_type, level = data.get(f"{prefix}game_type"), data.get(f"{prefix}level")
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
        days = _length(data.get(f"{prefix}days", "")) or GAME_TYPES[game_type].days
        return Basis(game_type, size, mode, days, level if level in LEVELS else self.level)

    def settings(self) -> Settings:
        return preset(self.game_type, self.mode, self.size, self.days, newest(), self.level)

    def defaults(self) -> dict[str, str]:
        """Each field's value, as the form sends it."""
        settings = self.settings()
        values = {key: settings.value(key) for key in settings.rules.settings}
        values |= {"hints": self.size == 1, "listed": False, "spectators": False, "pace": "live"}
        return {
            key: ("on" if value else "off") if isinstance(value, bool) else str(value) for key, value in values.items()
        }


def _length(typed: object) -> int | None:
    least, most = newest().settings["days"].span or (1, 1)
    return {str(days): days for days in range(least, (most or least) + 1)}.get(str(typed).strip())


def filled_in(data: Mapping[str, Any]) -> dict[str, Any]:
    """What was sent, with each setting that the person left alone following the new defaults.

    The form's hidden `shown_` fields say which defaults they saw. A link has none, so all that it names is chosen.
    """
    shown, sent = Basis().changed_by(data, "shown_"), {key: data[key] for key in data}
    if "shown_game_type" in data:
        seen = shown.defaults() | {"days": str(GAME_TYPES[shown.game_type].days), "mode": ""}
        sent = {key: value for key, value in sent.items() if str(value).strip() != seen.get(key)}
        if data.get("level", shown.level) != shown.level:
            sent.pop(_FLOOR, None)
    basis = shown.changed_by(sent)
    sent |= {key: default for key, default in basis.defaults().items() if not str(sent.get(key, "")).strip()}
    sent |= {"game_type": basis.game_type, "size": str(basis.size), "mode": basis.mode, "level": basis.level}
    return sent | {f"shown_{key}": str(value) for key, value in basis._asdict().items()}
