"""The forms for publishing, uploading, editing and annotating a replay."""

import json
from contextlib import suppress
from typing import Any

from django import forms
from django.core.exceptions import ValidationError

from stationmaster.engine.reading import Unreadable
from stationmaster.engine.saves import Save, read_save
from stationmaster.server.sizes import UPLOAD_BYTES
from stationmaster.server.stale_forms import EditForm

from ..fields import Line, Paragraphs, PlainForm
from ..models import DESCRIPTION_LENGTH, TITLE_LENGTH, Audience, Replay
from ..saves import NOTE_LENGTH, check_seed, note_on

TOO_LARGE = f"That is over the limit of {UPLOAD_BYTES // 2**20} MB for an upload."

_AUDIENCES = {
    Audience.PUBLIC: "Anyone: list it in the gallery",
    Audience.LINK: "Only those who have the link",
    Audience.NOBODY: "Nobody: it is withdrawn",
}


class PublishForm(PlainForm):
    title = Line(max_length=TITLE_LENGTH, error_messages={"required": "Give it a title that people can see."})
    description = Paragraphs(max_length=DESCRIPTION_LENGTH, required=False)
    audience = forms.ChoiceField(label="Who may watch", choices=list(_AUDIENCES.items())[:2])


class ReviseForm(EditForm, PublishForm):
    audience = forms.ChoiceField(label="Who may watch", choices=list(_AUDIENCES.items()))


class UploadForm(PublishForm):
    """Reads an uploaded or pasted save. A task finds out later whether its moves replay."""

    file = forms.FileField(label="A save file", required=False, widget=forms.FileInput({"accept": ".json"}))
    pasted = forms.CharField(
        label="Or paste a save", required=False, widget=forms.Textarea({"rows": 4, "spellcheck": "false"})
    )
    # The key of a refused upload that this is another try at.
    replaces = forms.SlugField(required=False, widget=forms.HiddenInput)
    save: Save

    def details(self) -> list[forms.BoundField]:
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
        details = {name: self.cleaned_data[name] for name in PublishForm.base_fields}
        return details | {
            "moves": len(self.save.moves),
            "save_text": json.dumps(self.save.to_json(), separators=(",", ":")),
        }


class NoteForm(EditForm, PlainForm):
    move = forms.IntegerField(min_value=0, widget=forms.HiddenInput)
    text = Paragraphs(label="Your note", max_length=NOTE_LENGTH, required=False)

    def __init__(self, given: Any, replay: Replay) -> None:
        super().__init__(given)
        self.last = replay.moves
        with suppress(ValidationError):
            move = self.fields["move"].clean(given.get("move"))
            self.initial = {"text": dict(replay.notes.values_list("move", "text")).get(move, "")}

    def clean_move(self) -> int:
        move: int = self.cleaned_data["move"]
        if move > self.last:
            raise ValidationError(f"This game's last move is {self.last}.")
        return move
