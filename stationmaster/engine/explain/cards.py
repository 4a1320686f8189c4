"""What each card does, worded from the card tables."""

from functools import cache

from .. import words
from ..cards import CARDS, NAMES
from ..cards import numbers as n
from ..cards.facilities import INDUSTRIES, MODIFIERS, OFFICES, TIERS
from ..cards.mainline import MAINLINE, MAINLINE_MODIFIERS
from ..cards.specials import ENHANCEMENTS, SPACE_USE
from ..cards.track import TRACK
from ..cards.trains import TRAINS, TrainCard
from ..rules.enhancements import place_for
from ..rules.opponents import neighbours_for

# The section of the rulebook for each group of cards.
GROUP_RULES = {
    "track": "track",
    "office": "offices",
    "industry": "industries",
    "modifier": "industries",
    "train": "trains",
    "enhancement": "enhancements",
    "mainline": "enhancements",
    "maneuver": "enhancements",
    "space": "opponents",
    "action": "opponents",
}

TRAIN_RULES = {
    "terminals_only": ("Terminals only", "Porters work it only at a Terminal."),
    "no_switching": ("No switching", "It may be moved, but never couples, sets out or sorts cars."),
    "drop_only": ("Drop only", "It sets cars out, and picks up only those that lie beside it."),
    "empties_only": ("Empties only", "It picks up no loaded car but those that lie beside it."),
    "one_freight": ("One freight car per location", "In a turn it sets out or picks up one freight car at any card."),
    "coach_stays": ("Coach stays at the Office", "It sets a coach out nowhere else."),
    "no_passenger_work": ("No passenger work", "Porters never work it."),
    "speeches": ("Speeches", "It stays an extra Stage at its first Office, and is expedited from its second."),
    "expedited": ("Expedited", f"Left standing away from the Office, it costs {n.EXPEDITE_FINE} Revenue a Stage."),
}

_SHAPES = {
    "straight": "Plain track. On a Limits sign it lengthens the Running Track; elsewhere it must join a rail.",
    "curve": "Joins one side of its card to a leg of the same hand, above or below. Never on the Running Track.",
    "turnout": "A straight with a leg that branches off. Lay it like a straight, or over one. No train stops on it.",
}
_PER_FINE = f"An opponent loses 1 Revenue for every {n.CARS_PER_FINE}"
_EFFECTS = {
    "limits": "The end of the district. Lay a straight or turnout here to push it outward. No car may be left on it.",
    "interlocking": "A train that would hit another as it arrives waits at the Limits instead. It doesn't see cars.",
    "yardOffice": "An arriving train with no coach may be taken straight here, if the way is clear.",
    "smallYard": "For one Move, a train standing here is put in any order.",
    "waterColumn": "Every Watertower in your district leaves the game.",
    "overpass": "Trains may stop on the crossing again.",
    "absSignals": "No train may follow another onto this card, so nothing is hit from behind here.",
    "facingPointLocks": "Derail can't be played on your district.",
    "redFlags": (
        "Protects a train on the Mainline from followers, or stops one that is about to collide at your Office. "
        f"While you hold it, you may keep {n.HAND_LIMIT_WITH_RED_FLAGS} cards."
    ),
    "flyingSwitch": (
        "In a Switch turn, for one Move, cars roll off one end of a train, over clear track, to an industry."
    ),
    "perDiemInventory": f"{_PER_FINE} empty cars standing on their Secondary Track.",
    "demurrageCharge": f"{_PER_FINE} loaded freight cars standing on their Secondary Track.",
    "customerComplaints": f"{_PER_FINE} coaches waiting in their Office's green box.",
    "outlawed": "A train that has just arrived at an opponent's Office sits out its next step.",
    "hotbox": (
        "Name a car of a train that has just arrived at an opponent's Office. "
        f"The train can't leave with that car, for {n.HOTBOX_STEPS} steps at most."
    ),
    "derail": "A train standing in an opponent's district can't be switched or leave until the next Stage is over.",
    "railroadCrossing": "Stays on a bare straight in an opponent's district. No train may stop there.",
    "vandalism": "In an opponent's district with a Hobo Jungle, a train's loaded boxcar is swapped for an empty one.",
    "doubleTrack": f"It holds {n.DOUBLE_TRACK_TRAINS} trains, which pass each other safely.",
    "hilly": "A fast train skips the first region.",
    "heavyGrade": "Helpers save a step uphill; a Brakeman and Airbrakes each save one downhill.",
    "uncontrolledSiding": "A train skips the first region, the siding, unless another train is on the card.",
    "interchange": "Only an Extra that starts here uses the first region. The next Office may sort a train here.",
}
_SUMMARIES = {
    "interlocking": "Holds trains at the Limits",
    "yardOffice": "Receives freight trains",
    "smallYard": "Sorts a train",
    "waterColumn": "Removes Watertowers",
    "overpass": "Bridges a crossing",
    "absSignals": "Protects a Mainline card",
    "facingPointLocks": "Prevents a Derail",
    "realignment": "Improves a Mainline card",
    "redFlags": "Stops a collision",
    "flyingSwitch": "Rolls cars to an industry",
    "perDiemInventory": "Fines idle empties",
    "demurrageCharge": "Fines idle loads",
    "customerComplaints": "Fines waiting passengers",
    "railroadCrossing": "No stopping there",
    "vandalism": "Empties a boxcar",
    **dict.fromkeys(("outlawed", "hotbox", "derail"), "Delays a rival's train"),
    **dict.fromkeys(("telegraph", "telephone", "radio"), "Sends trains against traffic"),
}


def _slots(green: int, red: int, workers: int, worker: str) -> list[str]:
    counts = ((green, "green slot"), (red, "red slot"), (workers, worker))
    return [words.counted(count, noun) for count, noun in counts if count]


def consist(card: TrainCard) -> str:
    kind = words.KINDS[card.freight_kind] if card.freight_kind else "freight car"
    parts = [words.counted(card.freight, f"{card.freight_state} {kind}".strip())] if card.freight else []
    parts += [words.counted(card.coaches, "coach")] if card.coaches else []
    return words.listed([*parts, "a caboose"] if card.caboose else parts or ["no cars"])


def special_rules(card: TrainCard) -> list[tuple[str, str]]:
    return [rule for field, rule in TRAIN_RULES.items() if getattr(card, field)]


def train_rules(card: TrainCard) -> str:
    rules = "".join(f" {name}: {meaning}" for name, meaning in special_rules(card))
    return f"The {card.title}, {'fast' if card.fast else 'slow'}.{rules}"


def _train(card: TrainCard) -> str:
    runs = "Runs once, either way" if card.extra else f"Runs {card.direction} every Day"
    return f"{runs}, with {consist(card)}. {train_rules(card)}"


def _office(key: str) -> str:
    office = OFFICES[key]
    has = words.listed(
        [words.counted(office.tracks, "A/D track"), *_slots(office.green, office.red, office.porters, "Porter")]
    )
    if not office.control_point:
        return f"Has {has} and works no passengers, until it is upgraded to {words.a(NAMES[TIERS[1]])}."
    return f"The upgrade from {words.a(NAMES[TIERS[TIERS.index(key) - 1]])}. A Control Point, with {has}."


def trade(key: str) -> str:
    """Such as `ships hoppers`."""
    industry = INDUSTRIES[key]
    verbs = [verb for verb, slots in (("ships", industry.green), ("receives", industry.red)) if slots]
    return words.say(f"{words.listed(verbs)} {{kinds}}", {"kinds": industry.cars})


def _industry(key: str) -> str:
    rivals = words.listed((words.a(NAMES[other]) for other in INDUSTRIES[key].locked_out_by), "or")
    return (
        f"{words.capital(trade(key))}. Laid like a straight, off the Running Track. Never in a district with {rivals}."
    )


def adds(key: str) -> str:
    modifier = MODIFIERS[key]
    worker = "Porter" if "office" in modifier.hosts else "Laborer"
    return words.listed(_slots(modifier.green, modifier.red, modifier.workers, worker))


def _enhancement(key: str) -> str:
    bonus = ENHANCEMENTS[key].dispatching
    dispatching = (
        "Once a Day, as Superintendent, you may send a train against opposing trains "
        f"if its number is below each of theirs plus {bonus}."
    )
    return f"{dispatching if bonus else _EFFECTS[key]} Goes on {place_for(key)}."


def _mainline_modifier(key: str) -> str:
    modifier = MAINLINE_MODIFIERS[key]
    if not modifier.slope:
        changes = (f"{card.name} into {NAMES[card.realigns_to]}" for card in MAINLINE.values() if card.realigns_to)
        return f"On a Mainline card with no train, turns {words.listed(changes, 'or')}."
    after = f", after the {NAMES[modifier.needs]}" if modifier.needs else ""
    return f"Trains go {modifier.slope} a Heavy Grade in one step fewer. Played on it while no train is there{after}."


@cache
def describe(key: str) -> str:
    if key in TRACK:
        cost = f" A Move that enters it costs {n.SHARP_CURVE_COST}." if TRACK[key].sharp else ""
        return _SHAPES[TRACK[key].shape] + cost
    if key in OFFICES:
        return _office(key)
    if key in INDUSTRIES:
        return _industry(key)
    if key in MODIFIERS:
        return f"Adds {adds(key)} to the {words.say('{cards}', {'cards': MODIFIERS[key].hosts})} that it touches."
    if key in TRAINS:
        return _train(TRAINS[key])
    if key in ENHANCEMENTS:
        return _enhancement(key)
    if key in MAINLINE_MODIFIERS:
        return _mainline_modifier(key)
    if key in SPACE_USE:
        return f"Takes up a square in an opponent's district, beside {neighbours_for(key)}."
    if key in MAINLINE:
        return f"{words.counted(MAINLINE[key].regions, 'region')}, crossed one a Stage. {_EFFECTS.get(key, '')}".strip()
    return _EFFECTS[key]


@cache
def summary(key: str) -> str:
    """The few words that fit on a card's face."""
    if key in TRAINS:
        card = TRAINS[key]
        cars = ((card.freight, "freight"), (card.coaches, words.plural("coach") if card.coaches > 1 else "coach"))
        return ", ".join(["Once" if card.extra else card.direction.title(), *(f"{n} {kind}" for n, kind in cars if n)])
    if key in INDUSTRIES:
        return words.capital(trade(key))
    if key in MODIFIERS:
        hosts = MODIFIERS[key].hosts
        return "For an industry" if hosts[1:] else f"For your {NAMES[hosts[0]]}"
    if key in OFFICES:
        return f"Upgrades {words.a(NAMES[TIERS[TIERS.index(key) - 1]])}"
    if key in MAINLINE_MODIFIERS and MAINLINE_MODIFIERS[key].slope:
        return f"Faster {MAINLINE_MODIFIERS[key].slope} a Heavy Grade"
    return _SUMMARIES.get(key, "Takes up a rival's square" if key in SPACE_USE else "")


def rule_for(key: str) -> str:
    if key in CARDS:
        return GROUP_RULES[CARDS[key].group]
    return "mainline" if key in MAINLINE else "offices" if key in OFFICES else "track"
