"""The one place where secrets are taken out of a game."""

from .state import Game

HIDDEN = "hidden"


class SeatView(Game):
    """A game as one player, or an onlooker, knows it. The rules run on it, but its draws and dice mean nothing."""

    __slots__ = ("viewer",)
    viewer: int | None

    def copy_into(self, twin: Game) -> None:
        super().copy_into(twin)
        if isinstance(twin, SeatView):
            twin.viewer = self.viewer

    @property
    def my_turn(self) -> bool:
        return self.viewer is not None and self.viewer == self.actor

    @property
    def my_hand(self) -> tuple[str, ...]:
        return () if self.viewer is None else self.hands[self.viewer]


def seat_view(game: Game, player: int | None) -> SeatView:
    view = SeatView.__new__(SeatView)
    game.copy_into(view)
    view.viewer = player
    view.seed = ""
    view.deck = (HIDDEN,) * len(game.deck)
    view.hands = [hand if holder == player else (HIDDEN,) * len(hand) for holder, hand in enumerate(game.hands)]
    if view.turn.drawn and not (game.asking == "draw" and game.player == player):
        view.turn.drawn = HIDDEN
    return view
