from typing import Any

from django.apps import AppConfig
from django.contrib.auth.signals import user_logged_out
from django.db import transaction
from django.db.models.signals import pre_delete
from django.http import HttpRequest

from accounts.signals import guest_merged, shut_out
from stationmaster.server import slots

from .realtime import pushes


def close_sockets(request: HttpRequest, user: Any, **_: Any) -> None:
    """A socket outlives the request that opened it, so signing out must end it too."""
    if user is not None:
        pushes.send(pushes.user_group(user.pk), "signed.out", session=request.session.session_key)


def close_all_sockets(user_id: int, **_: Any) -> None:
    transaction.on_commit(lambda: pushes.send(pushes.user_group(user_id), "signed.out"))


class GamesConfig(AppConfig):
    name = "games"

    def ready(self) -> None:
        from . import people
        from .lobby import rematches

        guest_merged.connect(people.transfer)
        pre_delete.connect(rematches.withdraw_offer, self.get_model("Table"))
        user_logged_out.connect(close_sockets)
        shut_out.connect(close_all_sockets)
        slots.fill("nav", "games/_nav.html")
