"""The legal moves, as a player meets them."""

from stationmaster.engine.moves import Move
from stationmaster.engine.play import after, legal_moves
from stationmaster.engine.rules.local_operations import CHOICES
from stationmaster.engine.view import SeatView

# By where a card is picked from, the move type that plays it, unless it is a Maneuver.
PLAYED_BY = {"card": "card.play", "supply": "supply.lay"}


class Choices:
    """The viewer's moves. Before a turn's option is chosen, they include those of every option that could be."""

    def __init__(self, view: SeatView, *, acting: bool = True) -> None:
        self.view, self.rules = view, view.rules
        self.acting = acting and view.my_turn
        moves = legal_moves(view) if self.acting else []
        self.opened = {move.option: after(view, move) for move in moves if move.type == "localOps.choose"}
        self.by_type: dict[str, list[Move]] = {}
        for move in moves:
            self.by_type.setdefault(move.type, []).append(move)
        for game in self.opened.values():
            for move in legal_moves(game):
                if move.type not in self.rules.answers[view.asking]:
                    self.by_type.setdefault(move.type, []).append(move)

    def of(self, *move_types: str) -> list[Move]:
        found: list[Move] = []
        for move_type in move_types:
            found += self.by_type.get(move_type, ())
        return found

    def acts(self, question: str) -> list[Move]:
        """The moves that answer this question alone, but for ending the turn and playing a Maneuver."""
        return [
            move
            for name, kind in self.rules.answers[question].items()
            if name in self.by_type and kind.questions == (question,) and not kind.spends and name != f"{question}.end"
            for move in self.by_type[name]
        ]

    def plays(self, source: str, card: str) -> list[Move]:
        """The ways to play a card from the hand (`source` is "card") or a piece from the "supply"."""
        if maneuver := self.rules.maneuver_moves.get(card):
            return self.of(maneuver)
        return [move for move in self.by_type.get(PLAYED_BY[source], ()) if move.card == card]

    def under(self, option: str) -> SeatView:
        """The game with this option chosen, if it can be."""
        return self.opened.get(option, self.view)

    def openers(self) -> dict[str, object]:
        """For each option, the move that a first act is sent with."""
        return {option: CHOICES[option].to_json(self.rules) for option in self.opened}
