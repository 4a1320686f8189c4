"""The host form. The type, size, length and level set the defaults, and everything stays editable."""

from collections.abc import Iterator, Mapping
from typing import Any

from django import forms
from django.forms import BoundField

from accounts.forms import GuestNameField
from accounts.guests import chosen_name
from accounts.models import User
from stationmaster.engine.cards import GROUPS
from stationmaster.engine.game_types import GAME_TYPES, LEVELS, modes_for
from stationmaster.engine.reading import Json, Unreadable
from stationmaster.engine.ruleset import newest
from stationmaster.engine.saves import MAX_SEED, Save, read_json
from stationmaster.engine.settings import Setting, Settings, read_settings

from ..models import Table
from ..notify.webhooks import check_address
from .defaults import FIRST_TYPE, SIZES, Basis, filled_in
from .lobbies import LobbyError, check_playable

_ON_OFF = [("on", "On"), ("off", "Off")]
_LARGEST_NUMBER = 100_000
_TABLE_OPTIONS = ("hints", "listed", "spectators")
_HEADLINE = ("mode", "days")


def _on_off(label: str, meaning: str) -> forms.Field:
    return forms.TypedChoiceField(label=label, help_text=meaning, choices=_ON_OFF, coerce=lambda value: value == "on")


def _field(setting: Setting, meaning: str) -> forms.Field:
    if setting.choices:
        return forms.ChoiceField(label=setting.label, help_text=meaning, choices=list(setting.choices.items()))
    if setting.span:
        least, most = setting.span
        return forms.IntegerField(
            label=setting.label, help_text=meaning, min_value=least, max_value=most or _LARGEST_NUMBER
        )
    return _on_off(setting.label, meaning)


class HostForm(forms.Form):
    game_type = forms.ChoiceField(choices=[(key, kind.name) for key, kind in GAME_TYPES.items()])
    size = forms.TypedChoiceField(choices=list(SIZES.items()), coerce=int)
    level = forms.ChoiceField(
        choices=[(key, level.name) for key, level in LEVELS.items()],
        help_text="Sets the Revenue floor. A win offers the next level.",
    )
    pace = forms.ChoiceField(
        choices=Table.Pace.choices,
        help_text="Tells others what to expect. At a turn a day, your-turn mail comes sooner.",
    )
    hints = _on_off("Hints", "Lets a player ask what the strong bot would do.")
    listed = _on_off("On the list of open tables", "If not, only people with its code or link can find it.")
    spectators = _on_off("Spectators", "Anyone with the link may watch. They see no hand and no chat.")
    webhook = forms.CharField(
        label="Discord or Slack webhook",
        required=False,
        max_length=500,
        validators=[check_address],
        help_text="The table posts its public history there, and says who it has been waiting on.",
    )
    seed = forms.CharField(
        required=False,
        max_length=MAX_SEED,
        help_text="Leave it empty for a fresh deal. The table is told if you choose one.",
    )
    position = forms.CharField(
        label="Starting position",
        required=False,
        widget=forms.Textarea(attrs={"rows": 5, "spellcheck": "false"}),
        help_text="A board in JSON, as in a save, laid over the deal.",
    )

    def __init__(self, data: Mapping[str, Any], guest: User | None = None) -> None:
        super().__init__({"name": chosen_name(guest)} | filled_in(data), label_suffix="")
        self.rules = rules = newest()
        if guest:
            self.fields["name"] = GuestNameField(guest, required=False)
        self.fields.update({key: _field(setting, rules.meaning(key)) for key, setting in rules.settings.items()})
        self.fields.update({f"shown_{key}": forms.CharField(widget=forms.HiddenInput) for key in Basis._fields})
        for key, card in rules.cards.items():
            most = rules.most_copies(key)
            self.fields[f"deck_{key}"] = forms.IntegerField(
                label=card.name, min_value=0, max_value=most, required=False
            )
        modes = rules.settings["mode"].choices or {}
        suited = [(mode, modes[mode]) for mode in modes_for(FIRST_TYPE, int(self.data["size"]))]
        self.fields["mode"] = forms.ChoiceField(label="Mode", choices=suited)
        self.settings: Settings | None = None
        # What the other settings deal of each card, which a blank in the deck editor stands for.
        self._usual_copies: dict[str, int] = {}

    def clean_position(self) -> Json | None:
        text = self.cleaned_data["position"].lstrip("\ufeff")
        try:
            found = read_json(text, "position") if text else None
        except Unreadable as problem:
            raise forms.ValidationError(str(problem)) from None
        # A report from `stationmaster check`, or a save, has its position under that key.
        return found.get("position", found) if isinstance(found, dict) else found

    def clean(self) -> None:
        if self.errors:
            return
        found, size, rules = self.cleaned_data, self.cleaned_data["size"], self.rules
        chosen = {key: found[key] for key in rules.settings}
        self._usual_copies = usual = read_settings(chosen, size, rules).copies()
        deck = {key: found[f"deck_{key}"] for key in usual if found[f"deck_{key}"] not in (None, usual[key])}
        self.settings = read_settings(chosen | {"deck": deck}, size, rules)
        if found["position"] is not None:
            if found["listed"]:
                self.add_error(
                    "position", "A game from a set position is private. Take it off the list of open tables."
                )
                return
            try:
                save = Save("", ("",) * size, self.settings, (), found["position"])
                check_playable(save, save.start())
            except (Unreadable, LobbyError) as problem:
                self.add_error("position", str(problem))

    def table_options(self) -> dict[str, Any]:
        found = self.cleaned_data
        chosen = {"seed": found["seed"], "seed_known": True} if found["seed"] else {}
        return {key: found[key] for key in (*_TABLE_OPTIONS, "pace", "position")} | chosen

    def types(self) -> list[tuple[str, str, str]]:
        return [(key, kind.name, kind.summary) for key, kind in GAME_TYPES.items()]

    def deck_is_thinned(self) -> bool:
        """Whether the deal will take out the cards that its districts can't use."""
        return bool(self.settings and self.settings.value("dealtOpening"))

    def has_levels(self) -> bool:
        return GAME_TYPES[self.data["game_type"]].levelled

    def setting_fields(self) -> list[BoundField]:
        return [self[key] for key in self.rules.settings if key not in _HEADLINE]

    def table_fields(self) -> list[BoundField]:
        return [self[key] for key in _TABLE_OPTIONS if key != "listed" or self.data["size"] != "1"]

    def settings_have_errors(self) -> bool:
        return any(field.errors for field in self.setting_fields())

    def table_needs_showing(self) -> bool:
        """Whether a folded part of the table's options is wrong, or would make it public unseen."""
        fields = [*self.table_fields(), self["webhook"]]
        return any(field.errors or (field.name == "listed" and field.value() == "on") for field in fields)

    def deck_groups(self) -> Iterator[tuple[str, list[dict[str, object]]]]:
        for group, title in GROUPS.items():
            yield title, [self._deck_field(key) for key, card in self.rules.cards.items() if card.group == group]

    def _deck_field(self, card: str) -> dict[str, object]:
        name = f"deck_{card}"
        return {
            "name": name,
            "label": self.rules.names[card],
            "copies": self.data.get(name, ""),
            "usual": str(self._usual_copies.get(card, 0)) if self._usual_copies else "",
            "most": str(self.rules.most_copies(card)),
            "errors": self.errors.get(name, ""),
        }

    def deck_has_errors(self) -> bool:
        return any(key.startswith("deck_") for key in self.errors)
