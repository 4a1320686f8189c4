"""Laying a position over a dealt game."""

from typing import Any

from .. import reading
from ..deal import grade_up
from ..layout import DIRECTIONS
from ..reading import Json, Unreadable
from ..rules import improvements
from ..state import Game, MainlineCard
from ..vehicles import CARS, VEHICLES
from .districts import read_district
from .stock import impossible, take_cars
from .trains import read_train

MAX_CARDS = 500
# Far past any game, and small enough to add up, draw and store.
MAX_COUNT = 1_000_000

_KEYS = (
    "day", "stage", "phase", "seating", "superintendent", "revenue", "hands", "collisions", "timetable",
    "classification", "mainline", "districts", "trains", "departments", "deck",
)  # fmt: skip
_PHASES = ("localOps", "newTrain", "mainline", "cargo")


def lay_over(game: Game, given: object) -> None:
    """Set a position up on a dealt game. Raises `Unreadable`, naming the key, if it is impossible."""
    found = reading.fields(given, "position", _KEYS)
    _check_size(found)
    game.day = reading.whole(found.get("day", 1), "position.day", 1, game.settings.days)
    game.stage = reading.whole(found.get("stage", 1), "position.stage", 1, game.rules.stages)
    game.phase = reading.one_of(found.get("phase", game.phase), "position.phase", _PHASES)
    _read_players(game, found)
    _read_collisions(game, found.get("collisions", {}))
    if "timetable" in found:
        _read_timetable(game, found["timetable"])
    for name, count in reading.fields(found.get("classification", {}), "position.classification", CARS).items():
        where = f"position.classification.{name}"
        game.classification[VEHICLES[name]] = reading.whole(count, where, 0)
        take_cars(game, VEHICLES[name], count, where)
    if cards := _entries(found, "mainline", game.players + 1):
        game.mainline = tuple(_read_mainline_card(game, card, where) for card, where in cards)
    for district, (entry, where) in zip(game.districts, _entries(found, "districts", game.players), strict=False):
        read_district(game, district, entry, where)
    for entry, where in _entries(found, "trains"):
        read_train(game, entry, where)
    for seat, district in enumerate(game.districts):
        for at in district.cars_west:
            if not game.trains_at(seat, at):
                district.stand(at, district.cars[at])


def _entries(found: Json, key: str, length: int | None = None) -> list[tuple[Any, str]]:
    entries = reading.items(found[key], f"position.{key}", length) if key in found else []
    return [(entry, f"position.{key}[{index}]") for index, entry in enumerate(entries)]


def _check_size(found: Json) -> None:
    piles = [hand for hand, _ in _entries(found, "hands")]
    piles += [district.get("cards") for district, _ in _entries(found, "districts") if isinstance(district, dict)]
    if sum(len(pile) for pile in piles if isinstance(pile, list)) > MAX_CARDS:
        raise Unreadable(f"position has more than the limit of {MAX_CARDS} cards.")


def _read_players(game: Game, found: Json) -> None:
    last = game.players - 1
    if seating := _entries(found, "seating", game.players):
        game.seating = tuple(reading.whole(player, where, 0, last) for player, where in seating)
        if len(set(game.seating)) <= last:
            raise impossible("position.seating", "each player has one seat")
    game.superintendent = reading.whole(
        found.get("superintendent", game.superintendent), "position.superintendent", 0, last
    )
    for player, (earned, where) in enumerate(_entries(found, "revenue", game.players)):
        game.revenue[player] = reading.whole(earned, where, -MAX_COUNT, MAX_COUNT)
    for player, (hand, where) in enumerate(_entries(found, "hands", game.players)):
        game.hands[player] = tuple(
            reading.one_of(key, where, game.rules.cards, "known card") for key in reading.items(hand, where)
        )


def _read_collisions(game: Game, given: object) -> None:
    found = reading.fields(given, "position.collisions", ("today", "total"))
    game.collisions_today = today = reading.whole(found.get("today", 0), "position.collisions.today", 0, MAX_COUNT)
    game.collisions_total = reading.whole(found.get("total", today), "position.collisions.total", 0, MAX_COUNT)


def _read_timetable(game: Game, given: object) -> None:
    numbers = {card.id: card.number for card in game.rules.trains.values() if not card.extra}
    game.timetable = {}
    stages = [str(stage) for stage in range(1, game.rules.stages + 1)]
    for stage, id in reading.fields(given, "position.timetable", stages).items():
        where = f"position.timetable.{stage}"
        number = numbers[reading.one_of(id, where, numbers, 'Timetabled train, such as "9"')]
        if number in game.timetable.values():
            raise impossible(where, f"Train {number} is timetabled twice")
        game.timetable = {**game.timetable, int(stage): number}


def _read_mainline_card(game: Game, given: object, where: str) -> MainlineCard:
    found = reading.fields(given, where, ("card", "gradeUp", "modifiers"))
    key = reading.one_of(found.get("card"), f"{where}.card", game.rules.mainline, "Mainline card")
    climbs = reading.one_of(found.get("gradeUp", grade_up(game.seed)), f"{where}.gradeUp", DIRECTIONS)
    where = f"{where}.modifiers"
    lasting = (*(name for name, card in game.rules.mainline_modifiers.items() if card.slope), "absSignals")
    modifiers = tuple(reading.one_of(name, where, lasting) for name in reading.items(found.get("modifiers", []), where))
    if len(set(modifiers)) < len(modifiers):
        raise impossible(where, "a card carries each one once")
    for modifier in modifiers:
        others = tuple(other for other in modifiers if other != modifier)
        if refusal := improvements.check_suits(MainlineCard(key, climbs, others), modifier, game.rules):
            raise impossible(where, refusal)
    return MainlineCard(key, climbs if key == "heavyGrade" else "", modifiers)
