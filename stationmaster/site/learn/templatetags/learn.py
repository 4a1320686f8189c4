"""Template filters and tags for times, debriefs and first-time notes."""

from datetime import UTC, datetime, timedelta

from django import template
from django.utils import timezone
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.timesince import timeuntil

from accounts.models import User
from games.models import Table

from ..models import Notebook
from ..notes import unseen

register = template.Library()


@register.filter
def time_left(moment: datetime) -> str:
    return timeuntil(max(moment, timezone.now() + timedelta(seconds=61)), timezone.now())


@register.filter
def local_time(moment: datetime) -> SafeString:
    """In UTC, for `local-time.js` to put in the visitor's own time."""
    moment = moment.astimezone(UTC)
    return format_html('<time datetime="{}" data-local>{} UTC</time>', moment.isoformat(), f"{moment:%A %H:%M}")


@register.filter
def naming(text: str, names: list[str]) -> str:
    """A line of a debrief, with its players' names put in."""
    return text.format(*names)


@register.simple_tag
def notes_of(user: User, table: Table) -> dict[str, bool]:
    notebook = Notebook.objects.filter(user=user).first() or Notebook()
    return {"wanted": notebook.wanted, "any_left": bool(unseen(table.game_settings, notebook.seen))}
