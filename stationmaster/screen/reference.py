"""The panels that are one click away: what is idle, the timetable, the yards and the facilities."""

from functools import lru_cache
from typing import NamedTuple

from stationmaster.drawing import trains
from stationmaster.engine import words
from stationmaster.engine.cards import NAMES
from stationmaster.engine.cards.facilities import MODIFIERS
from stationmaster.engine.cards.numbers import ROLLING_STOCK, SPARE_CREW_TRAYS, STAGES
from stationmaster.engine.cards.trains import TRAINS_BY_NUMBER
from stationmaster.engine.explain import cards, idle
from stationmaster.engine.layout import OFFICE, PRINTED, Facility, Square
from stationmaster.engine.rules.yards import when_cars_return
from stationmaster.engine.vehicles import CABOOSE, CARS, EMPTY, LOADED
from stationmaster.engine.view import SeatView

from .chart import Names
from .pieces import Piece, bullets, grid, reason, rule_link, text
from .sketches import Sketches
from .sources import Sources


class IdleItem(NamedTuple):
    piece: Piece
    stuck: bool


@lru_cache(maxsize=1024)
def _idle_item(item: idle.Idle) -> IdleItem:
    state = "stuck" if item.stuck else "waiting"
    body = f'<h3>{text(item.name)} <span class="tag {state}">{state}</span></h3>{bullets(map(reason, item.causes))}'
    id = f"idle-{''.join(filter(str.isalnum, item.name))}{'-due' * (item.causes[0].rule == 'new-train')}"
    return IdleItem(Piece("div", id, "", body), item.stuck)


def _held(view: SeatView) -> list[IdleItem]:
    return list(map(_idle_item, idle.held_trains(view)))


def _not_made_up(view: SeatView) -> list[IdleItem]:
    return list(map(_idle_item, idle.trains_not_made_up(view)))


def _idle_facilities(view: SeatView, seat: int) -> list[IdleItem]:
    return list(map(_idle_item, idle.idle_facilities(view, seat)))


def whys(view: SeatView, sources: Sources, sketches: Sketches) -> list[tuple[Piece, Piece]]:
    """For each seat, the list and the count on its tab."""
    due = sketches.of("not made up", (view.due, sorted(view.trains)), _not_made_up, view)
    trains = sketches.of("held", (sources.traffic, sources.contents), _held, view) + due
    shortages = [view.classification[car] if not view.yard[car] else -1 for car in CARS]
    no_trains, found = not (view.trains or view.timetable or view.due), []
    for seat, contents in enumerate(sources.contents):
        source = contents, shortages, [train.derailed_until >= view.now for train in view.trains_in(seat)]
        idlers = trains, sketches.of(("idle", seat), source, _idle_facilities, view, seat), no_trains
        found.append(sketches.of(("why", seat), idlers, _why, *idlers))
    return found


def _why(trains: list[IdleItem], facilities: list[IdleItem], no_trains: bool) -> tuple[Piece, Piece]:
    found = trains + facilities
    pieces = [item.piece for item in found]
    if no_trains:
        pieces.insert(
            0,
            Piece(
                "p",
                "idle-no-trains",
                "",
                f"No train is on the timetable yet. Draw a train card and play it. {rule_link('trains')}",
            ),
        )
    nothing = Piece("p", "idle-none", 'class="quiet"', "No train is held, and every worker has something to do.")
    stuck = sum(item.stuck for item in found)
    count = Piece("span", "why-count", 'class="count"', f'{stuck}<span class="unseen"> stuck</span>' if stuck else "")
    return Piece("div", "why", "", tuple(pieces) or (nothing,)), count


@lru_cache(maxsize=512)
def _departure(stage: int, number: int | None, state: str, now: bool) -> Piece:
    body = f"<b>{stage}</b>"
    if number:
        card = TRAINS_BY_NUMBER[number]
        body += (
            f"<span><b>{card.name}</b> {card.title}, {card.direction}{state}<small>{cards.consist(card)}</small></span>"
        )
    return Piece("li", f"departure-{stage}", f'class="{"booked" * bool(number)}"{" aria-current=time" * now}', body)


def timetable(view: SeatView, sketches: Sketches) -> Piece:
    return sketches.of("timetable", (view.stage, view.timetable, view.due, set(view.trains)), _timetable, view)


def _timetable(view: SeatView) -> Piece:
    def state(number: int | None) -> str:
        return " · due" if number in view.due else " · running" if str(number) in view.trains else ""

    rows = tuple(
        _departure(stage, number := view.timetable.get(stage), state(number), stage == view.stage)
        for stage in range(1, STAGES + 1)
    )
    extras = [TRAINS_BY_NUMBER[number].name for number in sorted(view.due) if TRAINS_BY_NUMBER[number].extra]
    due = f"Due: {words.listed(extras)}." if extras else "A train is made up in its Stage, every Day."
    return Piece(
        "div",
        "timetable",
        "",
        (Piece("p", "extras-due", "", due), Piece("ol", "departures", 'aria-label="Stages"', rows)),
    )


@lru_cache(maxsize=512)
def _stock_row(kind: str, *counts: int) -> Piece:
    picture = trains.strip((LOADED.get(kind, CABOOSE),), labelled=False)
    cells = "".join(f"<span>{count}</span>" for count in counts)
    return Piece("li", f"stock-{kind}", "", f"<b>{picture}{words.KINDS.get(kind, kind).capitalize()}</b>{cells}")


def yards(view: SeatView, sketches: Sketches) -> Piece:
    return sketches.of("yards", (view.yard, view.classification, view.free_trays), _yards, view)


def _yards(view: SeatView) -> Piece:
    def counts(kind: str) -> list[int]:
        return [yard[cars[kind]] for yard in (view.yard, view.classification) for cars in (LOADED, EMPTY)]

    heads = "<b></b>" + "".join(
        f"<span>{yard}<br>{state}</span>" for yard in ("Division", "Classif.") for state in ("loaded", "empty")
    )
    rows = (
        Piece("li", "stock-heads", "", heads),
        *(_stock_row(kind, *counts(kind)) for kind in ROLLING_STOCK),
        _stock_row("caboose", view.yard[CABOOSE]),
    )
    trays = f"<b>{view.free_trays} of {view.players + SPARE_CREW_TRAYS}</b> Crew Trays are free."
    returning = f"Used cars wait in Classification, and return {when_cars_return(view)}. {rule_link('yards')}"
    return Piece(
        "div",
        "yards",
        "",
        (
            Piece("p", "trays", "", trays),
            Piece("ul", "stock", "", rows),
            Piece("p", "returning", 'class="quiet"', returning),
        ),
    )


@lru_cache(maxsize=1024)
def _facility(at: Square, facility: Facility) -> str:
    printed = PRINTED[facility.card]
    rows: list[list[object]] = [["Printed", printed.green, printed.red, printed.workers]]
    for key in facility.modifiers:
        adds = zip((MODIFIERS[key].green, MODIFIERS[key].red, MODIFIERS[key].workers), printed[2:5], strict=True)
        rows.append(
            [
                NAMES[key],
                *("" if not more else f"+{more}" if has else f"<s>+{more}</s> suppressed" for more, has in adds),
            ]
        )
    rows += [["In all", facility.green, facility.red, facility.workers]] if facility.modifiers else []
    trade = "" if at == OFFICE else f", {cards.trade(facility.card)}"
    heads = ["From", "Green", "Red", "Porters" if at == OFFICE else "Laborers"]
    return f"<h4>{text(NAMES[facility.card])} <small>at {words.square(at)}{trade}</small></h4>{grid(heads, rows)}"


def _facilities_of(seat: int, owner: str, held: dict[Square, Facility]) -> Piece:
    title = Piece("h3", f"facilities-{seat}-title", "", f"{text(owner)}'s district")
    each = (Piece("div", f"facility-{seat}_{x}_{y}", "", _facility((x, y), held[x, y])) for x, y in held)
    return Piece("div", f"facilities-{seat}", f'data-of-district="{seat}"', (title, *each))


def facilities(view: SeatView, names: Names, sketches: Sketches) -> Piece:
    found = []
    for seat, player in enumerate(view.seating):
        held = view.districts[seat].layout.facilities
        found.append(sketches.of(("facilities", seat), (player, held), _facilities_of, seat, names[player], held))
    return Piece("div", "facilities", "", tuple(found))
