"""The rules as a value: every number, card table, setting and move type that a game is played by."""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields, replace
from functools import cached_property
from importlib import import_module
from types import MappingProxyType
from typing import TYPE_CHECKING, Any
from weakref import WeakValueDictionary

from .cards import Card
from .cards.facilities import Facility, Industry, Modifier, Office
from .cards.mainline import MainlineModifier, Terrain
from .cards.specials import Enhancement, SpaceUse, Special
from .cards.track import Track
from .cards.trains import TrainCard
from .playable import faults
from .reading import Unreadable, from_newer_release
from .vehicles import CABOOSE, CARS, Vehicle

if TYPE_CHECKING:
    from .moves import Form
    from .rules.rule import CardRule, Lister, MoveType
    from .settings import Setting


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Ruleset:
    """An edition of the rules, or a variant of one. Each is equal only to itself, so it can key a cache."""

    edition: int
    # The module that defines this edition as EDITION_n. A pickle names it, and a worker process imports it.
    module: str
    # What a variant replaces in its edition.
    changes: Mapping[str, Any] = field(default_factory=dict)

    stages: int
    night_stages: tuple[int, ...]
    shift_stages: tuple[int, ...]
    departments: int
    hand_limit: int
    hand_limit_with_red_flags: int
    small_hand: int
    large_hand: int
    moves: int
    night_moves: int
    sharp_curve_cost: int
    train_cars: int
    card_cars: int
    spare_crew_trays: int
    double_track_trains: int
    collision_fine: int
    expedite_fine: int
    cars_per_fine: int
    hotbox_steps: int
    floor_per_player_day: int
    short_line_rivals_floor_per_player_day: int
    # For each kind of car: how many loaded, and as many again empty.
    rolling_stock: Mapping[str, int]
    cabooses: int

    track: Mapping[str, Track]
    # In order of upgrade.
    offices: Mapping[str, Office]
    industries: Mapping[str, Industry]
    modifiers: Mapping[str, Modifier]
    trains: Mapping[str, TrainCard]
    enhancements: Mapping[str, Enhancement]
    mainline: Mapping[str, Terrain]
    mainline_modifiers: Mapping[str, MainlineModifier]
    maneuvers: Mapping[str, Special]
    space_use: Mapping[str, SpaceUse]
    actions: Mapping[str, Special]

    settings: Mapping[str, "Setting"]
    move_types: Mapping[str, "MoveType"]
    # How the cards of each group are played, and the cards that have a rule of their own.
    group_rules: Mapping[str, "CardRule"]
    own_rules: Mapping[str, "CardRule"]

    def __post_init__(self) -> None:
        for each in fields(self):
            object.__setattr__(self, each.name, _frozen(getattr(self, each.name)))

    def __repr__(self) -> str:
        return f"<edition {self.edition}{f' with {_thawed(self.changes)}' if self.changes else ''}>"

    def __reduce__(self) -> tuple[object, ...]:
        return _unpickled, (self.module, self.edition, _thawed(self.changes))

    def variant(self, **changes: Any) -> "Ruleset":
        """These rules with some numbers or whole tables replaced. The same changes give the same object.

        Raises `Unreadable`, naming the first fault, if no game could be played by them.
        """
        base: Ruleset = getattr(import_module(self.module), f"EDITION_{self.edition}")
        changed = {
            name: value
            for name, value in sorted(_thawed({**self.changes, **changes}).items())
            if repr(value) != repr(_thawed(getattr(base, name)))
        }
        if not changed:
            return base
        key = base, repr(changed)
        if (found := _VARIANTS.get(key)) is None:
            found = replace(base, changes=changed, **changed)
            if fault := next(faults(found), None):
                raise Unreadable(fault)
        return _VARIANTS.setdefault(key, found)

    @cached_property
    def tiers(self) -> tuple[str, ...]:
        return tuple(self.offices)

    @cached_property
    def cards(self) -> Mapping[str, Card]:
        """Every card that can be in a hand."""
        groups: dict[str, Mapping[str, Any]] = {
            "track": self.track,
            "office": {tier: self.offices[tier] for tier in self.tiers[1:]},
            "industry": self.industries,
            "modifier": self.modifiers,
            "train": self.trains,
            "enhancement": self.enhancements,
            "mainline": self.mainline_modifiers,
            "maneuver": self.maneuvers,
            "space": self.space_use,
            "action": self.actions,
        }
        return {key: Card(row.name, group, row.copies) for group, rows in groups.items() for key, row in rows.items()}

    @cached_property
    def names(self) -> Mapping[str, str]:
        """The printed name of everything that has a key."""
        rows: dict[str, Card | Office | Terrain] = {**self.cards, **self.offices, **self.mainline}
        return {key: row.name for key, row in rows.items()} | {"office": "Office", "limits": "Limits"}

    @cached_property
    def pvp_cards(self) -> frozenset[str]:
        """The cards that are played on an opponent, and those that only answer them."""
        return frozenset({*self.space_use, *self.actions, *(k for k, row in self.enhancements.items() if row.defence)})

    @cached_property
    def shapes(self) -> Mapping[str, str]:
        """The shape of each card that has rails. Any other is a building."""
        track = {key: row.shape for key, row in self.track.items()}
        return track | dict.fromkeys(self.industries, "industry") | {"office": "office", "limits": "limits"}

    @cached_property
    def facilities(self) -> Mapping[str, Facility]:
        """Each Office and industry as its card is printed."""
        offices = {key: Facility(key, ("coach",), row.green, row.red, row.porters) for key, row in self.offices.items()}
        return offices | {
            key: Facility(key, row.cars, row.green, row.red, row.laborers) for key, row in self.industries.items()
        }

    @cached_property
    def trains_by_number(self) -> Mapping[int, TrainCard]:
        return {card.number: card for card in self.trains.values()}

    @cached_property
    def trains_by_id(self) -> Mapping[str, TrainCard]:
        """The card of each train, Second Sections included."""
        cards = self.trains.values()
        return {card.id: card for card in cards} | {f"{card.id}b": card for card in cards if not card.extra}

    @cached_property
    def stock(self) -> Mapping[Vehicle, int]:
        """How many the game has of each car."""
        return {car: self.rolling_stock[car.kind] for car in CARS} | {CABOOSE: self.cabooses}

    @cached_property
    def card_rules(self) -> Mapping[str, "CardRule"]:
        """How each card is played in a Draw turn. A Maneuver has a move type instead."""
        found = {key: self.own_rules.get(key) or self.group_rules.get(card.group) for key, card in self.cards.items()}
        return {key: rule for key, rule in found.items() if rule}

    @cached_property
    def maneuver_moves(self) -> Mapping[str, str]:
        """The move type that plays each Maneuver."""
        return {kind.spends: name for name, kind in self.move_types.items() if kind.spends}

    @cached_property
    def events(self) -> Mapping[str, str]:
        """The history lines that move types and cards declare, by the kind of event."""
        declared = [rule.events for rule in self.own_rules.values()] + [
            kind.events for kind in self.move_types.values()
        ]
        return {kind: line for events in declared for kind, line in events}

    @cached_property
    def answers(self) -> Mapping[str, Mapping[str, "MoveType"]]:
        """The move types that answer each question. Those that answer several come last."""
        found: dict[str, dict[str, MoveType]] = {}
        for kind in sorted(self.move_types.values(), key=lambda kind: len(kind.questions)):
            for question in kind.questions:
                found.setdefault(question, {})[kind.name] = kind
        return found

    @cached_property
    def listers(self) -> Mapping[str, tuple["Lister", ...]]:
        """For each question, how to list the legal moves of each type."""
        return {question: tuple(kind.lister for kind in kinds.values()) for question, kinds in self.answers.items()}

    @cached_property
    def acts(self) -> Mapping[str, tuple["Lister", ...]]:
        """The same without the moves that end a turn or belong to any, so as to tell if there is work to do."""
        return {
            question: tuple(
                kind.lister
                for name, kind in kinds.items()
                if kind.questions == (question,) and name != f"{question}.end"
            )
            for question, kinds in self.answers.items()
        }

    @cached_property
    def forms(self) -> dict[tuple[str, str | None], "Form"]:
        """How to read each type of move, with each card. `read_move` fills it in."""
        return {}

    def play_fields(self, card: str) -> tuple[str, ...]:
        """The fields that say where a card is played."""
        if card in self.track and self.track[card].shape == "straight":
            return ("at",)
        return self.card_rules[card].fields if card in self.card_rules else ()

    def most_copies(self, card: str) -> int:
        """The most that the `deck` setting may ask for."""
        return 1 if card in self.trains else _MOST_COPIES

    def meaning(self, setting: str) -> str:
        return self.settings[setting].meaning.format(rules=self)


_MOST_COPIES = 40
_EDITIONS: dict[int, Ruleset] = {}
_VARIANTS: WeakValueDictionary[tuple[Ruleset, str], Ruleset] = WeakValueDictionary()


def _frozen(value: Any) -> Any:
    if isinstance(value, Mapping):
        return MappingProxyType({key: _frozen(inner) for key, inner in value.items()})
    return tuple(value) if isinstance(value, list) else value


def _thawed(value: Any) -> Any:
    return {key: _thawed(inner) for key, inner in value.items()} if isinstance(value, Mapping) else _frozen(value)


def _unpickled(module: str, number: int, changes: dict[str, Any]) -> Ruleset:
    base: Ruleset = getattr(import_module(module), f"EDITION_{number}")
    return base.variant(**changes) if changes else base


def register(rules: Ruleset) -> Ruleset:
    """Let saves name this edition."""
    _EDITIONS[rules.edition] = rules
    return rules


def unregister(rules: Ruleset) -> None:
    del _EDITIONS[rules.edition]


def newest() -> Ruleset:
    """The edition for a new game."""
    return _EDITIONS[max(_EDITIONS)]


def edition(number: int) -> Ruleset:
    """The edition that a save or a stored game names. Raises `Unreadable` if it is newer than this release."""
    if number not in _EDITIONS:
        raise from_newer_release("rules", number, max(_EDITIONS))
    return _EDITIONS[number]
