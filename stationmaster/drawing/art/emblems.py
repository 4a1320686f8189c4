"""Enhancements, Mainline modifiers, Maneuvers and Actions, in the same frame as a building."""

from ..markup import Markup
from ..pen import (
    BLUE,
    BRASS,
    BRICK,
    COAL,
    CREAM,
    GLOW,
    GREEN,
    INK,
    OCHRE,
    RED,
    SLATE,
    STEEL,
    STONE,
    TAN,
    WATER,
    WHITE,
    WOOD,
    disc,
    lettering,
    line,
    rect,
    shape,
    transformed,
    use,
)
from .parts import board, crate, door, figure, hipped, post, wheel, windows


def _paper(heading: str, stamp: str) -> Markup:
    ruled = line("M35 24h30M35 30h30M35 36h16", STEEL, 1.5)
    return (
        rect(29, 4, 42, 54, WHITE)
        + lettering(50, 17, heading, 9)
        + ruled
        + disc(60, 47, 9, RED)
        + lettering(60, 52, stamp, 14, WHITE)
    )


def _flag(x: float, lean: int) -> Markup:
    return line(f"M{x} 60l{lean * 22} -54", WOOD, 3) + shape(
        f"M{x + lean * 22} 6l{lean * 26} 9l{-lean * 8} 20l{-lean * 26} -9z", RED
    )


EMBLEMS = {
    "interlocking": rect(26, 32, 30, 28, BRICK)
    + rect(23, 16, 36, 16, CREAM)
    + shape("M18 16l10 -10h26l10 10z", GREEN)
    + windows(27, 21, 3, step=11)
    + door(37)
    + post(74, 50)
    + rect(74, 12, 20, 6, RED)
    + disc(74, 15, 4, GLOW),
    "yardOffice": hipped(24, 52, 28, STEEL, BRICK) + board(33, 34, 34, "YARD") + door(46) + windows(31, 48, 2, step=33),
    "smallYard": line("M4 52h92M16 52l14 -18h66M34 34l14 -18h48", SLATE, 4)
    + rect(58, 6, 24, 9, BRICK)
    + rect(52, 24, 24, 9, OCHRE)
    + rect(44, 42, 24, 9, BLUE),
    "waterColumn": line("M38 60V16h28v8", INK, 9)
    + line("M38 60V16h28v8", GREEN, 6.5)
    + rect(30, 54, 16, 6, SLATE)
    + shape("M66 29q10 14 0 17q-10 -3 0 -17z", WATER),
    "overpass": shape("M6 60V24h88v36H72a22 24 0 0 0 -44 0z", STONE)
    + line("M6 16h88M14 16v8M32 16v8M50 16v8M68 16v8M86 16v8", SLATE, 2),
    "absSignals": post(50, 30)
    + rect(40, 2, 20, 42, COAL, corner=10)
    + disc(50, 12, 5, RED)
    + disc(50, 23, 5, OCHRE)
    + disc(50, 34, 5, "#4fb37a"),
    "facingPointLocks": line("M4 56h92M30 56l60 -18", SLATE, 4)
    + line("M40 24v-8a10 10 0 0 1 20 0v8", SLATE, 4)
    + rect(34, 23, 32, 25, BRASS, corner=3)
    + disc(50, 34, 3.5, INK),
    "telegraph": rect(18, 48, 64, 9, WOOD)
    + rect(44, 34, 6, 14, BRASS)
    + line("M24 40L74 28", BRASS, 5)
    + rect(66, 20, 16, 6, COAL, corner=3)
    + line("M20 12h4m5 0h14m5 0h4", INK, 4),
    "telephone": shape("M34 60q2 -9 12 -9V20h6v31q10 0 12 9z", COAL)
    + disc(49, 14, 10, COAL)
    + disc(49, 14, 5, BRASS)
    + shape("M66 22h7l3 22H63z", COAL)
    + line("M52 27h14", BRASS, 2.5),
    "radio": shape("M28 60V30a22 24 0 0 1 44 0v30z", WOOD)
    + shape("M36 40V30a14 15 0 0 1 28 0v10z", TAN)
    + disc(40, 50, 4, CREAM)
    + disc(60, 50, 4, CREAM)
    + line("M78 14q6 8 4 18M85 8q9 12 6 26", BLUE, 2),
    "brakeman": figure(32, BLUE)
    + line("M62 60V28", SLATE, 3)
    + disc(62, 26, 15, SLATE)
    + disc(62, 26, 11, CREAM)
    + line("M62 14v24M50 26h24", SLATE, 3),
    "airbrakes": rect(14, 36, 52, 20, STEEL, corner=10)
    + line("M66 46h12q10 0 10 12M40 36v-8", INK, 3)
    + disc(40, 18, 13, BRASS)
    + disc(40, 18, 10, WHITE)
    + line("M40 18l6 -6", RED, 2),
    "helpers": shape("M2 60L98 38v22z", STONE)
    + transformed("rotate(-13 50 49)", use("engine-east", 28, 47, 0.8) + use("engine-east", 73, 47, 0.8)),
    "realignment": line("M6 48q16 -60 36 -16t34 -14", STONE, 5, dashes="6 4")
    + line("M6 50h80", SLATE, 6)
    + shape("M98 50l-14 -9v18z", SLATE),
    "redFlags": _flag(44, 1) + _flag(56, -1),
    "flyingSwitch": use("boxcar-loaded", 62, 52, 1.3) + line("M4 26h22M10 36h16M2 46h24", SLATE, 2.5),
    "perDiemInventory": _paper("PER DIEM", "$"),
    "demurrageCharge": _paper("OVERDUE", "$") + crate(12, 42, 16),
    "customerComplaints": figure(24, BRICK)
    + shape("M40 6h48v30H56l-18 10l8 -10h-6z", WHITE)
    + lettering(64, 29, "!?", 22, RED),
    "outlawed": rect(46, 2, 8, 8, BRASS)
    + disc(50, 34, 25, BRASS)
    + disc(50, 34, 20, WHITE)
    + shape("M50 34V14a20 20 0 1 1 -17 30z", "#eab8ae")
    + line("M50 18v16l-11 7", INK, 2.5),
    "hotbox": wheel(50, 41, 18)
    + rect(42, 34, 16, 14, RED)
    + shape("M50 34q-20 -10 -4 -32q2 12 9 9q14 16 -5 23z", "#f08a24"),
    "derail": line("M4 57h44l10 -6M66 57h30", SLATE, 4)
    + transformed("rotate(-22 50 44)", use("hopper-loaded", 52, 44, 1.3)),
    "railroadCrossing": post(50, 52)
    + line("M32 6l36 24M68 6L32 30", INK, 9)
    + line("M32 6l36 24M68 6L32 30", WHITE, 6.5)
    + disc(40, 41, 5, RED)
    + disc(60, 41, 5, RED),
    "vandalism": use("boxcar-empty", 50, 52, 1.5) + line("M26 22l10 16l8 -16l10 16l8 -16l10 16", RED, 3.5),
    "fedora": shape("M26 40q2 -30 14 -28q10 6 20 0q12 -2 14 28z", SLATE)
    + rect(26, 32, 48, 8, RED)
    + shape("M4 38q46 10 92 0q-6 16 -46 16T4 38z", SLATE),
    "limits": post(50, 40) + shape("M22 6L50 30L78 6l8 9L50 46L14 15z", OCHRE),
}
