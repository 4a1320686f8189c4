import json
import re
import unicodedata
from typing import Any

from django import forms
from django.core.exceptions import ValidationError

from accounts.names import tidied
from stationmaster.engine.game_types import CUSTOM, GAME_TYPES
from stationmaster.engine.reading import Unreadable
from stationmaster.engine.ruleset import newest
from stationmaster.engine.saves import Save, read_save
from stationmaster.engine.vehicles import MAX_PLAYERS
from stationmaster.server.sizes import UPLOAD_BYTES

from ..models import DESCRIPTION_LENGTH, TITLE_LENGTH, Audience, Outcome
from .checking import NOTE_LENGTH, check_seed, note_on

TOO_LARGE = f"That is over the limit of {UPLOAD_BYTES // 2**20} MB for an upload."

_AUDIENCES = {
    Audience.PUBLIC: "Anyone: list it in the gallery",
    Audience.LINK: "Only those who have the link",
    Audience.NOBODY: "Nobody: it is withdrawn",
}


# Control characters, and those that reverse the direction of whatever follows them.
_DISRUPTIVE = re.compile("[\x01-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


def visible(typed: str) -> str:
    """The text, or nothing if none of it would be seen."""
    seen = any(unicodedata.category(letter)[0] in "LNPS" for letter in tidied(typed))
    return _DISRUPTIVE.sub("", typed).strip() if seen else ""


class Line(forms.CharField):
    def to_python(self, value: Any) -> str:
        return visible(" ".join((super().to_python(value) or "").split()))


class Paragraphs(forms.CharField):
    widget = forms.Textarea(attrs={"rows": 4})

    def to_python(self, value: Any) -> str:
        # A browser counts a new line as one letter, and sends it as two.
        return visible((super().to_python(value) or "").replace("\r\n", "\n"))


class PlainForm(forms.Form):
    def __init__(self, *arguments: Any, **named: Any) -> None:
        super().__init__(*arguments, **named)
        self.label_suffix = ""


class PublishForm(PlainForm):
    title = Line(max_length=TITLE_LENGTH, error_messages={"required": "Give it a title that people can see."})
    description = Paragraphs(max_length=DESCRIPTION_LENGTH, required=False)
    audience = forms.ChoiceField(label="Who may watch", choices=list(_AUDIENCES.items())[:2])


class ReviseForm(PublishForm):
    audience = forms.ChoiceField(label="Who may watch", choices=list(_AUDIENCES.items()))


class UploadForm(PublishForm):
    """It reads the save. Whether its moves replay is for a task to find."""

    file = forms.FileField(label="A save file", required=False, widget=forms.FileInput({"accept": ".json"}))
    pasted = forms.CharField(
        label="Or paste a save", required=False, widget=forms.Textarea({"rows": 4, "spellcheck": "false"})
    )
    # The key of a refused upload that this is another try at.
    replaces = forms.SlugField(required=False, widget=forms.HiddenInput)
    save: Save

    def wishes(self) -> list[forms.BoundField]:
        return [self[name] for name in PublishForm.base_fields]

    def _read(self, given: bytes) -> Save:
        if len(given) > UPLOAD_BYTES:
            raise Unreadable(TOO_LARGE)
        save = read_save(given)
        check_seed(save.seed)
        for number, move in enumerate(save.moves, 1):
            if isinstance(move, dict) and len(note_on(move)) > NOTE_LENGTH:
                raise Unreadable(f"The note on move {number} is over the limit of {NOTE_LENGTH:,} characters.")
        return save

    def clean(self) -> None:
        if self.has_error("file") or self.has_error("pasted"):
            return
        file, pasted = self.cleaned_data["file"], self.cleaned_data["pasted"]
        if not (file or pasted):
            raise ValidationError("Choose a file, or paste a save.")
        try:
            # The site fills the box with a save that it has refused, so a file comes first.
            self.save = self._read(file.read(UPLOAD_BYTES + 1) if file else pasted.encode())
        except Unreadable as problem:
            self.add_error("file" if file else "pasted", str(problem))

    def upload_fields(self) -> dict[str, Any]:
        wishes = {name: self.cleaned_data[name] for name in PublishForm.base_fields}
        return wishes | {
            "moves": len(self.save.moves),
            "save_text": json.dumps(self.save.to_json(), separators=(",", ":")),
        }


class NoteForm(PlainForm):
    move = forms.IntegerField(min_value=0, widget=forms.HiddenInput)
    text = Paragraphs(label="Your note", max_length=NOTE_LENGTH, required=False)

    def __init__(self, given: Any, last: int) -> None:
        super().__init__(given)
        self.last = last

    def clean_move(self) -> int:
        move: int = self.cleaned_data["move"]
        if move > self.last:
            raise ValidationError(f"This game's last move is {self.last}.")
        return move


class ReportForm(PlainForm):
    complaint = Paragraphs(label="What is wrong with it?", max_length=NOTE_LENGTH)


def _any_of(label: str, choices: Any) -> forms.ChoiceField:
    return forms.ChoiceField(label=label, required=False, choices=[("", "Any"), *choices])


def _numbers(most: int) -> list[tuple[int, int]]:
    return [(number, number) for number in range(1, most + 1)]


class GalleryForm(PlainForm):
    q = forms.CharField(label="Search", required=False, max_length=TITLE_LENGTH, widget=forms.SearchInput)
    type = _any_of("Type", ((name, name) for name in (*(kind.name for kind in GAME_TYPES.values()), CUSTOM)))
    players = _any_of("Players", _numbers(MAX_PLAYERS))
    days = _any_of("Days", _numbers(max(filter(None, newest().settings["days"].span or ()))))
    outcome = _any_of("Outcome", Outcome.choices)
    sort = forms.ChoiceField(
        label="Sort by", required=False, choices={"new": "Newest", "watched": "Most watched", "revenue": "Revenue"}
    )
    page = forms.IntegerField(required=False, min_value=1, max_value=1_000_000, widget=forms.HiddenInput)
