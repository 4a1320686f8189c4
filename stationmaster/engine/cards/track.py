"""Track cards, and the connection table that both the rules and the drawing read."""

from typing import NamedTuple


class Track(NamedTuple):
    name: str
    copies: int
    shape: str
    arcs: tuple[str, ...]
    supply: int
    sharp: bool = False

    @property
    def hand(self) -> str:
        return {RIGHT_HAND: "right", LEFT_HAND: "left"}.get(self.arcs, "")


RIGHT_HAND: tuple[str, ...] = ("sw", "ne")
LEFT_HAND: tuple[str, ...] = ("se", "nw")

TRACK = {
    "straight": Track("Straight", 16, "straight", ("",), supply=4),
    "curveRight": Track("Right-Hand Curve", 8, "curve", RIGHT_HAND, supply=2),
    "curveLeft": Track("Left-Hand Curve", 8, "curve", LEFT_HAND, supply=2),
    "turnoutRight": Track("Right-Hand Turnout", 8, "turnout", RIGHT_HAND, supply=2),
    "turnoutLeft": Track("Left-Hand Turnout", 8, "turnout", LEFT_HAND, supply=2),
    "sharpCurveRight": Track("Sharp Right-Hand Curve", 0, "curve", RIGHT_HAND, supply=0, sharp=True),
    "sharpCurveLeft": Track("Sharp Left-Hand Curve", 0, "curve", LEFT_HAND, supply=0, sharp=True),
}

# A rail, by the edges at its west end and its east end. The through rail has no arc.
RAILS = {
    "": ("west", "east"),
    "sw": ("west", "south"),
    "ne": ("north", "east"),
    "se": ("south", "east"),
    "nw": ("west", "north"),
}
