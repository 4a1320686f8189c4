"""The addresses of the viewer, the gallery, publishing and curation."""

from django.urls import path

from .curation.views import report, reviewable, under_review
from .gallery.views import browse, preview, thumbnail
from .publishing import upload_views
from .publishing.views import edit, mine, note, publish_game, withdraw
from .viewer import downloads, finders, views
from .viewer.urls import viewer_paths

urlpatterns = [
    *viewer_paths("games/<slug:key>/replay/", "game-replay", finders.own_game),
    *viewer_paths("games/<slug:key>/par/", "game-par", finders.par),
    path("games/<slug:key>/publish/", publish_game, {"find": finders.own_game}, name="game-publish"),
    path("replays/", browse, name="replays"),
    path("replays/mine/", mine, name="my-replays"),
    path("replays/upload/", upload_views.upload, name="replay-upload"),
    path("replays/upload/<slug:key>/", upload_views.progress, name="upload"),
    *viewer_paths("replays/shared/<slug:key>/", "shared-game", finders.in_link),
    path("replays/<slug:key>/save/", downloads.published_save, name="replay-save"),
    *viewer_paths("replays/<slug:key>/", "replay", finders.published),
    path("replays/<slug:key>/embed/", views.embed, {"find": finders.published}, name="replay-embed"),
    path("replays/<slug:key>/thumbnail.svg", thumbnail, {"find": finders.watchable}, name="replay-thumbnail"),
    path("replays/<slug:key>/preview.png", preview, name="replay-preview"),
    path("replays/<slug:key>/edit/", edit, name="replay-edit"),
    path("replays/<slug:key>/withdraw/", withdraw, name="replay-withdraw"),
    path("replays/<slug:key>/note/", note, name="replay-note"),
    path("replays/<slug:key>/report/", report, name="replay-report"),
    *viewer_paths("replays/<slug:key>/review/", "replay-review", under_review),
    path("replays/<slug:key>/review/thumbnail.svg", thumbnail, {"find": reviewable}, name="review-thumbnail"),
]
