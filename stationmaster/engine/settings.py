"""A game's settings, and reading them."""

from typing import Any, NamedTuple

from . import reading
from .cards import opening_deck
from .reading import Json, Unreadable
from .ruleset import Ruleset
from .vehicles import MAX_PLAYERS

DEFAULT_DAYS = 5

Value = str | int | bool


class Settings(NamedTuple):
    """What the host chose, under these `rules`."""

    rules: Ruleset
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
    # The house rules that are not at their defaults, by key.
    house_rules: tuple[tuple[str, Value], ...] = ()

    def value(self, key: str) -> Value:
        """Any setting, by its key in a save."""
        setting = self.rules.settings[key]
        found: Value = (
            getattr(self, setting.field) if setting.field else dict(self.house_rules).get(key, setting.default)
        )
        return found

    def to_json(self) -> Json:
        """The settings as a save holds them.

        A house rule at its default is left out, so that adding one changes no save, link or digest.
        """
        first = {key: getattr(self, setting.field) for key, setting in self.rules.settings.items() if setting.field}
        return first | {"deck": dict(self.deck)} | dict(self.house_rules)

    def copies(self) -> dict[str, int]:
        """How many of each card are dealt."""
        counts = {key: card.copies for key, card in self.rules.cards.items()}
        if self.value("dealtOpening"):
            counts |= opening_deck.copies(self.rules, self.mode == "solitaire")
        counts |= dict(self.deck)
        return {key: copies for key, copies in counts.items() if not self._leaves_out(key)}

    def _leaves_out(self, card: str) -> bool:
        return (
            (card in self.rules.pvp_cards and not self.pvp_cards_allowed)
            or (card in self.rules.track and self.track_supply == "private")
            or card == self.starting_office
        )


class Setting(NamedTuple):
    """A choice, a number in a range, or else on and off.

    Those of the first release each have a `field` of `Settings`. A house rule has none, but a `default`, under which
    the game plays as it did before. `Ruleset.meaning` fills in the numbers that `meaning` names.
    """

    field: str
    label: str
    meaning: str
    choices: dict[str, str] | None = None
    span: tuple[int, int | None] | None = None
    default: Value = False

    @property
    def house_rule(self) -> bool:
        """Whether it was added after the first release. Every such rule is this project's own."""
        return not self.field

    def read(self, value: object, where: str) -> Value:
        if self.choices:
            return reading.one_of(value, where, self.choices)
        return reading.whole(value, where, *self.span) if self.span else reading.flag(value, where)

    def words(self, value: Any) -> str:
        if self.choices:
            return self.choices[value]
        if self.span and (value or self.span[1]):
            return str(value)
        return "On" if value else "Off"


def read_settings(given: object, players: int, rules: Ruleset) -> Settings:
    table = rules.settings
    found = reading.fields({} if given is None else given, "settings", (*table, "deck"))
    deck = _read_deck(found.pop("deck", {}), rules)
    values = {key: table[key].read(value, f"settings.{key}") for key, value in found.items()}
    chosen: dict[str, Any] = {table[key].field: value for key, value in values.items() if table[key].field}
    house_rules = [
        (key, value) for key, value in values.items() if not table[key].field and value != table[key].default
    ]
    mode = chosen.setdefault("mode", "solitaire" if players == 1 else "competitive")
    if (mode == "solitaire") != (players == 1):
        suits = "one player" if mode == "solitaire" else f"2 to {MAX_PLAYERS} players"
        raise Unreadable(f'settings.mode is "{mode}", which is for {suits}, not {players}.')
    days = chosen.get("days", DEFAULT_DAYS)
    chosen.setdefault("min_combined_revenue", rules.floor_per_player_day * players * days)
    chosen["pvp_cards_allowed"] = mode == "competitive" and chosen.get("pvp_cards_allowed", True)
    return Settings(rules, **chosen, deck=deck, house_rules=tuple(sorted(house_rules)))


def _read_deck(given: object, rules: Ruleset) -> tuple[tuple[str, int], ...]:
    found = reading.fields(given, "settings.deck", rules.cards)
    return tuple(
        (key, reading.whole(found[key], f"settings.deck.{key}", 0, rules.most_copies(key))) for key in sorted(found)
    )
