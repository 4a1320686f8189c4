"""The app's start-up: its receivers, and its links on other apps' pages."""

from django.apps import AppConfig

from stationmaster.server import slots


class LearnConfig(AppConfig):
    name = "stationmaster.site.learn"

    def ready(self) -> None:
        from accounts.signals import guest_merged
        from games.signals import moved

        from .merging import merge
        from .receivers import keep_progress

        guest_merged.connect(merge)
        moved.connect(keep_progress)
        slots.fill("nav", "learn/_nav.html", order=1)
        slots.fill("table alerts", "learn/_table_notes.html")
        slots.fill("table menu", "learn/_table_menu.html")
        slots.fill("after the game", "learn/_after_game.html", order=1)
