"""Why a move is refused or a train is held: a code, a sentence with the cause and the cure, and the rule."""

from functools import cache
from typing import Any

from . import words
from .layout import Square

# The sections of the rulebook, in order.
RULES = {
    "goal": "The goal",
    "time": "Days, Stages and turns",
    "cards": "Cards and your hand",
    "track": "Laying track",
    "offices": "Offices",
    "industries": "Industries and Modifiers",
    "yards": "Cars and yards",
    "switching": "Switching",
    "freight-agent": "The Freight Agent",
    "trains": "Trains",
    "new-train": "Making up trains",
    "mainline": "The Mainline",
    "clearance": "Clearance",
    "arriving": "Arriving",
    "collisions": "Collisions",
    "passengers": "Passengers",
    "freight": "Freight",
    "ending": "The Supervisor Shift and the end",
    "enhancements": "Enhancements and Maneuvers",
    "opponents": "Cards played on an opponent",
    "settings": "Game types and settings",
}


class Reason:
    """One cause. Call it with the particulars to get a `Refusal`."""

    __slots__ = ("_plain", "code", "rule", "template")

    def __init__(self, code: str, rule: str, template: str) -> None:
        self.code = code
        self.rule = rule
        self.template = template
        self._plain = Refusal(self, {})

    def __reduce__(self) -> tuple[object, ...]:
        return _unpickled, (self.code, self.rule, self.template)

    def __call__(self, **details: Any) -> "Refusal":
        return Refusal(self, details) if details else self._plain


@cache
def _unpickled(code: str, rule: str, template: str) -> Reason:
    """One copy of each: a Reason and its plain Refusal make a cycle, which only the collector frees."""
    return Reason(code, rule, template)


class Refusal:
    """A reason with its particulars. It is worded only when read, since many are made that nobody sees."""

    __slots__ = ("details", "reason")

    def __init__(self, reason: Reason, details: dict[str, Any]) -> None:
        self.reason = reason
        self.details = details

    def __repr__(self) -> str:
        return f"<{self.code}: {self.sentence}>"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Refusal) and (self.reason, self.details) == (other.reason, other.details)

    def __hash__(self) -> int:
        get = self.details.get
        return hash((self.reason, get("train"), get("other_train"), get("card"), get("at"), get("blocker")))

    @property
    def code(self) -> str:
        return self.reason.code

    @property
    def rule(self) -> str:
        return self.reason.rule

    @property
    def sentence(self) -> str:
        return words.capital(words.say(self.reason.template, self.details))

    @property
    def blocker(self) -> Square | None:
        """The square that is in the way, if one is."""
        return self.details.get("blocker")


class Refused(Exception):
    def __init__(self, refusal: Refusal) -> None:
        super().__init__(refusal.sentence)
        self.refusal = refusal


BAD_MOVE = Reason("BAD_MOVE", "time", "This move can't be read: {problem}")
GAME_OVER = Reason("GAME_OVER", "ending", "The game is over, so no more moves can be made. Start another to play on.")
NOT_YOUR_TURN = Reason("NOT_YOUR_TURN", "time", "It is another player's turn. Wait for yours.")
NOT_IN_HAND = Reason("NOT_IN_HAND", "cards", "You hold no {card} card. Choose one from your hand.")
NOT_IN_YARD = Reason(
    "NOT_IN_YARD", "yards", "The Division Yard has no {car}, and Classification holds {count}. Used cars return {when}."
)
