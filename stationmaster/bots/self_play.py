"""Playing a game out with a bot in every seat."""

from collections.abc import Iterator, Sequence

from stationmaster.engine.play import play
from stationmaster.engine.refusals import Refused
from stationmaster.engine.saves import Save, replay
from stationmaster.engine.state import Game
from stationmaster.engine.view import seat_view

from . import Choice, decide


def decisions(game: Game, bots: Sequence[str], bot_seed: str) -> Iterator[list[Choice]]:
    """Play to the end, giving each decision once it is made. `bots` is by player."""
    while (player := game.actor) is not None:
        choices = decide(bots[player], seat_view(game, player), f"{bot_seed}|{player}")
        for choice in choices:
            play(game, choice.move)
        yield choices


def with_choices(save: Save, choices: Sequence[Choice]) -> Save:
    return save._replace(
        moves=[*save.moves, *(move.to_json(save.rules) | {"note": reason} for move, reason in choices)]
    )


def play_out(save: Save, bots: Sequence[str], bot_seed: str) -> tuple[Save, Game]:
    """The finished save and its last board. Raises `Refused` if the save's own moves don't replay."""
    game, _, refusal = replay(save)
    if refusal:
        raise Refused(refusal)
    return with_choices(save, [choice for choices in decisions(game, bots, bot_seed) for choice in choices]), game
