"""Cards played on another player's district."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

from .. import words
from ..cards.specials import SpaceUse
from ..district import District
from ..layout import OFFICE, OFFSETS, STRAIGHT, Laid, Layout, Square, as_laid
from ..moves import Move, cached_move
from ..refusals import Reason, Refusal
from ..ruleset import Ruleset
from ..state import Game
from ..train import Hotbox
from ..vehicles import CABOOSE, EMPTY, ENGINE, LOADED, Vehicle
from . import hand, track, yards
from .enhancements import enhanced
from .rule import CardRule, Check, allowed

NO_OPPONENT = Reason("NO_TARGET", "opponents", "The {card} card is played on another player's district. Pick one.")
NOT_BESIDE = Reason("NO_PLACEMENT", "opponents", "The {card} must share a side with {place}. Pick a square that does.")
NOT_STANDING = Reason(
    "NO_TARGET", "opponents", "The {card} card needs a train standing in that district. Wait for one to stop."
)
NOT_JUST_ARRIVED = Reason(
    "NO_TARGET",
    "opponents",
    "The {card} card needs a train that has just arrived at that Office. Wait for one to come in.",
)
NOT_A_CAR = Reason("NO_TARGET", "opponents", "A Hotbox strikes a car, never the engine. Pick one of the train's cars.")
POINTS_LOCKED = Reason(
    "NO_TARGET", "opponents", "Facing Point Locks protect that district from a Derail. Pick another district."
)
NO_HOBOS = Reason("NO_TARGET", "opponents", "Vandalism needs a Hobo Jungle in that district. Play one there first.")
NO_BOXCAR = Reason("NO_TARGET", "opponents", "{train} has no loaded boxcar. Pick a train that has one.")
NOT_A_CLEAR_STRAIGHT = Reason(
    "NO_PLACEMENT",
    "opponents",
    "A Railroad Crossing needs a straight with no car, train, Enhancement or crossing on it. Pick a bare one.",
)


def _opponents(game: Game) -> list[int]:
    return [seat for seat in range(len(game.seating)) if seat != game.seat]


def _on_opponent(check: Check) -> Check:
    def checked(game: Game, move: Move) -> Refusal | None:
        if move.seat == game.seat or not 0 <= move.seat < len(game.seating):
            return NO_OPPONENT(card=move.card, rules=game.rules)
        return check(game, move)

    return checked


def _tell(game: Game, kind: str, move: Move, **details: Any) -> None:
    game.tell(kind, player=game.player, owner=game.seating[move.seat], seat=move.seat, card=move.card, **details)


def neighbours_for(card: str, rules: Ruleset) -> str:
    """What a Space-use card goes beside, in words."""
    spec = rules.space_use[card]
    shapes = words.listed(("Limits sign" if shape == "limits" else shape for shape in spec.beside), "or")
    return f"a Running Track {shapes}" if spec.running_only else f"a {shapes}"


def _suits(spec: SpaceUse, at: Square, laid: Laid | None) -> bool:
    return laid is not None and laid.shape in spec.beside and not (spec.running_only and at[1])


def _check_lot(layout: Layout, card: str, at: Square) -> Refusal | None:
    if refusal := track.check_empty_square(layout, card, at) or track.check_inside(layout, at):
        return refusal
    (x, y), rules = at, layout.rules
    for square in ((x, y - 1), (x, y + 1), (x - 1, y), (x + 1, y)):
        if _suits(rules.space_use[card], square, layout.cards.get(square)):
            return None
    return NOT_BESIDE(card=card, place=neighbours_for(card, rules), rules=rules)


def _lots(layout: Layout, card: str, seat: int) -> list[Move]:
    found = layout.remembered.get((card, seat))
    if found is None:
        spec, cards = layout.rules.space_use[card], layout.cards
        suitable = [at for at, laid in cards.items() if _suits(spec, at, laid)]
        near = {(x + dx, y + dy) for x, y in suitable for dx, dy in OFFSETS.values() if y + dy} - cards.keys()
        found = [cached_move("card.play", card, at, seat=seat) for at in sorted(near) if layout.inside(at)]
        layout.remembered[card, seat] = found
    return found


def building_sites(game: Game, card: str) -> Iterable[Move]:
    """The legal places for a Space-use card."""
    found: list[Move] = []
    for seat, district in enumerate(game.districts):
        if seat != game.seat:
            found += _lots(district.layout, card, seat)
    return found


def check_building(game: Game, move: Move) -> Refusal | None:
    return _check_lot(game.districts[move.seat].layout, move.card, move.at)


def build(game: Game, move: Move) -> None:
    district = game.districts[move.seat]
    district.layout = district.layout.with_card(move.at, as_laid(game.rules, move.card))
    _tell(game, "intruded", move, at=move.at)


def crossing_sites(game: Game, card: str) -> Iterable[Move]:
    for seat in _opponents(game):
        for at in game.districts[seat].layout.squares_with.get("straight", ()):
            yield cached_move("card.play", card, at, seat=seat)


def check_crossing(game: Game, move: Move) -> Refusal | None:
    district = game.districts[move.seat]
    bare = district.layout.cards.get(move.at) == STRAIGHT
    if not bare or move.at in district.cars or game.trains_at(move.seat, move.at):
        return NOT_A_CLEAR_STRAIGHT()
    return None


def cross(game: Game, move: Move) -> None:
    district = game.districts[move.seat]
    district.layout = enhanced(district.layout, move.card, move.at)
    _tell(game, "intruded", move, at=move.at)


def _on_secondary_track(district: District) -> list[Vehicle]:
    return [car for at, cars in district.cars.items() if at[1] for car in cars if car is not CABOOSE]


_FINED_CARS: dict[str, Callable[[District], int]] = {
    "perDiemInventory": lambda district: sum(not car.loaded for car in _on_secondary_track(district)),
    "demurrageCharge": lambda district: sum(car.loaded and car.freight for car in _on_secondary_track(district)),
    "customerComplaints": lambda district: len(district.boxes_at(OFFICE).green),
}


def fine_for(card: str, district: District) -> int:
    return _FINED_CARS[card](district) // district.layout.rules.cars_per_fine


def districts(game: Game, card: str) -> Iterable[Move]:
    return [cached_move("card.play", card, seat=seat) for seat in _opponents(game)]


def fine(game: Game, move: Move) -> None:
    amount = fine_for(move.card, game.districts[move.seat])
    hand.salvage(game, move.card)
    game.earn(game.seating[move.seat], -amount, "fines")
    _tell(game, "fined", move, amount=amount)


def trains(game: Game, card: str) -> Iterable[Move]:
    return [
        cached_move("card.play", card, seat=seat, train=train.id, place=place)
        for seat in _opponents(game)
        for train in game.trains_in(seat)
        for place in range(len(train.row) if card == "hotbox" else 1)
    ]


def check_standing(game: Game, move: Move) -> Refusal | None:
    train = game.trains.get(move.train)
    return (
        None
        if train and train.seat == move.seat and train.at is not None
        else NOT_STANDING(card=move.card, rules=game.rules)
    )


def check_just_arrived(game: Game, move: Move) -> Refusal | None:
    if check_standing(game, move) or not game.trains[move.train].just_arrived:
        return NOT_JUST_ARRIVED(card=move.card, rules=game.rules)
    return None


def check_hotbox(game: Game, move: Move) -> Refusal | None:
    if refusal := check_just_arrived(game, move):
        return refusal
    row = game.trains[move.train].row
    return NOT_A_CAR() if move.place >= len(row) or row[move.place] is ENGINE else None


def check_derail(game: Game, move: Move) -> Refusal | None:
    if "facingPointLocks" in game.districts[move.seat].layout.squares_with:
        return POINTS_LOCKED()
    return check_standing(game, move)


def _loaded_boxcars(game: Game, move: Move) -> list[int]:
    return [place for place, car in enumerate(game.trains[move.train].row) if car.unmarked is LOADED["boxcar"]]


def check_vandalism(game: Game, move: Move) -> Refusal | None:
    if "hoboJungle" not in game.districts[move.seat].layout.squares_with:
        return NO_HOBOS()
    if refusal := check_standing(game, move):
        return refusal
    return yards.check_in_yard(game, EMPTY["boxcar"]) if _loaded_boxcars(game, move) else NO_BOXCAR(train=move.train)


def strike(game: Game, move: Move) -> None:
    train = game.trains[move.train]
    match move.card:
        case "outlawed":
            train.sits_out = "outlawed"
        case "hotbox":
            train.hotbox = Hotbox(move.place, game.rules.hotbox_steps)
        case "derail":
            train.derailed_until = game.now + 1
        case "vandalism":
            yards.put_away(game, [train.swap(_loaded_boxcars(game, move)[0], yards.take(game, EMPTY["boxcar"]))])
    hand.salvage(game, move.card)
    _tell(game, "struck", move, train=train.id)


def _fine_label(game: Game, move: Move, names: Sequence[str]) -> str:
    return f"On {names[game.seating[move.seat]]}, who loses {fine_for(move.card, game.districts[move.seat])}"


def _hotbox_label(game: Game, move: Move, names: Sequence[str]) -> str:
    car = words.car(game.trains[move.train].row[move.place])
    return f"On {words.train(move.train)}'s {car} (no. {move.place + 1} from the west)"


def _on_train(check: Check) -> CardRule:
    return CardRule(("seat", "train"), trains, _on_opponent(check), strike, "On {train}, in {owner}'s district")


GROUP_RULES = {
    "space": CardRule(("seat", "at"), building_sites, _on_opponent(check_building), build, legal=building_sites)
}
OWN_RULES = {
    **dict.fromkeys(_FINED_CARS, CardRule(("seat",), districts, _on_opponent(allowed), fine, _fine_label)),
    "railroadCrossing": CardRule(("seat", "at"), crossing_sites, _on_opponent(check_crossing), cross),
    "outlawed": _on_train(check_just_arrived),
    "hotbox": _on_train(check_hotbox)._replace(fields=("seat", "train", "index"), label=_hotbox_label),
    "derail": _on_train(check_derail),
    "vandalism": _on_train(check_vandalism),
}
