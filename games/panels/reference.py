"""The panels that are one click away: what is idle, the timetable, the yards and the facilities."""

from functools import lru_cache

from stationmaster.drawing import trains
from stationmaster.engine import words
from stationmaster.engine.cards import NAMES
from stationmaster.engine.cards.facilities import MODIFIERS
from stationmaster.engine.cards.numbers import ROLLING_STOCK, SPARE_CREW_TRAYS, STAGES
from stationmaster.engine.cards.trains import TRAINS_BY_NUMBER
from stationmaster.engine.explain import cards, idle
from stationmaster.engine.layout import OFFICE, PRINTED, Facility, Layout, Square
from stationmaster.engine.rules.yards import when_cars_return
from stationmaster.engine.vehicles import CABOOSE, EMPTY, LOADED
from stationmaster.engine.view import SeatView

from .chart import Names
from .districts import contents
from .pieces import Given, Piece, bullets, grid, reason, rule_link, text


@lru_cache(maxsize=4096)
def _idle_item(item: idle.Idle) -> Piece:
    state = "stuck" if item.stuck else "waiting"
    body = f'<h3>{text(item.name)} <span class="tag {state}">{state}</span></h3>{bullets(map(reason, item.causes))}'
    return Piece(
        "div",
        f"idle-{''.join(filter(str.isalnum, item.name))}{'-due' * (item.causes[0].rule == 'new-train')}",
        "",
        body,
    )


@lru_cache(maxsize=4096)
def _idle_facilities(seat: int, district: Given[SeatView]) -> list[idle.Idle]:
    return idle.idle_facilities(district.take(), seat)


def why(view: SeatView, idle_trains: list[idle.Idle]) -> tuple[Piece, Piece]:
    """The list, and the count on its tab."""
    seat = view.seat if view.viewer is None else view.seat_of(view.viewer)
    shortages = tuple([view.classification[car] if not view.yard[car] else -1 for car in EMPTY.values()])
    found = idle_trains + _idle_facilities(
        seat, Given(view, (contents(view, seat), shortages, view.settings.yard_return))
    )
    pieces = [_idle_item(item) for item in found]
    if not (view.trains or view.timetable or view.due):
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


@lru_cache(maxsize=1024)
def _departure(stage: int, number: int | None, state: str, now: bool) -> Piece:
    body = f"<b>{stage}</b>"
    if number:
        card = TRAINS_BY_NUMBER[number]
        body += (
            f"<span><b>{card.name}</b> {card.title}, {card.direction}{state}<small>{cards.consist(card)}</small></span>"
        )
    return Piece("li", f"departure-{stage}", f'class="{"booked" * bool(number)}"{" aria-current=time" * now}', body)


def timetable(view: SeatView) -> Piece:
    return _timetable(Given(view, (view.stage, tuple(view.timetable.items()), tuple(view.due), frozenset(view.trains))))


@lru_cache(maxsize=2048)
def _timetable(given: Given[SeatView]) -> Piece:
    view = given.take()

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


@lru_cache(maxsize=2048)
def _stock_row(kind: str, *counts: int) -> Piece:
    picture = trains.strip((LOADED.get(kind, CABOOSE),), labelled=False)
    cells = "".join(f"<span>{count}</span>" for count in counts)
    return Piece("li", f"stock-{kind}", "", f"<b>{picture}{words.KINDS.get(kind, kind).capitalize()}</b>{cells}")


def yards(view: SeatView) -> Piece:
    return _yards(
        Given(
            view,
            (
                *view.yard.values(),
                *view.classification.values(),
                view.free_trays,
                view.players,
                view.settings.yard_return,
            ),
        )
    )


@lru_cache(maxsize=2048)
def _yards(given: Given[SeatView]) -> Piece:
    view = given.take()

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


@lru_cache(maxsize=2048)
def _facilities_of(seat: int, owner: str, layout: Layout) -> Piece:
    body = "".join(_facility(at, facility) for at, facility in layout.facilities.items())
    return Piece("div", f"facilities-{seat}", f'data-of-district="{seat}"', f"<h3>{text(owner)}'s district</h3>{body}")


def facilities(view: SeatView, names: Names) -> Piece:
    found = (
        _facilities_of(seat, names[player], view.districts[seat].layout) for seat, player in enumerate(view.seating)
    )
    return Piece("div", "facilities", "", tuple(found))
