from typing import Any

from django.urls import reverse

from ..lobby.lobbies import OPEN_TABLES
from ..models import Table
from . import pushes
from .site_socket import SiteSocket, in_database


class LobbySocket(SiteSocket):
    """It only says when to look again: the page fetches its own seats, with its own buttons."""

    async def admit(self) -> bool:
        if self.key != OPEN_TABLES and not await in_database(Table.objects.filter(key=self.key).exists):
            return False
        self.listen_to(pushes.group(self.key))
        return True

    async def welcome(self) -> None:
        await self.lobby_changed({})

    async def lobby_changed(self, message: dict[str, Any]) -> None:
        address = reverse("open-tables") if self.key == OPEN_TABLES else reverse("seats", args=[self.key])
        fetch = f'hx-get="{address}" hx-trigger="load" hx-target="#seats" hx-swap="morph"'
        await self.show(f'<div id="lobby-news" {fetch} hx-sync="#seats:queue last"></div>')
