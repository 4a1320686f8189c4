"""Template tags for the drawings."""

from django import template

from stationmaster.drawing import faces
from stationmaster.drawing.markup import Markup
from stationmaster.drawing.sprite import sprite as whole_sprite
from stationmaster.engine.ruleset import newest

register = template.Library()


@register.simple_tag
def sprite() -> Markup:
    return whole_sprite()


@register.simple_tag
def face(card: str) -> Markup:
    return faces.face(card, newest())
