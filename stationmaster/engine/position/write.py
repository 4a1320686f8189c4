"""Writing a board down."""

from ..cards.facilities import SIGN_BOXES
from ..district import District
from ..layout import Square
from ..reading import Json
from ..state import Game
from ..train import NOWHERE, Train


def write_position(game: Game) -> Json:
    return {
        "day": game.day,
        "stage": game.stage,
        "phase": "cargo" if game.result else game.phase,
        "seating": list(game.seating),
        "superintendent": game.superintendent,
        "revenue": list(game.revenue),
        "hands": [list(hand) for hand in game.hands],
        "collisions": {"today": game.collisions_today, "total": game.collisions_total},
        "timetable": {
            str(stage): game.rules.trains_by_number[number].id for stage, number in sorted(game.timetable.items())
        },
        "classification": _filled({str(car): count for car, count in game.classification.items()}),
        "mainline": [
            _filled({"card": card.card, "gradeUp": card.grade_up, "modifiers": list(card.modifiers)})
            for card in game.mainline
        ],
        "districts": [_district(district) for district in game.districts],
        "trains": [_train(train) for train in game.trains.values()],
        "departments": [pile[-1] if pile else None for pile in game.departments],
        "deck": len(game.deck),
    }


def _filled(entry: Json) -> Json:
    return {key: value for key, value in entry.items() if value}


def _district(district: District) -> Json:
    layout = district.layout
    cards = [_card(district, at) for at, laid in sorted(layout.cards.items()) if laid.card != "limits"]
    return {"office": layout.tier, "limits": list(layout.limits), "cards": cards}


def _card(district: District, at: Square) -> Json:
    laid, boxes = district.layout.cards[at], district.boxes_at(at)
    sign = zip(SIGN_BOXES, boxes.sign, strict=True)
    return _filled(
        {
            "at": list(at),
            "card": laid.card,
            "arc": laid.arc,
            "host": laid.host and list(laid.host),
            "enhancements": list(laid.enhancements),
            "cars": list(district.cars.get(at, ())),
            "carsWest": district.cars_west.get(at),
            "green": list(boxes.green),
            "red": list(boxes.red),
            "sign": {box: {"car": load.car, "way": load.way} for box, load in sign if load},
        }
    )


def _train(train: Train) -> Json:
    entry: Json = {"id": train.id, "direction": train.direction, "row": list(train.row)}
    if train.at is not None:
        return entry | {"seat": train.seat, "at": list(train.at)}
    if train.at_limits:
        return entry | {"seat": train.seat, "waiting": True}
    if train.mainline != NOWHERE:
        return entry | {"mainline": train.mainline, "left": train.left}
    return entry if train.yard == NOWHERE else entry | {"mainline": train.yard, "waiting": True}


def card_at(x: int, y: int, card: str, arc: str | None = None, **more: object) -> Json:
    """A square's entry, for a position written by hand."""
    return {"at": [x, y], "card": card, "arc": arc, **more}
