"""Connects the app's receivers and page fragments."""

from django.apps import AppConfig
from django.contrib.auth.signals import user_logged_in

from stationmaster.server import slots


class AccountsConfig(AppConfig):
    name = "accounts"

    def ready(self) -> None:
        from .sessions import renew

        user_logged_in.connect(renew)
        slots.fill("account bar", "accounts/_account_bar.html")
