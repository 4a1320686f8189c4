"""Every app's addresses."""

from django.contrib import admin
from django.urls import include, path

from .site.operations.health import healthz

admin.site.site_header = admin.site.site_title = "Station Master admin"

urlpatterns = [
    path("", include("stationmaster.site.pages.urls")),
    path("accounts/", include("accounts.urls")),
    path("", include("games.urls")),
    path("", include("replays.urls")),
    path("", include("stationmaster.site.learn.urls")),
    path("healthz", healthz),
    path("admin/", admin.site.urls),
]
handler400 = "stationmaster.server.refusals.bad_request"
handler403 = "stationmaster.server.refusals.forbidden"
