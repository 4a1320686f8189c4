from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.defaults import permission_denied
from django_ratelimit.exceptions import Ratelimited

from stationmaster.server.limits import TooMany

from . import plates


def front(request: HttpRequest) -> HttpResponse:
    return render(request, "site/front.html", {"district": plates.showpiece()})


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    if isinstance(exception, TooMany):
        response = render(request, "429.html", {"exception": exception}, status=429)
        response["Retry-After"] = exception.seconds
        return response
    if isinstance(exception, Ratelimited):
        return render(request, "429.html", status=429)
    return permission_denied(request, exception)
