"""Loads Celery with Django."""

from importlib import import_module

from django.apps import AppConfig


class OperationsConfig(AppConfig):
    name = "stationmaster.site.operations"

    def ready(self) -> None:
        # Loaded here, and not with the package, so that the engine alone never pays for Celery.
        import_module("stationmaster.celery")
