from django.urls import URLPattern, path

from . import sources
from .views import watching


def _viewer(address: str, name: str, source: sources.Source) -> list[URLPattern]:
    found = {"source": source}
    return [
        path(address, watching.watch, found, name=name),
        path(f"{address}frame/", watching.frame, found),
        path(f"{address}point/", watching.pointed_at, found),
        path(f"{address}fork/", watching.fork, found),
    ]


urlpatterns = [
    *_viewer("games/<slug:key>/replay/", "game-replay", sources.own_game),
    *_viewer("games/<slug:key>/par/", "game-par", sources.par),
    *_viewer("replays/<slug:key>/", "replay", sources.published),
]
