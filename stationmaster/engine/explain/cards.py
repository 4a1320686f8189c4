"""What each card does, worded from the card tables."""

from .. import words
from ..cards.trains import TrainCard
from ..rules.enhancements import place_for
from ..rules.opponents import neighbours_for
from ..ruleset import Ruleset
from ..settings import Settings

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

_TRAIN_RULES = {
    "terminals_only": ("Terminals only", "Porters work it only at a Terminal."),
    "no_switching": ("No switching", "It may be moved, but never couples, sets out or sorts cars."),
    "drop_only": ("Drop only", "It sets cars out, and picks up only those that lie beside it."),
    "empties_only": ("Empties only", "It picks up no loaded car but those that lie beside it."),
    "one_freight": ("One freight car per location", "In a turn it sets out or picks up one freight car at any card."),
    "coach_stays": ("Coach stays at the Office", "It sets a coach out nowhere else."),
    "no_passenger_work": ("No passenger work", "Porters never work it."),
    "speeches": ("Speeches", "It stays an extra Stage at its first Office, and is expedited from its second."),
    "expedited": ("Expedited", "Left standing away from the Office, it costs {rules.expedite_fine} Revenue a Stage."),
}

_SHAPES = {
    "straight": "Plain track. On a Limits sign it lengthens the Running Track; elsewhere it must join a rail.",
    "curve": "Joins one side of its card to a leg of the same hand, above or below. Never on the Running Track.",
    "turnout": "A straight with a leg that branches off. Lay it like a straight, or over one. No train stops on it.",
}
_LIMITS = "The end of the district. Lay a straight or turnout here to push it outward. No car may be left on it."


def _slots(green: int, red: int, workers: int, worker: str) -> list[str]:
    counts = ((green, "green slot"), (red, "red slot"), (workers, worker))
    return [words.counted(count, noun) for count, noun in counts if count]


def consist(card: TrainCard) -> str:
    kind = words.KINDS[card.freight_kind] if card.freight_kind else "freight car"
    parts = [words.counted(card.freight, f"{card.freight_state} {kind}".strip())] if card.freight else []
    parts += [words.counted(card.coaches, "coach")] if card.coaches else []
    return words.listed([*parts, "a caboose"] if card.caboose else parts or ["no cars"])


def consist_in(card: TrainCard, settings: Settings) -> str:
    """What a train is made up with in this game. Waybills leave a place free."""
    if settings.value("waybills") and not card.extra:
        room = settings.rules.train_cars - 1 - card.caboose
        coaches = min(card.coaches, room)
        card = card._replace(coaches=coaches, freight=min(card.freight, room - coaches))
    return consist(card)


def every_special_rule(rules: Ruleset) -> dict[str, tuple[str, str]]:
    """The name and meaning of each rule that a train card can have, by its field."""
    return {field: (name, meaning.format(rules=rules)) for field, (name, meaning) in _TRAIN_RULES.items()}


def special_rules(card: TrainCard, rules: Ruleset) -> list[tuple[str, str]]:
    return [rule for field, rule in every_special_rule(rules).items() if getattr(card, field)]


def train_rules(card: TrainCard, rules: Ruleset) -> str:
    special = "".join(f" {name}: {meaning}" for name, meaning in special_rules(card, rules))
    return f"The {card.title}, {'fast' if card.fast else 'slow'}.{special}"


def _train(card: TrainCard, rules: Ruleset) -> str:
    runs = "Runs once, either way" if card.extra else f"Runs {card.direction} every Day"
    return f"{runs}, with {consist(card)}. {train_rules(card, rules)}"


def _tier_below(key: str, rules: Ruleset) -> str:
    return words.a(rules.names[rules.tiers[rules.tiers.index(key) - 1]])


def _office(key: str, rules: Ruleset) -> str:
    office = rules.offices[key]
    has = words.listed(
        [words.counted(office.tracks, "A/D track"), *_slots(office.green, office.red, office.porters, "Porter")]
    )
    if key == rules.tiers[0] and not office.control_point:
        return f"Has {has} and works no passengers, until it is upgraded to {words.a(rules.names[rules.tiers[1]])}."
    upgrade = "" if key == rules.tiers[0] else f"The upgrade from {_tier_below(key, rules)}. "
    return f"{upgrade}{'A Control Point' if office.control_point else 'An Office'}, with {has}."


def trade(key: str, rules: Ruleset) -> str:
    """What an industry does, such as `ships hoppers`."""
    industry = rules.industries[key]
    verbs = [verb for verb, slots in (("ships", industry.green), ("receives", industry.red)) if slots]
    return words.say(f"{words.listed(verbs)} {{kinds}}", {"kinds": industry.cars})


def _industry(key: str, rules: Ruleset) -> str:
    rivals = [words.a(rules.names[other]) for other in rules.industries[key].locked_out_by]
    never = f" Never in a district with {words.listed(rivals, 'or')}." if rivals else ""
    return f"{words.capital(trade(key, rules))}. Laid like a straight, off the Running Track.{never}"


def adds(key: str, rules: Ruleset) -> str:
    modifier = rules.modifiers[key]
    worker = "Porter" if "office" in modifier.hosts else "Laborer"
    return words.listed(_slots(modifier.green, modifier.red, modifier.workers, worker) or ["nothing"])


def _enhancement(key: str, rules: Ruleset) -> str:
    bonus = rules.enhancements[key].dispatching
    dispatching = (
        "Once a Day, as Superintendent, you may send a train against opposing trains "
        f"if its number is below each of theirs plus {bonus}."
    )
    effect = dispatching if bonus else rules.enhancements[key].effect.format(rules=rules)
    return f"{effect} Goes on {place_for(key, rules)}."


def _mainline_modifier(key: str, rules: Ruleset) -> str:
    modifier = rules.mainline_modifiers[key]
    if not modifier.slope:
        changes = (
            f"{card.name} into {rules.names[card.realigns_to]}" for card in rules.mainline.values() if card.realigns_to
        )
        return f"On a Mainline card with no train, turns {words.listed(changes, 'or')}."
    after = f", after the {rules.names[modifier.needs]}" if modifier.needs else ""
    return f"Trains go {modifier.slope} a Heavy Grade in one step fewer. Played on it while no train is there{after}."


def describe(key: str, rules: Ruleset) -> str:
    if key in rules.track:
        cost = f" A Move that enters it costs {rules.sharp_curve_cost}." if rules.track[key].sharp else ""
        return _SHAPES[rules.track[key].shape] + cost
    if key in rules.offices:
        return _office(key, rules)
    if key in rules.industries:
        return _industry(key, rules)
    if key in rules.modifiers:
        hosts = words.listed((rules.names[host] for host in rules.modifiers[key].hosts), "or")
        return f"Adds {adds(key, rules)} to the {hosts} that it touches."
    if key in rules.trains:
        return _train(rules.trains[key], rules)
    if key in rules.enhancements:
        return _enhancement(key, rules)
    if key in rules.mainline_modifiers:
        return _mainline_modifier(key, rules)
    if key in rules.space_use:
        return f"Takes up a square in an opponent's district, beside {neighbours_for(key, rules)}."
    if key in rules.mainline:
        regions, effect = rules.mainline[key].regions, rules.mainline[key].effect.format(rules=rules)
        return f"{words.counted(regions, 'region')}, crossed one a Stage. {effect}".strip()
    return _LIMITS if key == "limits" else (rules.maneuvers.get(key) or rules.actions[key]).effect.format(rules=rules)


def summary(key: str, rules: Ruleset) -> str:
    """The few words that fit on a card's face."""
    if key in rules.trains:
        card = rules.trains[key]
        cars = ((card.freight, "freight"), (card.coaches, words.plural("coach") if card.coaches > 1 else "coach"))
        return ", ".join(["Once" if card.extra else card.direction.title(), *(f"{n} {kind}" for n, kind in cars if n)])
    if key in rules.industries:
        return words.capital(trade(key, rules))
    if key in rules.modifiers:
        hosts = rules.modifiers[key].hosts
        return "For an industry" if hosts[1:] else f"For your {rules.names[hosts[0]]}"
    if key in rules.offices:
        return f"Upgrades {_tier_below(key, rules)}"
    if key in rules.mainline_modifiers:
        slope = rules.mainline_modifiers[key].slope
        return f"Faster {slope} a Heavy Grade" if slope else "Improves a Mainline card"
    if row := rules.enhancements.get(key) or rules.maneuvers.get(key) or rules.actions.get(key):
        return row.summary
    return "Takes up a rival's square" if key in rules.space_use else ""


def rule_for(key: str, rules: Ruleset) -> str:
    if key in rules.cards:
        return GROUP_RULES[rules.cards[key].group]
    return "mainline" if key in rules.mainline else "offices" if key in rules.offices else "track"
