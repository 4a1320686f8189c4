"""How a move type, and the playing of a card, are declared."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from ..moves import Move, Reader, cached_move
from ..refusals import Reason, Refusal
from ..state import Game
from ..words import OPTIONS

Candidates = Callable[[Game], Iterable[Move]]
Check = Callable[[Game, Move], Refusal | None]
# Moves, and the check that they have still to pass, if any.
Lister = tuple[Candidates, Check | None]
Effect = Callable[[Game, Move], None]
# A template for `labels.fill`, or a function of the game, the move and the players' names that gives the text.
Words = str | Callable[[Game, Move, Sequence[str]], str]

# The questions of a Local Operations turn.
ANY_POINT = ("option", *OPTIONS)

HOUSE_RULE_OFF = Reason(
    "WRONG_PHASE", "settings", "This game isn't played with the house rule {name}. Pick another move."
)


class MoveType(NamedTuple):
    """All that there is to know about one type of move.

    `candidates` lists shapes worth trying, `check` refuses and changes nothing, and `effect` never refuses.
    """

    name: str
    # What the game must be asking, and the move's keys in a save.
    questions: tuple[str, ...]
    fields: tuple[str, ...]
    candidates: Candidates
    check: Check
    effect: Effect
    # The words on its button, and what goes before them where the move is named by itself.
    label: Words
    prefix: Words = ""
    # Whether the same player surely acts next, having learned nothing new.
    keeps_turn: bool | Callable[[Game, Move], bool] = False
    # The Maneuver card that it plays.
    spends: str = ""
    # The fields that aren't read in the usual way.
    readers: tuple[tuple[str, Reader], ...] = ()
    # Each kind of event that it alone tells, with its line in the history.
    events: tuple[tuple[str, str], ...] = ()
    house_rule: str = ""
    # A quicker way to the candidates that pass the check, for where checking each would repeat the same work.
    legal: Candidates | None = None

    @property
    def option(self) -> str:
        """The option of a Local Operations turn that it belongs to, if it belongs to one."""
        return self.questions[0] if len(self.questions) == 1 and self.questions[0] in OPTIONS else ""

    def keeps_the_turn(self, game: Game, move: Move) -> bool:
        return self.keeps_turn(game, move) if callable(self.keeps_turn) else self.keeps_turn

    @property
    def lister(self) -> Lister:
        return self.legal or self.candidates, None if self.legal or self.check is allowed else self.check

    def only_with(self, house_rule: str) -> "MoveType":
        """The same, for games that have this setting on. No other game's legal moves or links change."""

        def candidates(game: Game) -> Iterable[Move]:
            return self.candidates(game) if game.settings.value(house_rule) else ()

        def check(game: Game, move: Move) -> Refusal | None:
            on = game.settings.value(house_rule)
            return self.check(game, move) if on else HOUSE_RULE_OFF(name=game.rules.settings[house_rule].label)

        return self._replace(candidates=candidates, check=check, house_rule=house_rule, legal=None)


class CardRule(NamedTuple):
    """The same for playing one kind of card in a Draw turn. Its `fields` say where the card goes."""

    fields: tuple[str, ...]
    candidates: Callable[[Game, str], Iterable[Move]]
    check: Check
    effect: Effect
    label: Words = "Lay the {card} at {at}"
    legal: Callable[[Game, str], Iterable[Move]] | None = None
    events: tuple[tuple[str, str], ...] = ()


def by_name(*kinds: MoveType) -> dict[str, MoveType]:
    return {kind.name: kind for kind in kinds}


def always(*moves: Move) -> Candidates:
    return lambda game: moves


def allowed(game: Game, move: Move) -> None:
    """The check of a move that is legal whenever it is asked for."""


def end_turn(game: Game, move: Move) -> None:
    game.end_turn()


def plain(name: str, question: str, check: Check, effect: Effect, label: Words) -> MoveType:
    """A move type with no fields."""
    return MoveType(name, (question,), (), always(Move(name)), check, effect, label)


def card_alone(game: Game, card: str) -> Iterable[Move]:
    return (cached_move("card.play", card),)


def any_act(game: Game, question: str) -> bool:
    """Whether the acting player would have something to do in a turn of this kind."""
    for candidates, check in game.rules.acts[question]:
        for move in candidates(game):
            if check is None or check(game, move) is None:
                return True
    return False
