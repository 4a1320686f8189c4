"""Django draws each `<input>` and `<option>` through several templates, which is a quarter of a page with a form."""

from typing import Any

from django.forms.renderers import DjangoTemplates
from django.forms.utils import flatatt
from django.http import HttpRequest
from django.utils.html import format_html, format_html_join

_INPUTS = frozenset(f"django/forms/widgets/{kind}.html" for kind in ("checkbox", "hidden", "number", "text"))
_SELECT = "django/forms/widgets/select.html"


def _input(widget: dict[str, Any]) -> str:
    return format_html("<input{}>", flatatt({key: widget[key] for key in ("type", "name", "value")} | widget["attrs"]))


def _select(widget: dict[str, Any]) -> str:
    options = [(each["value"], flatatt(each["attrs"]), each["label"]) for _, (each,), _ in widget["optgroups"]]
    listed = format_html_join("", '<option value="{}"{}>{}</option>', options)
    return format_html('<select name="{}"{}>{}</select>', widget["name"], flatatt(widget["attrs"]), listed)


class QuickInputs(DjangoTemplates):
    def render(self, template_name: str, context: dict[str, Any], request: HttpRequest | None = None) -> str:
        if template_name in _INPUTS:
            return _input(context["widget"])
        if template_name == _SELECT and not any(group for group, _, _ in context["widget"]["optgroups"]):
            return _select(context["widget"])
        return super().render(template_name, context, request)
