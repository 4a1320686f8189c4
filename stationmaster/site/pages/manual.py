"""The rulebook, the card reference and the credits. Every table and number in them comes from the newest rules."""

from functools import cache
from typing import NamedTuple

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from stationmaster.engine import words
from stationmaster.engine.cards import GROUPS
from stationmaster.engine.cards.facilities import SIGN_BOXES
from stationmaster.engine.cards.specials import NAME_ONLY
from stationmaster.engine.explain import cards
from stationmaster.engine.game_types import FIRST_LEVEL, GAME_TYPES, LEVELS, modes_for, preset
from stationmaster.engine.refusals import RULES
from stationmaster.engine.ruleset import Ruleset, newest
from stationmaster.engine.settings import Settings, read_settings
from stationmaster.engine.vehicles import MAX_PLAYERS
from stationmaster.screen.hand import card_face

from . import illustrations

# Way Freight is the game that a newcomer is dealt, so its chapter comes straight after the first.
SECTIONS = {"goal": RULES["goal"], "way-freight": "Way Freight"} | RULES


class Grid(NamedTuple):
    label: str
    headings: list[str]
    rows: list[list[object]]


def _names(rules: Ruleset, keys: tuple[str, ...]) -> str:
    return ", ".join(rules.names[key] for key in keys)


def _effects(rules: Ruleset, label: str, *groups: str) -> Grid:
    rows: list[list[object]] = [
        [card.name, card.copies, cards.describe(key, rules)]
        for key, card in rules.cards.items()
        if card.group in groups
    ]
    return Grid(label, ["Card", "Copies", "Effect"], rows)


def _way_freight(rules: Ruleset, mode: str = "solitaire", players: int = 1, level: str = FIRST_LEVEL) -> Settings:
    return preset("wayFreight", mode, players, GAME_TYPES["wayFreight"].days, rules, level)


def _levels(rules: Ruleset) -> Grid:
    """Each level's floors. Where co-op's differs from a competitive game's, it follows in brackets."""

    def floors(level: str, players: int) -> str:
        modes = modes_for("wayFreight", players)
        first, *others = dict.fromkeys(_way_freight(rules, mode, players, level).min_combined_revenue for mode in modes)
        return f"{first}" + "".join(f" ({other} in co-op)" for other in others)

    sizes = range(1, MAX_PLAYERS + 1)
    rows: list[list[object]] = [
        [level.name, *(floors(key, players) for players in sizes)] for key, level in LEVELS.items()
    ]
    return Grid("Levels", ["Level", *(words.counted(players, "player") for players in sizes)], rows)


def _way_freights_settings(rules: Ruleset) -> Grid:
    """Where it differs from the designers' game, but for the length and the floor."""
    ours, theirs = _way_freight(rules, "competitive", 2), read_settings({}, 2, rules)
    rows: list[list[object]] = [
        [setting.label, setting.words(ours.value(key)), setting.words(theirs.value(key))]
        for key, setting in rules.settings.items()
        if ours.value(key) != theirs.value(key) and key not in ("days", "minCombinedRevenue")
    ]
    return Grid("Way Freight's settings", ["Setting", "Way Freight", "Designers' game"], rows)


def _grids(rules: Ruleset) -> dict[str, Grid]:
    defaults = read_settings({}, 2, rules)
    derived = {"mode": "By table size", "minCombinedRevenue": f"{rules.floor_per_player_day} × players × Days"}
    return {
        "offices": Grid(
            "Offices",
            ["Office", "A/D tracks", "Porters", "Green slots", "Red slots", "Control Point"],
            [
                [o.name, o.tracks, o.porters, o.green, o.red, "Yes" if o.control_point else "No"]
                for o in rules.offices.values()
            ],
        ),
        "industries": Grid(
            "Industries",
            ["Industry", "Copies", "Work", "Green", "Red", "Laborers", "Never with"],
            [
                [i.name, i.copies, cards.trade(key, rules), i.green, i.red, i.laborers, _names(rules, i.locked_out_by)]
                for key, i in rules.industries.items()
            ],
        ),
        "modifiers": Grid(
            "Modifiers",
            ["Modifier", "Copies", "Serves", "Adds"],
            [[m.name, m.copies, _names(rules, m.hosts), cards.adds(key, rules)] for key, m in rules.modifiers.items()],
        ),
        "stock": Grid(
            "Rolling stock",
            ["Car", "Loaded", "Empty"],
            [[words.KINDS[kind].capitalize(), count, count] for kind, count in rules.rolling_stock.items()],
        ),
        "trains": Grid(
            "Trains",
            ["Train", "Name", "Runs", "Speed", "Consist", "Special rules"],
            [
                [
                    t.name,
                    t.title,
                    "once" if t.extra else t.direction,
                    "fast" if t.fast else "slow",
                    cards.consist(t),
                    ", ".join(name for name, _ in cards.special_rules(t, rules)),
                ]
                for t in rules.trains.values()
            ],
        ),
        "train_rules": Grid(
            "Special rules", ["Rule", "Meaning"], [list(rule) for rule in cards.every_special_rule(rules).values()]
        ),
        "mainline": Grid(
            "Mainline cards",
            ["Card", "Copies", "Crossing it"],
            [[m.name, m.copies, cards.describe(key, rules)] for key, m in rules.mainline.items()],
        ),
        "enhancements": _effects(rules, "Enhancements and Maneuvers", "enhancement", "mainline", "maneuver"),
        "opponents": _effects(rules, "Cards played on an opponent", "space", "action"),
        "levels": _levels(rules),
        "way_freight": _way_freights_settings(rules),
        "types": Grid(
            "Game types", ["Type", "What it is"], [[kind.name, kind.summary] for kind in GAME_TYPES.values()]
        ),
        "settings": Grid(
            "Settings",
            ["Setting", "Meaning", "Designers' game"],
            [
                [s.label, rules.meaning(key), derived.get(key) or s.words(defaults.value(key))]
                for key, s in rules.settings.items()
            ],
        ),
    }


@cache
def _facts(rules: Ruleset) -> dict[str, object]:
    deck = sum(card.copies for card in rules.cards.values())
    return {
        "sections": SECTIONS,
        "rules": rules,
        "grids": _grids(rules),
        "way_freight": {key: _way_freight(rules).value(key) for key in rules.settings},
        "house_rules": {
            key: {"label": setting.label, "meaning": rules.meaning(key)}
            for key, setting in rules.settings.items()
            if setting.house_rule
        },
        "levels": LEVELS.values(),
        "deck": deck,
        "peaceful_deck": deck - sum(rules.cards[key].copies for key in rules.pvp_cards),
        "cars": sum(rules.stock.values()),
        "load_acts": len(SIGN_BOXES) + 1,
        "supply": words.listed(words.counted(t.supply, t.name.lower()) for t in rules.track.values() if t.supply),
        "night": words.listed(map(str, rules.night_stages)),
        "shifts": words.listed(map(str, rules.shift_stages)),
        "shapes": illustrations.track_shapes(rules),
        "legs": illustrations.legs(rules),
        "facing_point": illustrations.facing_point(rules),
        "run_around": illustrations.run_around(rules),
        "name_only": words.listed(NAME_ONLY),
        "our_trains": words.listed(dict.fromkeys(t.title for t in rules.trains.values() if not t.designers_name)),
        "their_modifiers": words.listed(m.name for m in rules.modifiers.values() if m.designers_name),
    }


def rulebook(request: HttpRequest) -> HttpResponse:
    chapters = [(key, title, f"site/rules/{key}.html") for key, title in SECTIONS.items()]
    return render(request, "site/rulebook.html", _facts(newest()) | {"chapters": chapters})


def card_reference(request: HttpRequest) -> HttpResponse:
    rules = newest()
    groups = [
        (
            group,
            title,
            [
                (card, card_face(key, rules), cards.describe(key, rules))
                for key, card in rules.cards.items()
                if card.group == group
            ],
        )
        for group, title in GROUPS.items()
    ]
    return render(request, "site/cards.html", _facts(newest()) | {"groups": groups})


def credits(request: HttpRequest) -> HttpResponse:
    return render(request, "site/credits.html", _facts(newest()))
