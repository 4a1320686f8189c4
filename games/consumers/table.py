"""A seat's socket: moves come in, and the panels that changed go out."""

import json
import logging
from datetime import datetime
from typing import Any

from django.db import DatabaseError

from stationmaster.engine.moves import read_move
from stationmaster.engine.refusals import Reason, Refusal, Refused
from stationmaster.engine.view import seat_view

from .. import live, pushes, services
from ..boards import Click
from ..live import Live
from ..models import ChatLine, Seat, Table
from ..panels import frames, notices, pointing
from .base import Allowance, SiteSocket, in_database

logger = logging.getLogger(__name__)

MAX_MESSAGE = 64 * 1024
_CHAT_SHOWN = 200
_SIGNED_OUT = 4401

UNREADABLE = Reason("BAD_MOVE", "time", "The table couldn't read that message. Reload the page, and try again.")
TOO_BIG = Reason("BAD_MOVE", "time", f"That message is over the limit of {MAX_MESSAGE // 1024} KB.")
TOO_FAST = Reason("TOO_FAST", "time", "That is more than the table takes in a second. Wait a moment, and try again.")
NOT_STORED = Reason("NOT_STORED", "time", "The server couldn't store that. Check the board, and try again.")

Message = dict[str, Any]


class TableSocket(SiteSocket):
    table: Live
    player: int
    screen: frames.Screen | None = None

    async def admit(self) -> bool:
        user = self.scope["user"]
        seats = Seat.objects.filter(table__key=self.key, user_id=user.pk)
        if user.pk is None or not await in_database(seats.exists):
            return False
        # Listening starts before loading, so that no move can fall between the two.
        await self.listen_to(pushes.group(self.key))
        await self.listen_to(pushes.user_group(user.pk))
        try:
            self.table = await in_database(live.current, self.key)
        except (Table.DoesNotExist, live.Broken):
            return False
        self.player = self.table.sitting.users.index(user.pk)
        self.seen = -1
        self.company: dict[str, int] = {self.channel_name: self.player}
        self.messages, self.chatter = Allowance(400, 200), Allowance(10, 1)
        return True

    async def welcome(self) -> None:
        await self._show_everything()
        await self._tell_table("table.present", arriving=True)

    async def disconnect(self, code: int) -> None:
        if self.screen:
            await self._tell_table("table.absent")
            await self._mark_seen()

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        try:
            await self._handle(self._read(text_data or ""))
        except Refused as refused:
            await self._refuse(refused.refusal)
        except DatabaseError:
            logger.exception("A message from table %s wasn't stored", self.key)
            await self._refuse(NOT_STORED())

    def _read(self, text: str) -> Message:
        if not self.messages.take():
            raise Refused(TOO_FAST())
        if len(text) > MAX_MESSAGE:
            raise Refused(TOO_BIG())
        try:
            message = json.loads(text)
        except (ValueError, RecursionError):
            raise Refused(UNREADABLE()) from None
        if not isinstance(message, dict):
            raise Refused(UNREADABLE())
        return message

    async def _handle(self, message: Message) -> None:
        match message:
            case {"type": "moves", "revision": int(revision), "moves": list(moves)}:
                read = [read_move(move) for move in moves]
                await self._follow(await in_database(services.submit, self.key, self.player, revision, read))
            case {"type": "undo", "revision": int(revision)}:
                await self._follow(await in_database(services.undo, self.key, self.player, revision))
            case {"type": "point", "spot": str(spot), "pick": str(pick)}:
                board = self.table.board
                await self.send(
                    frames.at_once(pointing.point(seat_view(board.game, self.player), board.names, spot, pick))
                )
            case {"type": "chat", "text": text}:
                if not self.chatter.take():
                    raise Refused(TOO_FAST())
                await in_database(services.say, self.table, self.player, text)
                await self.send(frames.at_once(answer="said"))
            case {"type": "refresh"}:
                await self._show_everything()
            case {"type": "ping"}:
                # This also mends a push that was lost on the way.
                await self._follow(await in_database(live.current, self.key))
                await self._mark_seen()
                await self.send(frames.at_once(answer="pong"))
            case _:
                raise Refused(UNREADABLE())

    async def _refuse(self, refusal: Refusal) -> None:
        if refusal.reason is services.STALE:
            await self._follow(await in_database(live.current, self.key))
        await self.send(frames.at_once(notices.refusal(refusal), answer="refused"))

    async def _show_everything(self) -> None:
        self.screen = frames.Screen(self.player)
        await self.send(self.screen.everything(self.table))
        await self.table_said({})

    async def _follow(self, latest: Live) -> None:
        """Show each revision up to this one, beat by beat where the beats are known."""
        while self.screen and self.table.revision < latest.revision:
            self.table = self.table.following or latest
            await self.send(self.screen.changes(self.table))

    async def _mark_seen(self) -> None:
        if self.seen != self.table.board.played:
            self.seen = self.table.board.played
            seat = Seat.objects.filter(table_id=self.table.sitting.id, player=self.player)
            await in_database(lambda: seat.update(seen=self.seen))

    async def _tell_table(self, kind: str, **details: Any) -> None:
        message = {"type": kind, "socket": self.channel_name, "player": self.player, **details}
        await self.channel_layer.group_send(pushes.group(self.key), message)

    async def table_moved(self, message: Message) -> None:
        if not self.screen or message["revision"] <= self.table.revision:
            return
        if message["revision"] > self.table.revision + 1:
            return await self.table_changed(message)
        if self.table.following is None:
            # Another process stored it, so this one makes the same moves.
            moves = tuple(map(read_move, message["moves"]))
            click = Click(message["player"], moves, datetime.fromisoformat(message["when"]))
            live.remember(self.table.after(click), self.table)
        await self._follow(self.table.following or self.table)

    async def table_changed(self, message: Message) -> None:
        if self.screen and message["revision"] > self.table.revision:
            await self._follow(await in_database(live.current, self.key))

    async def table_said(self, message: Message) -> None:
        if self.screen and len(self.table.sitting.people) > 1:
            latest = ChatLine.objects.filter(table_id=self.table.sitting.id).order_by("-pk")[:_CHAT_SHOWN]
            await self.send(self.screen.aside(notices.chat(await in_database(list, latest), self.table.board.names)))

    async def table_present(self, message: Message) -> None:
        if self.screen:
            self.company[message["socket"]] = message["player"]
            if message["arriving"] and message["socket"] != self.channel_name:
                await self._tell_table("table.present", arriving=False)
            await self._show_company()

    async def table_absent(self, message: Message) -> None:
        if self.screen and self.company.pop(message["socket"], None) is not None:
            await self._show_company()

    async def _show_company(self) -> None:
        away = [
            self.table.board.names[player]
            for player in self.table.sitting.people
            if player not in self.company.values()
        ]
        if self.screen:
            await self.send(self.screen.aside(notices.absent(away)))

    async def signed_out(self, message: Message) -> None:
        if message["session"] == self.scope["session"].session_key:
            await self.close(_SIGNED_OUT)
