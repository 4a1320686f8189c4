"""A move in a few words, for its button."""

from stationmaster.engine import words
from stationmaster.engine.cards import CARDS, NAMES
from stationmaster.engine.cards.facilities import SIGN_BOXES
from stationmaster.engine.cards.track import RAILS
from stationmaster.engine.cards.trains import TRAINS
from stationmaster.engine.layout import OPPOSITE
from stationmaster.engine.moves import PLAY_KEYS, Move
from stationmaster.engine.rules import freight, opponents
from stationmaster.engine.state import Game
from stationmaster.engine.train import NOWHERE
from stationmaster.engine.vehicles import VEHICLES

from .chart import Names


def _advance(game: Game, move: Move) -> str:
    box = SIGN_BOXES.index(move.box)
    load = game.district.boxes_at(move.at).sign[box]
    assert load is not None
    onward = freight.next_box(box, load)
    if 0 <= onward < len(SIGN_BOXES):
        return f"Push {move.box.upper()} to {SIGN_BOXES[onward].upper()}"
    return f"Finish {'loading' if load.way == 'out' else 'unloading'} (+{game.settings.freight_per_load})"


def work(game: Game, move: Move) -> str:
    """An act of the Freight Agent, a Porter or a Laborer."""
    match move.type:
        case "freightAgent.stock":
            return "Stock passengers" if move.car == "coach" else f"Stock {words.a(words.KINDS[move.car])} load"
        case "freightAgent.clear":
            return "Clear the red box"
        case "freightAgent.unjam":
            return f"Throw out a load from {'the green box' if move.box == 'green' else move.box.upper()}"
        case "porter.board" | "porter.detrain":
            verb = "Board" if move.type == "porter.board" else "Detrain"
            return f"{verb} {words.train(move.train)} (+{game.settings.passenger_per_coach})"
        case "laborer.startLoad":
            return f"Start loading {words.a(words.KINDS[move.car])}"
        case "laborer.beginUnload":
            return f"Start unloading {words.a(words.KINDS[move.car])}"
    return _advance(game, move)


def extra_start(game: Game, move: Move, names: Names) -> str:
    if move.seat != NOWHERE:
        place = "Your Office" if move.seat == game.seat else f"{names[game.seating[move.seat]]}'s Office"
    else:
        place = f"{OPPOSITE[move.direction].title()} Division Point" if move.mainline == NOWHERE else "Interchange"
    return f"{place}, running {move.direction}"


def card_play(game: Game, move: Move, names: Names) -> str:
    """A play that names no square."""
    card = move.card
    if move.type == "maneuver.redFlags":
        return f"Protect {words.train(move.train)}"
    if card in TRAINS:
        return "Call it now" if TRAINS[card].extra else "Roll for its place on the timetable"
    if CARDS[card].group == "office":
        return f"Upgrade to {words.a(NAMES[card])}"
    if move.mainline != NOWHERE:
        return f"On the {NAMES[game.mainline[move.mainline].card]} (card {move.mainline + 1} from the west)"
    owner = names[game.seating[move.seat]]
    if not move.train:
        return f"On {owner}, who loses {opponents.fine_for(card, game.districts[move.seat])}"
    train = words.train(move.train)
    if card == "hotbox":
        return f"On {train}'s {words.car(game.trains[move.train].row[move.place])} (no. {move.place + 1} from the west)"
    return f"On {train}, in {owner}'s district"


_PLAIN = {
    "localOps.choose": "Choose {option}",
    "draw.deck": "Draw from the Home Office",
    "draw.end": "End the turn",
    "switch.end": "End the turn",
    "cargo.end": "Stop work",
    "card.discard": "Discard the {card} card",
    "switch.move": "Move {train} to {goal}",
    "switch.sortConsist": "Sort {train}",
    "interchange.sort": "Sort {train}",
    "maneuver.flyingSwitch": "Make a Flying Switch from {train} to {goal}",
    "newTrain.secondSection": "Order a Second Section",
}
_ANSWERS = {
    "mainline.clearance": ("Deny it", "Allow it"),
    "mainline.yardOffice": ("Send it on to the Office", "Take it to the Yard Office"),
    "mainline.redFlags": ("Keep the Red Flags", "Play Red Flags"),
}


def any_move(game: Game, move: Move, names: Names) -> str:
    """Any legal move, said so that it stands by itself."""
    if move.type in _PLAIN:
        return words.say(_PLAIN[move.type], move._asdict() | {"goal": words.square((move.at, *move.route)[-1])})
    if move.type in _ANSWERS:
        return _ANSWERS[move.type][move.allow]
    match move.type:
        case "draw.department":
            return f"Take the {NAMES[game.departments[move.slot][-1]]} card"
        case "switch.dropCars":
            return words.say("Set out {cars}", {"cars": game.trains[move.train].end(move.end, move.cars)})
        case "newTrain.placeCar":
            return f"Add {words.a(words.car(VEHICLES[move.car]))}"
        case "newTrain.startExtra":
            return f"Start at: {extra_start(game, move, names)}"
        case "card.play" | "supply.lay" if "at" in PLAY_KEYS[move.card]:
            lie = ", {} to {}".format(*RAILS[move.arc]) if move.arc else ""
            return f"Lay the {NAMES[move.card]} at {words.square(move.at)}{lie}"
        case "card.play" | "maneuver.redFlags":
            return f"Play {NAMES[move.card or 'redFlags']}. {card_play(game, move, names)}"
    return f"{NAMES[game.district.layout.facilities[move.at].card]}: {work(game, move)}"
