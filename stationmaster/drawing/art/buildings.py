"""Offices, industries, Modifiers and Space-use buildings."""

from ..markup import Markup, join
from ..pen import (
    BLUE,
    BRASS,
    BRICK,
    COAL,
    CREAM,
    GLOW,
    GREEN,
    ICE,
    INK,
    OCHRE,
    PLUM,
    RED,
    SLATE,
    STEEL,
    STONE,
    TAN,
    WHITE,
    WOOD,
    disc,
    lettering,
    line,
    rect,
    shape,
)
from .parts import (
    block,
    board,
    chimney,
    crate,
    door,
    figure,
    gabled,
    heap,
    hipped,
    post,
    smoke,
    tank,
    tree,
    truck,
    wheel,
    windows,
)


def _clock(x: float, y: float) -> Markup:
    return disc(x, y, 5, CREAM) + line(f"M{x} {y - 3.5}v3.5h2.5", INK, 1)


def _awning(x: float, y: float, stripes: int, colour: str) -> Markup:
    return join(rect(x + i * 6, y, 6, 6, CREAM if i % 2 else colour) for i in range(stripes))


def _pylon(x: float) -> Markup:
    return line(
        f"M{x - 9} 60L{x} 8L{x + 9} 60M{x - 12} 18h24M{x - 9} 27h18M{x - 7} 48l12 -12M{x + 7} 48l-12 -12", SLATE, 2
    )


def _headstone(x: float) -> Markup:
    return shape(f"M{x} 60v-12a5 5 0 0 1 10 0v12z", STONE)


def _orchard_tree(x: float) -> Markup:
    return tree(x, 12) + disc(x - 5, 38, 2, RED) + disc(x + 4, 34, 2, RED) + disc(x + 3, 44, 2, RED)


BUILDINGS = {
    "whistlePost": gabled(22, 30, 22, TAN, BRICK)
    + door(33)
    + post(70, 34)
    + rect(62, 18, 16, 16, WHITE)
    + lettering(70, 31, "W", 13),
    "depot": rect(62, 18, 6, 12, BRICK)
    + hipped(16, 68, 24, OCHRE, GREEN)
    + door(46, 9, 16)
    + windows(22, 43, 2, step=11)
    + windows(62, 43, 2, step=11),
    "station": hipped(8, 84, 21, BRICK)
    + gabled(36, 28, 39, BRICK)
    + _clock(50, 30)
    + door(45, 10, 17)
    + windows(13, 45, 2, step=11)
    + windows(71, 45, 2, step=11),
    "terminal": block(2, 96, 26, STONE)
    + shape("M24 60V30a26 24 0 0 1 52 0v30z", "#d9d0bd")
    + shape("M34 44V32a16 15 0 0 1 32 0v12z", ICE)
    + line("M42 44V20M50 44V17M58 44V20M34 33h32", INK, 0.7)
    + _clock(50, 10)
    + door(35)
    + door(46)
    + door(57)
    + windows(6, 39, 2, 2)
    + windows(80, 39, 2, 2),
    "freightHouse": hipped(8, 76, 28, BRICK)
    + door(15, 17, 20, TAN)
    + door(38, 17, 20, TAN)
    + door(61, 17, 20, TAN)
    + rect(2, 55, 96, 5, WOOD)
    + crate(86, 44, 11),
    "mineTipple": line("M14 60L24 14L34 60M17 46h14M20 31h8", SLATE, 2.5)
    + disc(24, 12, 7, STEEL)
    + disc(24, 12, 2, INK)
    + shape("M28 40L56 20v8L30 47z", STEEL)
    + line("M58 60V36M82 60V36", WOOD, 3.5)
    + shape("M54 38V16l16 -9l16 9v22l-12 10h-8z", SLATE)
    + windows(61, 20, 2, step=12)
    + heap(56, 42, 9, COAL),
    "refinery": tank(4, 32, 22, WHITE)
    + tank(42, 11, 50, STEEL)
    + tank(58, 10, 38, STEEL)
    + line("M36 48h6M53 30h5M68 44h16", BRICK, 3)
    + rect(84, 20, 4, 40, SLATE)
    + shape("M86 19q-8 -6 0 -17q2 6 5 9q1 6 -5 8z", "#f08a24"),
    "powerPlant": chimney(56, 50, STONE)
    + chimney(74, 44, STONE)
    + block(8, 82, 27, BRICK)
    + windows(40, 39, 5, 2)
    + shape("M26 36l-10 13h7l-3 10l11 -14h-7z", GLOW),
    "packingSheds": gabled(6, 36, 24, CREAM, GREEN)
    + gabled(42, 36, 24, CREAM, GREEN)
    + door(16, 16, 17, OCHRE)
    + door(52, 16, 17, OCHRE)
    + crate(83, 48, 12)
    + disc(86, 45, 3, RED)
    + disc(92, 45, 3, "#f08a24"),
    "grocersWarehouse": block(14, 72, 50, "#c58a4e")
    + board(24, 13, 52, "GROCER", GREEN, CREAM)
    + windows(21, 27, 7)
    + _awning(20, 38, 10, GREEN)
    + door(27, 18, 16)
    + door(55, 18, 16),
    "waitingArea": line("M18 60V26M82 60V26", WOOD, 3)
    + shape("M8 27l12 -12h60l12 12z", GREEN)
    + rect(26, 44, 30, 5, WOOD)
    + line("M28 60V52h26v8", WOOD, 3)
    + figure(68, BLUE),
    "restaurant": block(18, 64, 38, CREAM)
    + board(32, 24, 36, "DINE", RED, CREAM)
    + _awning(17, 36, 11, RED)
    + rect(24, 44, 30, 11, GLOW)
    + door(63, 10, 16),
    "hotel": block(24, 52, 52, BRICK) + board(31, 10, 38, "HOTEL") + windows(29, 24, 5, 2) + door(44, 12, 14, GREEN),
    "iceHouse": gabled(18, 50, 34, ICE, BLUE)
    + board(30, 30, 26, "ICE", BLUE, WHITE)
    + door(36, 14, 16, WHITE)
    + rect(73, 50, 10, 10, ICE)
    + rect(84, 50, 10, 10, ICE)
    + rect(78, 40, 10, 10, ICE),
    "truckDock": rect(4, 46, 34, 14, STONE)
    + line("M8 46V22", WOOD, 3)
    + shape("M2 18l42 6v4L2 22z", SLATE)
    + crate(18, 35, 11)
    + truck(42, RED),
    "forklifts": shape("M22 54V40h10l4 6h18v8z", OCHRE)
    + line("M33 40V24h16l5 22M58 16v40M58 44h22", INK, 2.5)
    + wheel(30, 54, 6)
    + wheel(50, 54, 6)
    + crate(61, 25, 17),
    "localSmallGroceries": gabled(24, 52, 32, TAN, BRICK)
    + _awning(23, 34, 9, GREEN)
    + door(62, 9, 17)
    + rect(28, 51, 28, 9, WOOD)
    + disc(33, 48, 3.5, RED)
    + disc(42, 48, 3.5, OCHRE)
    + disc(51, 48, 3.5, GREEN),
    "expressAgency": block(14, 58, 36, GREEN)
    + board(19, 27, 48, "EXPRESS", RED, CREAM)
    + door(21, 18, 18, TAN)
    + windows(47, 44, 2)
    + rect(76, 50, 20, 3, WOOD)
    + crate(80, 38, 12)
    + wheel(80, 56, 4)
    + wheel(92, 56, 4),
    "teamTrack": line("M14 60V12M14 54L52 16M14 12L52 16v12", WOOD, 3)
    + crate(45, 28, 14)
    + rect(56, 46, 38, 6, BRICK)
    + crate(72, 34, 12)
    + wheel(64, 54, 6)
    + wheel(86, 54, 6),
    "prepPlant": shape("M16 60V12h24v12h20v12h22v24z", SLATE)
    + windows(21, 18, 2, 4)
    + windows(43, 30, 2, 3)
    + heap(70, 28, 9, COAL),
    "coalConveyor": line("M30 60V44M56 60V30", SLATE, 3)
    + shape("M6 54L72 14l3 6L9 60z", STEEL)
    + heap(58, 42, 22, COAL)
    + disc(28, 37, 3, COAL)
    + disc(45, 27, 3, COAL)
    + disc(62, 17, 3, COAL)
    + disc(79, 27, 2.5, COAL),
    "coalPile": heap(6, 62, 38, COAL) + heap(46, 48, 24, "#46464c") + line("M72 38l12 -22m-4 -2l8 4", WOOD, 2.5),
    "rotaryDumper": rect(22, 54, 56, 6, STONE)
    + disc(50, 31, 26, STEEL)
    + disc(50, 31, 20, CREAM)
    + shape("M36 30l18 -14l12 15l-18 14z", SLATE)
    + heap(56, 30, 9, COAL),
    "transmissionLines": _pylon(24)
    + _pylon(76)
    + line("M0 22q6 0 12 -4q26 16 52 0M36 18q26 16 52 0q6 4 12 4", INK, 0.9),
    "tankFarm": tank(34, 32, 40, STEEL) + tank(6, 36, 24, WHITE) + tank(58, 36, 24, WHITE),
    "pipeline": post(20, 16)
    + post(80, 16)
    + line("M2 42h30V26h36v16h30", INK, 10)
    + line("M2 42h30V26h36v16h30", STEEL, 8)
    + line("M50 22v-8m-8 0h16", RED, 3.5),
    "orchards": _orchard_tree(20) + _orchard_tree(80) + _orchard_tree(50),
    "cityBlocks": block(6, 28, 38, BRICK)
    + block(34, 30, 54, STONE)
    + block(64, 30, 44, TAN)
    + windows(12, 27, 2, 3, 11)
    + windows(38, 11, 3, 5)
    + windows(71, 21, 2, 4, 11),
    "tenderloin": block(12, 40, 44, PLUM)
    + block(52, 34, 34, BRICK)
    + board(17, 20, 30, "BAR", INK, "#ff9ab0")
    + windows(20, 34, 3)
    + door(27, 10, 15, GLOW)
    + windows(58, 33, 3, 2)
    + post(93, 28)
    + disc(93, 29, 4, RED),
    "flopHouse": gabled(26, 48, 40, "#9c917c", WOOD)
    + windows(33, 24, 4, fill=SLATE)
    + board(33, 34, 34, "BEDS")
    + door(45, 10, 14),
    "engineShops": chimney(78, 48, STONE)
    + shape("M6 60V30l26 -14v14l26 -14v14l26 -14v44z", BRICK)
    + join(shape(f"M{x} 60V44a8 8 0 0 1 16 0v16z", COAL) for x in (11, 37, 63)),
    "beanery": rect(66, 20, 4, 12, SLATE)
    + smoke(67, 20)
    + rect(12, 30, 76, 28, STEEL, corner=8)
    + rect(12, 48, 76, 4, RED)
    + windows(20, 37, 7)
    + board(26, 19, 32, "EATS", RED, CREAM),
    "cemetery": tree(84, 12) + _headstone(12) + _headstone(58) + shape("M37 60V40h-7v-6h7v-8h6v8h7v6h-7v20z", STONE),
    "sectionHouse": gabled(16, 40, 24, BRICK)
    + door(30, 12, 16)
    + rect(66, 50, 28, 3, WOOD)
    + wheel(72, 56, 4)
    + wheel(88, 56, 4)
    + line("M80 50V40m-10 -3l20 6", INK, 2),
    "watertower": line("M36 60l3 -24M64 60l-3 -24M37 56l25 -18M63 56L38 38M66 32l18 8", SLATE, 2.5)
    + rect(33, 14, 34, 23, WOOD)
    + line("M33 21h34M33 30h34", INK, 0.8)
    + shape("M30 14L50 2l20 12z", BRICK),
    "hoboJungle": tree(84, 11)
    + shape("M8 60l22 -32l22 32z", TAN)
    + shape("M23 60l7 -17l7 17z", COAL)
    + shape("M62 59q-9 -7 0 -19q2 6 6 10q2 7 -6 9z", "#f08a24")
    + line("M54 60h17", BRASS, 2.5),
}
