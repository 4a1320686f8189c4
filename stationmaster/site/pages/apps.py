"""Puts this app's links in lower apps' pages."""

from django.apps import AppConfig

from stationmaster.server import slots


class PagesConfig(AppConfig):
    name = "stationmaster.site.pages"

    def ready(self) -> None:
        slots.fill("nav", "site/_nav.html", order=3)
        slots.fill("footer", "site/_footer.html")
        slots.fill("account links", "site/_account_links.html")
        slots.fill("table links", "site/_table_links.html")
