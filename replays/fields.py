"""Form fields for text that other people will read."""

import re
import unicodedata
from typing import Any

from django import forms

from accounts.names import tidied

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
