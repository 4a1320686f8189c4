"""Django draws each `<input>` through three templates, which is over a quarter of an admin's list."""

from typing import Any

from django.forms.renderers import DjangoTemplates
from django.forms.utils import flatatt
from django.http import HttpRequest
from django.utils.html import format_html

_PLAIN = frozenset(f"django/forms/widgets/{kind}.html" for kind in ("checkbox", "hidden", "number", "text"))


class QuickInputs(DjangoTemplates):
    def render(self, template_name: str, context: dict[str, Any], request: HttpRequest | None = None) -> str:
        if template_name not in _PLAIN:
            return super().render(template_name, context, request)
        widget = context["widget"]
        return format_html(
            "<input{}>", flatatt({key: widget[key] for key in ("type", "name", "value")} | widget["attrs"])
        )
