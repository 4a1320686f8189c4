"""Engines and cars, side on. Each is centred on x = 0, with its wheels on y = 4."""

from ..markup import Markup, join
from ..pen import BRASS, COAL, GLOW, INK, RED, SLATE, WHITE, disc, lettering, line, outlined, rect, shape

CAR_WIDTH = 49
ENGINE_WIDTH = 58

# A load is coloured and an empty is white. Shape and letter tell the kind.
LIVERIES = {"coach": "#22694a", "boxcar": "#9c3f22", "hopper": "#3d4350", "reefer": "#d99a00", "tank": "#2c5c9c"}
LETTERS = {"coach": "C", "boxcar": "B", "hopper": "H", "reefer": "R", "tank": "T"}

_RUNNING_GEAR = line("M-24.5 -3.5h49", INK, 2) + join(disc(x, 0.5, 3.2, INK) for x in (-17, -10, 10, 17))


def _body(kind: str, fill: str, loaded: bool) -> Markup:
    if kind == "coach":
        lights = join(rect(x, -19, 4.5, 7, GLOW if loaded else WHITE) for x in (-19.5, -13, 8.5, 15))
        return shape("M-22.5 -4v-17q0 -5 7 -5h31q7 0 7 5v17z", fill) + lights
    if kind == "boxcar":
        return rect(-22, -26, 44, 22, fill) + line("M-9 -26v22M9 -26v22M-23 -27h46", INK, 1.2)
    if kind == "hopper":
        coal = shape("M-20 -22q8 -9 19 -4q12 -5 21 4z", COAL) if loaded else ""
        return coal + shape("M-22.5 -22h45v8l-9 10h-27l-9 -10z", fill)
    if kind == "reefer":
        hatches = rect(-20, -29, 8, 4, SLATE) + rect(12, -29, 8, 4, SLATE)
        return hatches + rect(-22, -25, 44, 21, fill, corner=2) + line("M-15 -25v21M15 -25v21", INK, 1.2)
    return rect(-5, -28, 10, 6, fill) + rect(-22.5, -23, 45, 19, fill, corner=9.5)


def car(kind: str, loaded: bool) -> Markup:
    ink = WHITE if loaded and kind != "reefer" else INK
    body = outlined(_body(kind, LIVERIES[kind] if loaded else WHITE, loaded), width=1.4)
    return _RUNNING_GEAR + body + lettering(0, -7.5, LETTERS[kind], 18, ink)


def caboose() -> Markup:
    lights = join(rect(x, -17, 6, 6, GLOW) for x in (-13, -3, 7)) + rect(-3, -28, 6, 4, GLOW)
    body = rect(-7, -31, 14, 10, RED) + rect(-17, -21, 34, 17, RED) + lights
    return _RUNNING_GEAR + outlined(body, width=1.4) + line("M-22 -22h44M-9 -31.5h18M-21 -4v-9M21 -4v-9", INK, 1.8)


def engine() -> Markup:
    """An engine, heading east."""
    boiler = rect(-12, -23, 36, 17, COAL, corner=5) + shape("M13 -23l-2 -10h10l-2 10z", COAL)
    cab = rect(-27, -29, 18, 24, COAL) + rect(-29, -31, 22, 3, RED) + rect(-23, -26, 9, 5, GLOW)
    fittings = shape("M-3 -23q0 -7 4 -7t4 7z", BRASS) + rect(23, -22, 4, 5, GLOW) + shape("M21 -6l8 9h-10z", RED)
    wheels = join(disc(x, -2.5, 6.2, RED) + disc(x, -2.5, 1.5, BRASS) for x in (-18, -4)) + disc(12, 0.5, 3.2, INK)
    return line("M-29 -3.5h50", INK, 2) + outlined(boiler, cab, fittings, wheels)


def cut_handle() -> Markup:
    """Marks a coupling that can be parted."""
    pin = line("M0 -34V14", INK, 2, dashes="4 3") + outlined(disc(0, 24, 13, GLOW), width=2)
    return rect(-14, -36, 28, 74, "transparent") + pin + line("M-5 17l10 14M5 17l-10 14", INK, 2.5)
