"""Links that leave the site: invitations, embeds, previews."""

from django import template
from django.conf import settings
from django.http import HttpRequest
from django.template.context import RequestContext

register = template.Library()


def absolute_url(request: HttpRequest, path: str) -> str:
    """A path's full address. STATIONMASTER_URL comes first, since a proxy may change the scheme, name and port."""
    return settings.PUBLIC_URL + path if settings.PUBLIC_URL else request.build_absolute_uri(path)


@register.simple_tag(name="absolute_url", takes_context=True)
def _absolute_url(context: RequestContext, path: str) -> str:
    return absolute_url(context.request, path)
