"""Template tags for the drawings."""

from django import template
from django.utils.safestring import SafeString, mark_safe

from stationmaster.drawing import faces
from stationmaster.drawing.sprite import sprite as whole_sprite
from stationmaster.engine.ruleset import newest

register = template.Library()


@register.simple_tag
def sprite() -> SafeString:
    return mark_safe(whole_sprite())


@register.simple_tag
def face(card: str) -> SafeString:
    return mark_safe(faces.face(card, newest()))
