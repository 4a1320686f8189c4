from typing import Any

from django.apps import AppConfig
from django.contrib.auth.signals import user_logged_out
from django.http import HttpRequest

from . import pushes


def close_sockets(request: HttpRequest, user: Any, **_: Any) -> None:
    """A socket outlives the request that opened it, so signing out must end it too."""
    if user is not None:
        pushes.send(pushes.user_group(user.pk), "signed.out", session=request.session.session_key)


class GamesConfig(AppConfig):
    name = "games"

    def ready(self) -> None:
        user_logged_out.connect(close_sockets)
