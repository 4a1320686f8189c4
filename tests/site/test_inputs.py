import pytest
from django import forms
from django.forms.renderers import DjangoTemplates
from pytest_django.asserts import assertHTMLEqual

from stationmaster.site.inputs import QuickInputs


@pytest.mark.parametrize("widget", [forms.CheckboxInput, forms.HiddenInput, forms.NumberInput, forms.TextInput])
@pytest.mark.parametrize("value", [None, "", 0, 12000, True, False, '"><script>&'])
def test_an_input_is_as_django_draws_it(widget, value):
    attributes = {"aria-label": '"Ada" <b>', "required": True, "disabled": False, "min": 0}
    ours, djangos = (widget().render("a&b", value, attributes, by) for by in (QuickInputs(), DjangoTemplates()))
    assertHTMLEqual(ours, djangos)


@pytest.mark.parametrize("widget", [forms.Select, forms.SelectMultiple])
@pytest.mark.parametrize("value", [None, 0, '"<'])
@pytest.mark.parametrize("grouped", [False, True])
def test_a_select_is_as_django_draws_it(widget, value, grouped):
    choices = [(None, "Any"), (0, 0), ('"<', "<b>&"), *([("More", [(1, "One"), (2, "Two")])] * grouped)]
    ours, djangos = (
        widget(choices=choices).render("a&b", value, {"id": '"'}, by) for by in (QuickInputs(), DjangoTemplates())
    )
    assertHTMLEqual(ours, djangos)
