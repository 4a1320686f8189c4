from django.urls import URLPattern, path

from .viewer import sources
from .views import browsing, owning, sharing, uploading, watching


def viewer_paths(address: str, name: str, source: sources.Source) -> list[URLPattern]:
    found = {"source": source}
    return [
        path(address, watching.watch, found, name=name),
        path(f"{address}frame/", watching.frame, found),
        path(f"{address}point/", watching.pointed_at, found),
        path(f"{address}fork/", watching.fork, found),
        path(f"{address}save/", sharing.save, found),
        path(f"{address}export/", sharing.offline_file, found),
        path(f"{address}link/", sharing.link, found, name=f"{name}-link"),
    ]


urlpatterns = [
    *viewer_paths("games/<slug:key>/replay/", "game-replay", sources.own_game),
    *viewer_paths("games/<slug:key>/par/", "game-par", sources.par),
    path("games/<slug:key>/publish/", owning.publish, {"source": sources.own_game}, name="game-publish"),
    path("replays/", browsing.browse, name="replays"),
    path("replays/mine/", owning.mine, name="my-replays"),
    path("replays/upload/", uploading.upload, name="replay-upload"),
    path("replays/upload/<slug:key>/", uploading.progress, name="upload"),
    *viewer_paths("replays/shared/<slug:key>/", "shared-game", sources.in_link),
    path("replays/<slug:key>/save/", sharing.published_save, name="replay-save"),
    *viewer_paths("replays/<slug:key>/", "replay", sources.published),
    path("replays/<slug:key>/embed/", watching.embed, {"source": sources.published}, name="replay-embed"),
    path("replays/<slug:key>/thumbnail.svg", sharing.thumbnail, name="replay-thumbnail"),
    path("replays/<slug:key>/preview.png", sharing.preview, name="replay-preview"),
    path("replays/<slug:key>/edit/", owning.edit, name="replay-edit"),
    path("replays/<slug:key>/withdraw/", owning.withdraw, name="replay-withdraw"),
    path("replays/<slug:key>/note/", owning.note, name="replay-note"),
    path("replays/<slug:key>/report/", browsing.report, name="replay-report"),
    *viewer_paths("replays/<slug:key>/review/", "replay-review", sources.under_review),
    path("replays/<slug:key>/review/thumbnail.svg", sharing.thumbnail, {"review": True}, name="review-thumbnail"),
]
