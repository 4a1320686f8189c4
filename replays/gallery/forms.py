"""The gallery's search box, filters and order."""

from typing import Any

from django import forms

from stationmaster.engine.game_types import CUSTOM, GAME_TYPES, LEVELS
from stationmaster.engine.ruleset import newest
from stationmaster.engine.vehicles import MAX_PLAYERS

from ..fields import PlainForm
from ..models import TITLE_LENGTH, Outcome


def _any_of(label: str, choices: Any) -> forms.ChoiceField:
    return forms.ChoiceField(label=label, required=False, choices=[("", "Any"), *choices])


def _numbers(most: int) -> list[tuple[int, int]]:
    return [(number, number) for number in range(1, most + 1)]


class GalleryForm(PlainForm):
    q = forms.CharField(label="Search", required=False, max_length=TITLE_LENGTH, widget=forms.SearchInput)
    type = _any_of("Type", ((name, name) for name in (*(kind.name for kind in GAME_TYPES.values()), CUSTOM)))
    level = _any_of("Level", ((key, level.name) for key, level in LEVELS.items()))
    players = _any_of("Players", _numbers(MAX_PLAYERS))
    days = _any_of("Days", _numbers(max(filter(None, newest().settings["days"].span or ()))))
    outcome = _any_of("Outcome", Outcome.choices)
    sort = forms.ChoiceField(
        label="Sort by", required=False, choices={"new": "Newest", "watched": "Most watched", "revenue": "Revenue"}
    )
    page = forms.IntegerField(required=False, min_value=1, max_value=1_000_000, widget=forms.HiddenInput)
