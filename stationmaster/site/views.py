from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from . import plates


def front(request: HttpRequest) -> HttpResponse:
    return render(request, "site/front.html", {"district": plates.showpiece()})
