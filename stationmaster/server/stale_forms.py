"""Keeps a form in an old tab from overwriting a newer change."""

from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.http import QueryDict


def _differ(field: forms.Field, old: Any, new: Any) -> bool:
    try:
        return bool(old != new and field.has_changed(field.to_python(old), new))
    except ValidationError:
        return True


def _put(data: QueryDict, name: str, widget: forms.Widget, value: Any) -> None:
    """Set a value as if the widget had sent it."""
    data.setlist(name, value if isinstance(value, list) else [value])
    if isinstance(widget, forms.MultiWidget):
        for number, part in enumerate(widget.decompress(value) or ()):
            data[f"{name}_{number}"] = part


def _now(field: forms.Field, value: Any) -> str:
    labels = {str(key): label for key, label in getattr(field, "choices", ())}
    values = value if isinstance(value, list) else [value or ""]
    text = ", ".join(str(labels.get(str(one), one)) for one in values)
    return f"“{text}”" if text else "empty"


class EditForm(forms.BaseForm):
    """A mixin for a form that edits stored values, which it is given as its initial ones.

    The page sends back what it showed. A field that the person left alone takes the stored value. One that both they
    and someone else changed is refused once, with both values. Read and save the row under one lock.
    """

    def __getitem__(self, name: str) -> forms.BoundField:
        bound = super().__getitem__(name)
        bound.field.show_hidden_initial = not (bound.field.disabled or bound.is_hidden)
        return bound

    def full_clean(self) -> None:
        clashes = self._merge() if self.is_bound else {}
        super().full_clean()
        for name, now in clashes.items():
            problem = f"This has changed since you opened the page. It is now {now}. Save again to replace that."
            self.add_error(name, ValidationError(problem, "stale"))

    def _merge(self) -> dict[str, str]:
        """Bring the sent data up to date, and return the stored value of each field that clashes."""
        edited = [bound for bound in self if bound.field.show_hidden_initial]
        # A program may not say what it saw, and is then taken at its word.
        from_page = any(bound.html_initial_name in self.data for bound in edited)
        data, clashes = self.data.copy(), {}  # type: ignore[attr-defined]
        for bound in edited:
            field, hidden = bound.field, bound.field.hidden_widget()
            stored, typed = field.prepare_value(bound.initial), bound.data
            seen = hidden.value_from_datadict(self.data, self.files, bound.html_initial_name)
            if from_page and not _differ(field, seen, typed):
                _put(data, bound.html_name, field.widget, stored)
            elif from_page and _differ(field, stored, seen) and _differ(field, stored, typed):
                clashes[bound.name] = _now(field, stored)
            _put(data, bound.html_initial_name, hidden, stored)
        self.data = data
        return clashes
