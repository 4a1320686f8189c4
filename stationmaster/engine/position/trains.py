"""Reading a position's trains."""

from .. import reading
from ..layout import DIRECTIONS, OFFICE
from ..reading import Json
from ..rules import mainline, routes
from ..state import Game
from ..train import Train
from .stock import impossible, read_row, read_square

_PLACES = {"seat", "at", "mainline", "left", "waiting"}


def read_train(game: Game, given: object, where: str) -> None:
    found = reading.fields(given, where, {"id", "direction", "row", *_PLACES})
    id = reading.one_of(found.get("id"), f"{where}.id", game.rules.trains_by_id, 'train, such as "9", "9b" or "X18"')
    card = game.rules.trains_by_id[id]
    own = None if card.extra else card.direction
    direction = reading.one_of(found.get("direction", own), f"{where}.direction", DIRECTIONS)
    if own and direction != own:
        raise impossible(f"{where}.direction", f"{card.name} runs {own}")
    if id in game.trains:
        raise impossible(f"{where}.id", "that train is listed twice")
    if game.free_trays <= 0:
        raise impossible(where, f"there are only {len(game.trains)} Crew Trays")
    train = game.new_train(
        id, direction, read_row(game, found.get("row"), f"{where}.row", game.rules.train_cars, engines=1)
    )

    if not reading.flag(found.get("waiting", False), f"{where}.waiting"):
        found.pop("waiting", None)
    place = found.keys() & _PLACES
    if place in ({"seat", "at"}, {"seat", "waiting"}):
        _put_in_district(game, train, found, where)
    elif place in ({"mainline"}, {"mainline", "left"}, {"mainline", "waiting"}):
        _put_on_mainline(game, train, found, where)
    elif place:
        raise impossible(where, "a train has seat and at, seat and waiting, mainline and left, or mainline and waiting")
    else:
        game.put(train)


def _put_in_district(game: Game, train: Train, found: Json, where: str) -> None:
    seat = reading.whole(found["seat"], f"{where}.seat", 0, game.players - 1)
    if "waiting" in found:
        return game.put(train, seat=seat)
    layout, at = game.districts[seat].layout, read_square(found["at"], f"{where}.at")
    if at not in layout.cards or layout.cards[at].shape == "building" or routes.check_stop(layout, at):
        raise impossible(f"{where}.at", "a train can't stop there")
    if game.free_tracks(seat) <= 0 if at == OFFICE else game.trains_at(seat, at):
        raise impossible(f"{where}.at", "that card has no room for another train")
    # A Campaign Train found in a district has made its speech.
    train.offices_reached = 1
    return game.put(train, seat=seat, at=at)


def _put_on_mainline(game: Game, train: Train, found: Json, where: str) -> None:
    index = reading.whole(found["mainline"], f"{where}.mainline", 0, game.players)
    card = game.mainline[index].card
    if "waiting" in found:
        if card != "interchange":
            raise impossible(f"{where}.waiting", "only an Interchange has a yard to wait in")
        game.put(train)
        train.yard = index
        return
    if card == "doubleTrack" and len(game.trains_on(index)) >= game.rules.double_track_trains:
        raise impossible(f"{where}.mainline", f"Double Track holds {game.rules.double_track_trains} trains")
    left = found.get("left", mainline.steps_for(game, train, index))
    game.put(train, mainline=index, left=reading.whole(left, f"{where}.left", 1, game.rules.mainline[card].regions))
