"""The panels that are one click away: the timetable, the yards and the facilities."""

from functools import lru_cache

from stationmaster.drawing import trains
from stationmaster.drawing.markup import Markup, html, join
from stationmaster.engine import words
from stationmaster.engine.explain import cards
from stationmaster.engine.layout import OFFICE, Facility, Square
from stationmaster.engine.rules.yards import when_cars_return
from stationmaster.engine.ruleset import Ruleset
from stationmaster.engine.settings import Settings
from stationmaster.engine.state import Game
from stationmaster.engine.vehicles import CABOOSE, EMPTY, LOADED, Vehicle

from .boards import Names
from .cache import PanelCache
from .elements import grid, with_rule
from .pieces import Piece

_STOCK_HEADS = Piece(
    "li",
    "stock-heads",
    Markup("<b></b>")
    + join(
        html("<span>{}<br>{}</span>", yard, state) for yard in ("Division", "Classif.") for state in ("loaded", "empty")
    ),
)


@lru_cache(maxsize=512)  # Saves 16 µs a move.
def _departure(settings: Settings, stage: int, number: int | None, state: str, now: bool) -> Piece:
    body = html("<b>{}</b>", stage)
    if number:
        card = settings.rules.trains_by_number[number]
        about, cars = f"{card.title}, {card.direction}{state}", cards.consist_in(card, settings)
        body += html("<span><b>{}</b> {}<small>{}</small></span>", card.name, about, cars)
    return Piece("li", f"departure-{stage}", body, class_="booked" * bool(number), aria_current=now and "time")


def _timetable(settings: Settings, now: int, booked: dict[int, int], due: set[int], running: set[str]) -> Piece:
    rules = settings.rules

    def departure(stage: int) -> Piece:
        number = booked.get(stage)
        state = " · due" if number in due else " · running" if str(number) in running else ""
        return _departure(settings, stage, number, state, stage == now)

    extras = [card.name for number in sorted(due) if (card := rules.trains_by_number[number]).extra]
    note = f"Due: {words.listed(extras)}." if extras else "A train is made up in its Stage, every Day."
    rows = Piece("ol", "departures", tuple(map(departure, range(1, rules.stages + 1))), aria_label="Stages")
    return Piece("div", "timetable", (Piece("p", "extras-due", note), rows))


def timetable(game: Game, cache: PanelCache) -> Piece:
    return cache.call(_timetable, game.settings, game.stage, game.timetable, set(game.due), set(game.trains))


@lru_cache(maxsize=1024)  # Saves 16 µs a move.
def _stock_row(kind: str, *counts: int) -> Piece:
    picture, name = trains.strip((LOADED.get(kind, CABOOSE),), labelled=False), words.KINDS.get(kind, kind).capitalize()
    cells = join(html("<span>{}</span>", count) for count in counts)
    return Piece("li", f"stock-{kind}", html("<b>{}{}</b>{}", picture, name, cells))


def _yards(
    rules: Ruleset, division: dict[Vehicle, int], used: dict[Vehicle, int], free: int, players: int, returning: str
) -> Piece:
    rows = [
        _stock_row(kind, *(yard[cars[kind]] for yard in (division, used) for cars in (LOADED, EMPTY)))
        for kind in rules.rolling_stock
    ]
    note = with_rule(f"Used cars wait in Classification, and return {returning}.", "yards")
    parts = (
        Piece("p", "trays", html("<b>{} of {}</b> Crew Trays are free.", free, players + rules.spare_crew_trays)),
        Piece("ul", "stock", (_STOCK_HEADS, *rows, _stock_row("caboose", division[CABOOSE]))),
        Piece("p", "returning", note, class_="quiet"),
    )
    return Piece("div", "yards", parts)


def yards(game: Game, cache: PanelCache) -> Piece:
    stock = game.yard, game.classification
    return cache.call(_yards, game.rules, *stock, game.free_trays, game.players, when_cars_return(game))


def _added(more: int, printed: int) -> str:
    return "" if not more else f"+{more}" if printed else html("<s>+{}</s> suppressed", more)


def _facility(rules: Ruleset, at: Square, facility: Facility) -> Markup:
    card = rules.facilities[facility.card]
    printed = card.green, card.red, card.workers
    rows: list[list[object]] = [["Printed", *printed]]
    for modifier in map(rules.modifiers.__getitem__, facility.modifiers):
        rows.append([modifier.name, *map(_added, (modifier.green, modifier.red, modifier.workers), printed)])
    rows += [["In all", facility.green, facility.red, facility.workers]] if facility.modifiers else []
    trade = "" if at == OFFICE else f", {cards.trade(facility.card, rules)}"
    table = grid(["From", "Green", "Red", "Porters" if at == OFFICE else "Laborers"], rows)
    return html("<h4>{} <small>at {}{}</small></h4>{}", rules.names[facility.card], words.square(at), trade, table)


def _facilities_of(rules: Ruleset, seat: int, owner: str, held: list[tuple[Square, Facility]]) -> Piece:
    title = Piece("h3", f"facilities-{seat}-title", f"{owner}'s district")
    each = (Piece("div", f"facility-{seat}_{at[0]}_{at[1]}", _facility(rules, at, facility)) for at, facility in held)
    return Piece("div", f"facilities-{seat}", (title, *each), data_of_district=seat)


def facilities(game: Game, names: Names, cache: PanelCache) -> Piece:
    found = [
        cache.call(_facilities_of, game.rules, seat, names[player], [*district.layout.facilities.items()], slot=seat)
        for seat, (player, district) in enumerate(zip(game.seating, game.districts, strict=True))
    ]
    return Piece("div", "facilities", tuple(found))
