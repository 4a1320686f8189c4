"""The legal moves as a player meets them, and the buttons that make them."""

from collections.abc import Iterable
from functools import lru_cache
from html import escape

from stationmaster.engine.moves import Move
from stationmaster.engine.play import OPTION_OF, after, legal_moves
from stationmaster.engine.rules.local_operations import CHOICES
from stationmaster.engine.view import SeatView

from .pieces import data


class Choices:
    """Before a turn's option is chosen, this includes the moves of every option that could be."""

    def __init__(self, view: SeatView, *, acting: bool = True) -> None:
        self.view = view
        self.acting = acting and view.my_turn
        moves = legal_moves(view) if self.acting else []
        self.opened = {move.option: after(view, move) for move in moves if move.type == "localOps.choose"}
        for game in self.opened.values():
            moves += [move for move in legal_moves(game) if move.type in OPTION_OF]
        self._by_type: dict[str, list[Move]] = {}
        for move in moves:
            self._by_type.setdefault(move.type, []).append(move)

    def of(self, *move_types: str) -> list[Move]:
        found: list[Move] = []
        for move_type in move_types:
            found += self._by_type.get(move_type, ())
        return found

    def plays(self, move_type: str, card: str) -> list[Move]:
        return [move for move in self.of(move_type) if move.card == card] + self.of(f"maneuver.{card}")

    def under(self, option: str) -> SeatView:
        """The game with this option chosen, if it can be."""
        return self.opened.get(option, self.view)

    def openers(self) -> dict[str, object]:
        """For each option, the move that a first act is sent with."""
        return {option: CHOICES[option].to_json() for option in self.opened}


@lru_cache(maxsize=1024)
def button(label: str, move: Move, kind: str = "") -> str:
    """`label` is markup."""
    option = f' data-option="{OPTION_OF[move.type]}"' if move.type in OPTION_OF else ""
    return (
        f"""<button class="{kind}" """
        f"""data-move='{data(move.to_json())}'{option}>{label}</button>"""
    )


def sender(label: str, kind: str = "", sure: str = "", **message: object) -> str:
    """A button that sends the table something other than a move, after asking `sure` if that is given."""
    asks = f' data-sure="{escape(sure)}"' if sure else ""
    return f"""<button class="{kind}" data-send='{data(message)}'{asks}>{label}</button>"""


def picker(label: str, pick: str, kind: str = "") -> str:
    return f'<button class="{kind}" data-pick="{pick}">{label}</button>'


def buttons(items: Iterable[str], kind: str = "") -> str:
    joined = "".join(items)
    return f'<div class="buttons {kind}">{joined}</div>' if joined else ""
