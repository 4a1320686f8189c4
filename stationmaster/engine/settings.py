"""A game's settings, and the table that the save reader, the host form and the manual all read."""

from typing import Any, NamedTuple

from . import reading
from .cards import CARDS, PVP_CARDS
from .cards import numbers as n
from .reading import Json, Unreadable

DEFAULT_DAYS = 5
MOST_COPIES = 40


class Settings(NamedTuple):
    mode: str
    min_combined_revenue: int
    pvp_cards_allowed: bool
    days: int = DEFAULT_DAYS
    starting_hand: str = "sixRandom"
    extra_start: str = "anyOffice"
    discard_timetabled: bool = True
    passenger_per_coach: int = 1
    freight_per_load: int = 1
    train_per_transit: int = 0
    max_collisions_per_day: int = 3
    max_collisions_total: int = 5
    reduced_visibility: bool = False
    employee_rotation: bool = False
    emergency_toolbox: bool = False
    starting_office: str = "whistlePost"
    track_supply: str = "deck"
    yard_return: str = "whenBare"
    deck: tuple[tuple[str, int], ...] = ()

    def to_json(self) -> Json:
        return {key: getattr(self, setting.field) for key, setting in SETTINGS.items()} | {"deck": dict(self.deck)}

    def copies(self) -> dict[str, int]:
        """How many of each card are dealt."""
        counts = {key: card.copies for key, card in CARDS.items()} | dict(self.deck)
        return {key: copies for key, copies in counts.items() if not self._leaves_out(key)}

    def _leaves_out(self, card: str) -> bool:
        return (
            (card in PVP_CARDS and not self.pvp_cards_allowed)
            or (CARDS[card].group == "track" and self.track_supply == "private")
            or card == self.starting_office
        )


class Setting(NamedTuple):
    """One row of the table. It is a choice, a number in a range, or else on and off."""

    field: str
    label: str
    meaning: str
    choices: dict[str, str] | None = None
    span: tuple[int, int | None] | None = None

    def read(self, value: object, where: str) -> str | int | bool:
        if self.choices:
            return reading.one_of(value, where, self.choices)
        return reading.whole(value, where, *self.span) if self.span else reading.flag(value, where)

    def words(self, value: Any) -> str:
        if self.choices:
            return self.choices[value]
        if self.span and (value or self.span[1]):
            return str(value)
        return "On" if value else "Off"


SETTINGS = {
    "mode": Setting(
        "mode", "Mode", "Whether you win alone, together, or by the most Revenue.",
        {"solitaire": "Solitaire", "coop": "Co-op", "competitive": "Competitive"}),
    "days": Setting("days", "Days", f"The length of the game. A Day has {n.STAGES} Stages.", span=(1, 30)),
    "startingHand": Setting(
        "starting_hand", "Starting hand", "The cards that each player is dealt.",
        {"threeRandom": "Three at random", "sixRandom": "Six at random",
         "threeTrackThreeOther": "Three track and three others"}),
    "extraStart": Setting(
        "extra_start", "Extras may start at", "A Division Point or an Interchange always serves.",
        {"divisionPointsOnly": "No Office", "ownOffice": "Their player's Office", "anyOffice": "Any Office"}),
    "discardTimetabled": Setting(
        "discard_timetabled", "Timetabled trains may be discarded", "If not, each one drawn must be kept or played."),
    "passengerPerCoach": Setting(
        "passenger_per_coach", "Revenue for a coach", "Earned each time passengers board or detrain.", span=(0, 5)),
    "freightPerLoad": Setting(
        "freight_per_load", "Revenue for a load", "Earned for each finished load or unload.", span=(0, 5)),
    "trainPerTransit": Setting(
        "train_per_transit", "Revenue for a run", "Earned by every player when a train ends its run.", span=(0, 5)),
    "minCombinedRevenue": Setting(
        "min_combined_revenue", "Revenue floor",
        "If the whole table ends below this, everyone loses. 0 turns it off.", span=(0, None)),
    "maxCollisionsPerDay": Setting(
        "max_collisions_per_day", "Collision cap for a Day",
        "Reaching it loses a game of two or more players. 0 turns it off.", span=(0, None)),
    "maxCollisionsTotal": Setting(
        "max_collisions_total", "Collision cap for the game",
        "Reaching it loses a game of two or more players. 0 turns it off.", span=(0, None)),
    "pvpCardsAllowed": Setting(
        "pvp_cards_allowed", "Cards played on opponents", "Deals them and their defences, in a competitive game."),
    "reducedVisibility": Setting(
        "reduced_visibility", "Reduced visibility", f"{n.NIGHT_MOVES} Moves, not {n.MOVES}, in the night Stages."),
    "employeeRotation": Setting(
        "employee_rotation", "Employee rotation", "After each Day, every player moves one district east."),
    "emergencyToolbox": Setting(
        "emergency_toolbox", "Emergency toolbox", "Every player starts with an additional Red Flags card."),
    "startingOffice": Setting(
        "starting_office", "Starting Office", "A Depot can work passengers from the first Stage.",
        {"whistlePost": "Whistle Post", "depot": "Depot"}),
    "trackSupply": Setting(
        "track_supply", "Track comes from", "From a private supply, one piece may be laid in each Draw turn.",
        {"deck": "The deck", "private": "A private supply"}),
    "yardReturn": Setting(
        "yard_return", "Used cars return", "When the Classification Yard goes back to the Division Yard.",
        {"whenBare": "When the yard is bare", "daily": "Also after each Day"}),
}  # fmt: skip


def most_copies(card: str) -> int:
    return 1 if CARDS[card].group == "train" else MOST_COPIES


def read_settings(given: object, players: int) -> Settings:
    found = reading.fields({} if given is None else given, "settings", (*SETTINGS, "deck"))
    deck = _read_deck(found.pop("deck", {}))
    chosen: dict[str, Any] = {
        SETTINGS[key].field: SETTINGS[key].read(value, f"settings.{key}") for key, value in found.items()
    }
    mode = chosen.setdefault("mode", "solitaire" if players == 1 else "competitive")
    if (mode == "solitaire") != (players == 1):
        suits = "one player" if mode == "solitaire" else f"2 to {n.MAX_PLAYERS} players"
        raise Unreadable(f'settings.mode is "{mode}", which is for {suits}, not {players}.')
    days = chosen.get("days", DEFAULT_DAYS)
    chosen.setdefault("min_combined_revenue", n.FLOOR_PER_PLAYER_DAY * players * days)
    chosen["pvp_cards_allowed"] = mode == "competitive" and chosen.get("pvp_cards_allowed", True)
    return Settings(**chosen, deck=deck)


def _read_deck(given: object) -> tuple[tuple[str, int], ...]:
    found = reading.fields(given, "settings.deck", CARDS)
    return tuple((key, reading.whole(found[key], f"settings.deck.{key}", 0, most_copies(key))) for key in sorted(found))
