"""Builds an offer: the words, buttons and lit places that the page shows while one card or train is picked."""

from functools import lru_cache
from typing import Any

from stationmaster.drawing.markup import EMPTY, Markup, html, join
from stationmaster.engine.moves import Move
from stationmaster.engine.ruleset import Ruleset

from .elements import data
from .pieces import Piece

_PLACE_KEYS = ("at", "route", "slot")
# Tables share these parts. With the sharing of attributes, that saves 16 KB a table.
_part = lru_cache(maxsize=2048, typed=True)(Piece)


class OfferBuilder:
    """Add to `body`, call `light` for each move that is made on the board, and then take the `piece`."""

    def __init__(self, rules: Ruleset, pick: str, title: str = "", about: str = "", *, keep: bool = False) -> None:
        """With `keep`, the thing stays picked after a move."""
        self.body: list[Markup] = []
        self._rules, self._pick, self._keep = rules, pick, keep
        self._head = (
            html('<h3>{}</h3><button class="back" data-unpick>Back</button><p>{}</p>', title, about) if title else EMPTY
        )
        self._looks: list[tuple[dict[str, Any], str, str, Markup]] = []
        self._spots: list[tuple[str, int, dict[str, Any]]] = []

    def light(self, where: str, move: Move, label: str, art: str = EMPTY) -> None:
        """Light a place on the board, where a click makes this move.

        Moves that differ only in their place are sent once, with their label and art, as one of the `looks`.
        """
        shared = move.to_json(self._rules)
        place: dict[str, Any] = {key: shared.pop(key) for key in _PLACE_KEYS if key in shared}
        look = (shared, self._rules.move_types[move.type].option, label, join([art]))
        if look not in self._looks:
            self._looks.append(look)
        self._spots.append((where, self._looks.index(look), place))

    def piece(self) -> Piece:
        id = f"offer-{self._pick.replace(':', '-')}"
        parts = (
            _part("header", f"{id}-head", self._head),
            _part("div", f"{id}-body", join(self.body)),
            _part("div", f"{id}-looks", data(self._looks), class_="looks", hidden=True),
            Piece("div", f"{id}-spots", data(self._spots), class_="spots", hidden=True),
        )
        return Piece("div", id, parts, class_="offer", data_offer=self._pick, data_keep=self._keep, hidden=True)
