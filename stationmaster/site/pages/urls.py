"""The addresses of the front page, the manual and a person's data."""

from django.conf import settings
from django.urls import path
from django.views.generic import RedirectView

from . import manual, people, views

urlpatterns = [
    path("", views.front, name="front"),
    path("favicon.ico", RedirectView.as_view(url=f"{settings.STATIC_URL}icon.svg", permanent=True)),
    path("people/<person:name>/", people.profile, name="profile"),
    path("accounts/data/", people.my_data, name="my-data"),
    path("accounts/delete/", people.delete_account, name="delete-account"),
    path("rules/", manual.rulebook, name="rules"),
    path("rules/cards/", manual.card_reference, name="cards"),
    path("rules/credits/", manual.credits, name="credits"),
]
