"""The rulebook, the card reference and the credits. Every table and number in them comes from the card tables."""

from functools import cache
from typing import NamedTuple

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.safestring import mark_safe

from stationmaster.engine import words
from stationmaster.engine.cards import CARDS, GROUPS, NAMES, PVP_CARDS, numbers
from stationmaster.engine.cards.facilities import INDUSTRIES, MODIFIERS, OFFICES, SIGN_BOXES
from stationmaster.engine.cards.mainline import MAINLINE
from stationmaster.engine.cards.specials import NAME_ONLY
from stationmaster.engine.cards.track import TRACK
from stationmaster.engine.cards.trains import TRAINS
from stationmaster.engine.explain import cards
from stationmaster.engine.game_types import GAME_TYPES
from stationmaster.engine.refusals import RULES
from stationmaster.engine.ruleset import newest
from stationmaster.engine.settings import SETTINGS, read_settings
from stationmaster.engine.vehicles import STOCK
from stationmaster.screen.hand import card_face

from . import illustrations


class Grid(NamedTuple):
    label: str
    headings: list[str]
    rows: list[list[object]]


def _names(keys: tuple[str, ...]) -> str:
    return ", ".join(NAMES[key] for key in keys)


def _effects(label: str, *groups: str) -> Grid:
    rows: list[list[object]] = [
        [card.name, card.copies, cards.describe(key)] for key, card in CARDS.items() if card.group in groups
    ]
    return Grid(label, ["Card", "Copies", "Effect"], rows)


def _grids() -> dict[str, Grid]:
    defaults = read_settings({}, 2)
    derived = {"mode": "By table size", "minCombinedRevenue": f"{numbers.FLOOR_PER_PLAYER_DAY} × players × Days"}
    return {
        "offices": Grid(
            "Offices",
            ["Office", "A/D tracks", "Porters", "Green slots", "Red slots", "Control Point"],
            [
                [o.name, o.tracks, o.porters, o.green, o.red, "Yes" if o.control_point else "No"]
                for o in OFFICES.values()
            ],
        ),
        "industries": Grid(
            "Industries",
            ["Industry", "Copies", "Work", "Green", "Red", "Laborers", "Never with"],
            [
                [i.name, i.copies, cards.trade(key), i.green, i.red, i.laborers, _names(i.locked_out_by)]
                for key, i in INDUSTRIES.items()
            ],
        ),
        "modifiers": Grid(
            "Modifiers",
            ["Modifier", "Copies", "Serves", "Adds"],
            [[m.name, m.copies, _names(m.hosts), cards.adds(key)] for key, m in MODIFIERS.items()],
        ),
        "stock": Grid(
            "Rolling stock",
            ["Car", "Loaded", "Empty"],
            [[words.KINDS[kind].capitalize(), count, count] for kind, count in numbers.ROLLING_STOCK.items()],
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
                    ", ".join(name for name, _ in cards.special_rules(t)),
                ]
                for t in TRAINS.values()
            ],
        ),
        "train_rules": Grid(
            "Special rules", ["Rule", "Meaning"], [list(rule) for rule in cards.every_special_rule(newest()).values()]
        ),
        "mainline": Grid(
            "Mainline cards",
            ["Card", "Copies", "Crossing it"],
            [[m.name, m.copies, cards.describe(key)] for key, m in MAINLINE.items()],
        ),
        "enhancements": _effects("Enhancements and Maneuvers", "enhancement", "mainline", "maneuver"),
        "opponents": _effects("Cards played on an opponent", "space", "action"),
        "types": Grid(
            "Game types", ["Type", "What it is"], [[kind.name, kind.summary] for kind in GAME_TYPES.values()]
        ),
        "settings": Grid(
            "Settings",
            ["Setting", "Meaning", "Designers' game"],
            [
                [s.label, s.meaning, derived.get(key) or s.words(getattr(defaults, s.field))]
                for key, s in SETTINGS.items()
            ],
        ),
    }


@cache
def _facts() -> dict[str, object]:
    deck = sum(card.copies for card in CARDS.values())
    return {
        "sections": RULES,
        "n": {name.lower(): value for name, value in vars(numbers).items() if name.isupper()},
        "grids": _grids(),
        "deck": deck,
        "peaceful_deck": deck - sum(CARDS[key].copies for key in PVP_CARDS),
        "cars": sum(STOCK.values()),
        "load_acts": len(SIGN_BOXES) + 1,
        "supply": words.listed(words.counted(t.supply, t.name.lower()) for t in TRACK.values() if t.supply),
        "night": words.listed(map(str, numbers.NIGHT_STAGES)),
        "shifts": words.listed(map(str, numbers.SHIFT_STAGES)),
        "shapes": illustrations.track_shapes(),
        "legs": illustrations.legs(),
        "facing_point": illustrations.facing_point(),
        "run_around": illustrations.run_around(),
        "name_only": words.listed(NAME_ONLY),
        "our_trains": words.listed(dict.fromkeys(t.title for t in TRAINS.values() if not t.designers_name)),
        "their_modifiers": words.listed(m.name for m in MODIFIERS.values() if m.designers_name),
    }


def rulebook(request: HttpRequest) -> HttpResponse:
    chapters = [(key, title, f"site/rules/{key}.html") for key, title in RULES.items()]
    return render(request, "site/rulebook.html", _facts() | {"chapters": chapters})


def card_reference(request: HttpRequest) -> HttpResponse:
    groups = [
        (
            group,
            title,
            [
                (card, mark_safe(card_face(key)), cards.describe(key))
                for key, card in CARDS.items()
                if card.group == group
            ],
        )
        for group, title in GROUPS.items()
    ]
    return render(request, "site/cards.html", _facts() | {"groups": groups})


def credits(request: HttpRequest) -> HttpResponse:
    return render(request, "site/credits.html", _facts())
