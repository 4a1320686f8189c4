"""The one place where secrets are taken out of a game."""

from typing import Self

from .state import Game

HIDDEN = "hidden"


class SeatView(Game):
    """A game as one player, or an onlooker, knows it. The rules run on it, but its draws and dice mean nothing."""

    __slots__ = ("viewer",)
    viewer: int | None

    def copy(self) -> Self:
        twin = self.copy_as(type(self))
        twin.viewer = self.viewer
        return twin

    @property
    def my_turn(self) -> bool:
        return self.viewer is not None and self.viewer == self.actor

    @property
    def my_hand(self) -> tuple[str, ...]:
        return () if self.viewer is None else self.hands[self.viewer]


def seat_view(game: Game, player: int | None, *, shared: bool = False) -> SeatView:
    """The game as this player knows it. A `shared` view is only for reading, and only while the game stays as it is."""
    view = game.share_as(SeatView) if shared else game.copy_as(SeatView)
    view.viewer = player
    view.seed = ""
    view.deck = (HIDDEN,) * len(game.deck)
    view.hands = [hand if holder == player else (HIDDEN,) * len(hand) for holder, hand in enumerate(game.hands)]
    if view.turn.drawn and not (game.asking == "draw" and game.player == player):
        view.turn = view.turn.copy()
        view.turn.drawn = HIDDEN
    return view
