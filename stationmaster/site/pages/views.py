from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from . import illustrations


def front(request: HttpRequest) -> HttpResponse:
    return render(request, "site/front.html", {"district": illustrations.showpiece()})
