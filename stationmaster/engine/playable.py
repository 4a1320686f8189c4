"""What a variant's numbers and tables must allow for a game to be played by them."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import fields
from typing import TYPE_CHECKING

from .vehicles import KINDS, MAX_PLAYERS

if TYPE_CHECKING:
    from .ruleset import Ruleset

# Any other number may be 0.
_AT_LEAST_ONE = frozenset(
    {
        "stages", "departments", "sharp_curve_cost", "train_cars", "card_cars", "double_track_trains", "cars_per_fine",
        "hotbox_steps", "tracks", "laborers", "regions", "number",
    }
)  # fmt: skip
_TABLES = (
    "track", "offices", "industries", "modifiers", "trains", "enhancements", "mainline", "mainline_modifiers",
    "maneuvers", "space_use", "actions",
)  # fmt: skip


def _too_low(numbers: Mapping[str, object], where: str = "") -> Iterator[str]:
    for name, value in numbers.items():
        if type(value) is int and value < (least := int(name in _AT_LEAST_ONE)):
            yield f"{where}{name} must be {least} or more, not {value}."


def faults(rules: "Ruleset") -> Iterator[str]:
    """A sentence for each, naming the number or card."""
    yield from _too_low({each.name: getattr(rules, each.name) for each in fields(rules)})
    yield from _too_low(rules.rolling_stock, "rolling_stock.")
    if set(rules.rolling_stock) != set(KINDS):
        yield f"rolling_stock must count exactly these kinds: {', '.join(KINDS)}."
    keys = Counter(["office", "limits"])
    for table in _TABLES:
        for key, row in getattr(rules, table).items():
            keys[key] += 1
            yield from _too_low(row._asdict(), f"{key}.")
    yield from (f"{key} is the key of more than one card." for key, count in keys.items() if count > 1)
    if sum(card.copies for card in rules.mainline.values()) <= MAX_PLAYERS:
        yield f"mainline needs more than {MAX_PLAYERS} cards, to deal a full table."
    yield from _facility_faults(rules)
    yield from _train_faults(rules)


def _facility_faults(rules: "Ruleset") -> Iterator[str]:
    for key, office in rules.offices.items():
        if not office.porters and (office.green or office.red):
            yield f"{key} has slots, and no Porter to work them."
    for key, industry in rules.industries.items():
        if not (industry.green or industry.red):
            yield f"{key} needs a green or a red slot."
        if not industry.cars or not set(industry.cars) <= set(KINDS) - {"coach"}:
            yield f"{key} must work one or more kinds of freight car."
        if not set(industry.locked_out_by) <= set(rules.industries):
            yield f"{key} can be locked out only by industries."
    for key, modifier in rules.modifiers.items():
        if not modifier.hosts or not set(modifier.hosts) <= {"office", *rules.industries}:
            yield f"{key} must have the Office or industries as its hosts."


def _train_faults(rules: "Ruleset") -> Iterator[str]:
    for key, card in rules.trains.items():
        if key != card.key or rules.trains_by_number[card.number] is not card:
            yield f"{key} must have a number of its own, which gives its key."
        if card.freight + card.coaches + card.caboose > rules.train_cars:
            yield f"{key} has more cars than train_cars, which is {rules.train_cars}."
        if card.freight_kind not in {"", *KINDS} - {"coach"} or card.freight_state not in ("", "loaded", "empty"):
            yield f"{key} asks for freight cars that the game doesn't have."
