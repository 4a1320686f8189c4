"""The ASGI application: pages, and the sockets of lobbies and tables."""

import os

import django

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "stationmaster.settings")
django.setup(set_prefix=False)

from channels.routing import ProtocolTypeRouter  # noqa: E402

from games.realtime.routing import sockets  # noqa: E402
from stationmaster.server.page_handler import PageHandler  # noqa: E402

application = ProtocolTypeRouter({"http": PageHandler(), "websocket": sockets})
