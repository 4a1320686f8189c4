from channels.routing import URLRouter
from channels.sessions import CookieMiddleware
from django.urls import path, re_path

from .lobby_socket import LobbySocket
from .site_socket import SiteSocket
from .table_socket import TableSocket

sockets = CookieMiddleware(
    URLRouter(
        [
            path("ws/games/<slug:key>/", TableSocket.as_asgi()),
            path("ws/lobbies/<slug:key>/", LobbySocket.as_asgi()),
            re_path("", SiteSocket.as_asgi()),
        ]
    )
)
