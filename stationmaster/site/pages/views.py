"""The front page."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from stationmaster.engine.ruleset import newest

from . import illustrations


def front(request: HttpRequest) -> HttpResponse:
    return render(request, "site/front.html", {"district": illustrations.front_page_district(newest())})
