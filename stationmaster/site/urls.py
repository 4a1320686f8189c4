from django.urls import path

from . import manual, views

urlpatterns = [
    path("", views.front, name="front"),
    path("rules/", manual.rulebook, name="rules"),
    path("rules/cards/", manual.card_reference, name="cards"),
    path("rules/credits/", manual.credits, name="credits"),
]
