from django.urls import path

from .notify import views as notify
from .views import hosting, lobby, table

urlpatterns = [
    path("play/", hosting.play_now, name="play-now"),
    path("host/", hosting.host, name="host"),
    path("host/defaults/", hosting.host_defaults, name="host-defaults"),
    path("host/odds/", hosting.host_odds, name="host-odds"),
    path("join/open/", lobby.open_tables, name="open-tables"),
    path("join/", lobby.find, name="find"),
    path("games/", hosting.my_games, name="my-games"),
    path("games/<slug:key>/", table.table, name="table"),
    path("games/<slug:key>/history/", table.whole_history, name="history"),
    path("games/<slug:key>/save/", table.download, name="download"),
    path("games/<slug:key>/par-revenue/", table.par, name="par-revenue"),
    path("games/<slug:key>/leave/", table.leave_broken, name="leave-broken"),
    path("games/<slug:key>/again/", table.play_again, name="play-again"),
    path("games/<slug:key>/channel/", notify.page, name="channel"),
    path("games/<slug:key>/seats/", lobby.seats, name="seats"),
    path("games/<slug:key>/lobby/<slug:action>/", lobby.act, name="lobby-act"),
]
