"""Reading a position's districts."""

from .. import reading
from ..cards.facilities import SIGN_BOXES
from ..district import Boxes, District, Load
from ..layout import OFFICE, Facility, Laid, Layout, Square, as_laid
from ..reading import Json
from ..rules import enhancements, facilities, routes, track
from ..state import Game
from ..vehicles import Vehicle
from .stock import impossible, read_row, read_square, read_vehicle

_KEYS = ("at", "card", "arc", "host", "enhancements", "cars", "carsWest", "green", "red", "sign")


def read_district(game: Game, district: District, given: object, where: str) -> None:
    rules = game.rules
    on_squares = {"office", *rules.track, *rules.industries, *rules.modifiers, *rules.space_use}
    found = reading.fields(given, where, ("office", "limits", "cards"))
    tier = reading.one_of(found.get("office", game.settings.starting_office), f"{where}.office", rules.offices)
    west, east = read_square(found.get("limits", [-1, 1]), f"{where}.limits")
    if not west < 0 < east:
        raise impossible(f"{where}.limits", "one sign is west of the Office and the other east")

    entries: dict[Square, tuple[Json, str]] = {}
    for index, card in enumerate(reading.items(found.get("cards", []), f"{where}.cards")):
        entry = reading.fields(card, place := f"{where}.cards[{index}]", _KEYS)
        at = read_square(entry.get("at"), f"{place}.at")
        if at in entries:
            raise impossible(f"{place}.at", "another card is on that square")
        reading.one_of(entry.get("card"), f"{place}.card", on_squares, "card that is laid on a square")
        entries[at] = entry, place

    layout = Layout.bare(rules, tier, (west, east))
    # Hosts are laid before their Modifiers, however they are listed.
    for at, (entry, place) in sorted(entries.items(), key=lambda item: item[1][0]["card"] in rules.modifiers):
        layout = layout.with_card(at, _read_card(layout, at, entry, place))
    district.layout = layout
    for at, (entry, place) in entries.items():
        _check_enhancements(layout, at, f"{place}.enhancements")
        _read_cars(game, district, at, entry, place)
        _read_boxes(game, district, at, entry, place)


def _read_card(layout: Layout, at: Square, entry: Json, where: str) -> Laid:
    card, rules = entry["card"], layout.rules
    on_track = [*(key for key, spec in rules.enhancements.items() if spec.track != "mainline"), "railroadCrossing"]
    arc = (
        reading.one_of(entry.get("arc"), f"{where}.arc", rules.track[card].arcs)
        if "arc" in rules.play_fields(card)
        else ""
    )
    host = read_square(entry.get("host"), f"{where}.host") if card in rules.modifiers else None
    names = reading.items(entry.get("enhancements", []), f"{where}.enhancements")
    carried = tuple(reading.one_of(key, f"{where}.enhancements", on_track) for key in names)
    laid = as_laid(rules, card, arc, host)._replace(enhancements=carried)

    if (card == "office") != (at == OFFICE):
        raise impossible(where, "the Office, and nothing else, is at 0,0")
    if at[1] == 0 and laid.shape in ("straight", "turnout", "office"):
        if not layout.limits[0] < at[0] < layout.limits[1]:
            raise impossible(where, "Running Track lies between the Limits signs")
        return laid
    if host is not None:
        refusal = facilities.check_hosted(layout, card, at, host)
    else:
        refusal = track.check_empty_square(layout, card, at) or track.check_inside(layout, at)
    if refusal := refusal or (facilities.check_not_locked(layout, card) if card in rules.industries else None):
        raise impossible(where, refusal)
    return laid


def _check_enhancements(layout: Layout, at: Square, where: str) -> None:
    laid = layout.cards[at]
    if len(set(laid.enhancements)) < len(laid.enhancements):
        raise impossible(where, "a card carries each Enhancement once")
    for key in laid.enhancements:
        if key == "railroadCrossing":
            if laid.card != "straight":
                raise impossible(where, "a Railroad Crossing goes on a straight")
        elif not enhancements.fits(layout, key, at):
            raise impossible(
                where, f"the {layout.rules.names[key]} card goes on {enhancements.place_for(key, layout.rules)}"
            )


def _read_cars(game: Game, district: District, at: Square, entry: Json, where: str) -> None:
    cars = read_row(game, entry.get("cars", []), f"{where}.cars", game.rules.card_cars)
    west = reading.whole(entry.get("carsWest", 0), f"{where}.carsWest", 0, len(cars))
    if not cars:
        return
    if district.layout.cards[at].shape == "building" or routes.check_stop(district.layout, at):
        raise impossible(f"{where}.cars", "cars stand only where a train can stop")
    if at == OFFICE and any(car.kind != "coach" for car in cars):
        raise impossible(f"{where}.cars", "only coaches stand at the Office")
    district.stand(at, cars, west)


def _read_boxes(game: Game, district: District, at: Square, entry: Json, where: str) -> None:
    facility = district.layout.facilities.get(at, Facility(entry["card"], (), 0, 0, 0))
    green = read_row(game, entry.get("green", []), f"{where}.green", facility.green)
    red = read_row(game, entry.get("red", []), f"{where}.red", facility.red)
    for name, cars in (("green", green), ("red", red)):
        for car in cars:
            _check_load(game, facility, car, f"{where}.{name}")
    boxes = Boxes(green, red)
    for box, given in reading.fields(entry.get("sign", {}), f"{where}.sign", SIGN_BOXES).items():
        load = reading.fields(given, place := f"{where}.sign.{box}", ("car", "way"))
        car = read_vehicle(game, load.get("car"), f"{place}.car")
        way = reading.one_of(load.get("way"), f"{place}.way", ("out", "in"))
        if entry["card"] not in game.rules.industries:
            raise impossible(place, "only an industry has a sign")
        if not (facility.green if way == "out" else facility.red):
            raise impossible(place, f"the {game.rules.names[facility.card]} works no load {way}")
        _check_load(game, facility, car, place)
        boxes = boxes.with_load(SIGN_BOXES.index(box), Load(car, way))
    if boxes != Boxes():
        district.fill(at, boxes)


def _check_load(game: Game, facility: Facility, car: Vehicle, where: str) -> None:
    if not car.loaded or car.kind not in facility.kinds:
        raise impossible(where, f"it holds only loads that the {game.rules.names[facility.card]} works")
