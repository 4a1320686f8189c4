"""The Mainline cards, and the cards played on them."""

from typing import NamedTuple


class Terrain(NamedTuple):
    name: str
    copies: int
    regions: int
    realigns_to: str = ""
    effect: str = ""


class MainlineModifier(NamedTuple):
    name: str
    copies: int
    slope: str = ""
    needs: str = ""


MAINLINE = {
    "plains": Terrain("Plains", 2, 1, realigns_to="doubleTrack"),
    "trestle": Terrain("Trestle", 1, 1),
    "doubleTrack": Terrain(
        "Double Track", 1, 1,
        effect="It holds {rules.double_track_trains} trains, which pass each other safely.",
    ),
    "curves": Terrain("Curves", 1, 2, realigns_to="plains"),
    "tunnel": Terrain("Tunnel", 1, 2),
    "hilly": Terrain(
        "Hilly", 1, 2,
        effect="A fast train skips the first region.",
    ),
    "heavyGrade": Terrain(
        "Heavy Grade", 1, 3,
        effect="Helpers save a step uphill; a Brakeman and Airbrakes each save one downhill.",
    ),
    "uncontrolledSiding": Terrain(
        "Uncontrolled Siding", 1, 2, realigns_to="doubleTrack",
        effect="A train skips the first region, the siding, unless another train is on the card.",
    ),
    "interchange": Terrain(
        "Interchange", 1, 2,
        effect="Only an Extra that starts here uses the first region. The next Office may sort a train here.",
    ),
}  # fmt: skip

MAINLINE_MODIFIERS = {
    "brakeman": MainlineModifier("Brakeman", 1, slope="down"),
    "airbrakes": MainlineModifier("Airbrakes", 1, slope="down", needs="brakeman"),
    "helpers": MainlineModifier("Helpers", 1, slope="up"),
    "realignment": MainlineModifier("Realignment", 2),
}
