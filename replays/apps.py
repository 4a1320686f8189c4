"""The app's start-up: its receivers, its admin pages, its links on other apps' pages, and a new site's samples."""

from collections.abc import Sequence
from typing import Any

from django.apps import AppConfig
from django.db.migrations import Migration
from django.db.models.signals import post_migrate

from stationmaster.server import slots


def set_up_new_site(app_config: AppConfig, plan: Sequence[tuple[Migration, bool]] = (), **_: Any) -> None:
    """Give a new site its Curators group and sample games. It happens once, so that what is deleted stays deleted."""
    if any(step.app_label == app_config.label and step.initial and not backwards for step, backwards in plan):
        from django.contrib.auth.management import create_permissions

        from .curation import decisions
        from .publishing import samples

        create_permissions(app_config, verbosity=0)
        decisions.make_group()
        samples.publish_samples()


class ReplaysConfig(AppConfig):
    name = "replays"

    def ready(self) -> None:
        from . import receivers  # noqa: F401
        from .curation import admin  # noqa: F401

        post_migrate.connect(set_up_new_site, sender=self)
        slots.fill("nav", "replays/_nav.html", order=2)
        slots.fill("player links", "replays/_table_menu.html")
        slots.fill("after the game", "replays/_after_game.html")
        slots.fill("par", "replays/_par_link.html")
