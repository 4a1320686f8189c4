"""What picking one thing offers."""

from functools import lru_cache
from typing import Any

from stationmaster.engine.moves import Move
from stationmaster.engine.play import OPTION_OF

from .pieces import Piece, data, text

# A card's words and looks are alike at many tables, which can then hold one copy.
_part = lru_cache(maxsize=2048)(Piece)


class Offer:
    """Words and buttons for the panel, and choices to light on the board."""

    def __init__(self, pick: str, title: str = "", about: str = "", *, keep: bool = False) -> None:
        self.pick = pick
        self.head = (
            f'<h3>{text(title)}</h3><button class="back" data-unpick>Back</button><p>{about}</p>' if title else ""
        )
        self.body: list[str] = []
        self.flags = " data-keep" * keep
        self.looks: list[tuple[dict[str, Any], str, str, str]] = []
        self.spots: list[tuple[str, int, dict[str, Any]]] = []

    def light(self, where: str, move: Move, label: str, art: str = "") -> None:
        """A look is what many choices share: all of the move but its place, its option, and how it is shown."""
        shared = move.to_json()
        own: dict[str, Any] = {key: shared.pop(key) for key in ("at", "route", "slot") if key in shared}
        look = (shared, OPTION_OF.get(move.type, ""), label, art)
        if look not in self.looks:
            self.looks.append(look)
        self.spots.append((where, self.looks.index(look), own))

    def piece(self) -> Piece:
        id = f"offer-{self.pick.replace(':', '-')}"
        parts = (
            _part("header", f"{id}-head", "", self.head),
            _part("div", f"{id}-body", "", "".join(self.body)),
            _part("div", f"{id}-looks", 'class="looks" hidden', data(self.looks) if self.looks else "[]"),
            Piece("div", f"{id}-spots", 'class="spots" hidden', data(self.spots) if self.spots else "[]"),
        )
        return Piece("div", id, f'class="offer" data-offer="{self.pick}"{self.flags} hidden', parts)
