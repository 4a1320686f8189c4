"""The Mainline cards, and the cards played on them."""

from typing import NamedTuple


class Terrain(NamedTuple):
    name: str
    copies: int
    regions: int
    realigns_to: str = ""


class MainlineModifier(NamedTuple):
    name: str
    copies: int
    slope: str = ""
    needs: str = ""


MAINLINE = {
    "plains": Terrain("Plains", 2, 1, realigns_to="doubleTrack"),
    "trestle": Terrain("Trestle", 1, 1),
    "doubleTrack": Terrain("Double Track", 1, 1),
    "curves": Terrain("Curves", 1, 2, realigns_to="plains"),
    "tunnel": Terrain("Tunnel", 1, 2),
    "hilly": Terrain("Hilly", 1, 2),
    "heavyGrade": Terrain("Heavy Grade", 1, 3),
    "uncontrolledSiding": Terrain("Uncontrolled Siding", 1, 2, realigns_to="doubleTrack"),
    "interchange": Terrain("Interchange", 1, 2),
}

MAINLINE_MODIFIERS = {
    "brakeman": MainlineModifier("Brakeman", 1, slope="down"),
    "airbrakes": MainlineModifier("Airbrakes", 1, slope="down", needs="brakeman"),
    "helpers": MainlineModifier("Helpers", 1, slope="up"),
    "realignment": MainlineModifier("Realignment", 2),
}
