"""A seat's socket: moves come in, and the panels that changed go out."""

import json
import logging
import secrets
from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime
from time import monotonic
from typing import Any

from django.conf import settings
from django.db import DatabaseError
from django.db.models import Q

from accounts.sessions import user_of
from stationmaster.engine.moves import read_move
from stationmaster.engine.refusals import Reason, Refusal, Refused
from stationmaster.engine.view import seat_view

from .. import advice, agreements, chat, handovers, live, pushes, services
from ..boards import Click
from ..live import Live
from ..models import Seat, Table
from ..panels import counsel, frames, notices, pointing
from . import clerk
from .base import Allowance, SiteSocket, TurnedAway, in_database

logger = logging.getLogger(__name__)

MAX_MESSAGE = 64 * 1024
# For one person; or at one table, before it turns away anyone who isn't signed in.
MOST_SOCKETS = 200
_SIGNED_OUT, _GONE = 4401, 4404
SESSION_CHECK_SECONDS = 300

UNREADABLE = Reason("BAD_MOVE", "time", "The table couldn't read that message. Reload the page, and try again.")
TOO_BIG = Reason("BAD_MOVE", "time", f"That message is over the limit of {MAX_MESSAGE // 1024} KB.")
TOO_FAST = Reason("TOO_FAST", "time", "That is more than the table takes in a second. Wait a moment, and try again.")
NO_SEAT = Reason("NOT_YOUR_TURN", "time", "You are watching this game, and have no seat to act from.")
NOT_STORED = Reason("NOT_STORED", "time", "The server couldn't store that. Check the board, and try again.")

Message = dict[str, Any]


class TableSocket(SiteSocket):
    """`players` are the seats of this socket's user: none for a spectator, and several on a shared device."""

    table: Live
    screen: frames.Screen | None = None
    players: Sequence[int] = ()

    async def admit(self) -> bool:
        self.session, self.name = self.scope["cookies"].get(settings.SESSION_COOKIE_NAME), secrets.token_hex(8)
        self.user_id, self.vouched = await in_database(user_of, self.session), monotonic()
        crowd = pushes.user_group(self.user_id) if self.user_id else pushes.group(self.key)
        if len(pushes.listeners.get(crowd, ())) >= MOST_SOCKETS:
            return False
        welcome = Q(spectators=True) | Q(seats__user=self.user_id) if self.user_id else Q(spectators=True)
        if not await in_database(Table.objects.filter(welcome, key=self.key).exists):
            raise TurnedAway(_GONE if self.user_id else _SIGNED_OUT)
        # Listening starts before loading, so that no move can fall between the two.
        self.listen_to(pushes.group(self.key))
        if self.user_id:
            self.listen_to(pushes.user_group(self.user_id))
        try:
            self.table = await in_database(live.current, self.key)
        except (Table.DoesNotExist, live.Broken):
            raise TurnedAway(_GONE) from None
        self.players = self.table.sitting.players_of(self.user_id)
        self.seen = -1
        self.company: dict[str, int | None] = {self.name: self.user_id}
        self.messages, self.chatter, self.thoughts = Allowance(400, 200), Allowance(10, 1), Allowance(10, 0.5)
        return True

    async def welcome(self) -> None:
        self.screen = frames.Screen(self.players)
        await self._show_everything()
        self._tell_table("table.present", arriving=True)

    async def disconnect(self, code: int) -> None:
        if self.players:
            self._tell_table("table.absent")
            await self._mark_seen()
        if self.screen and self.table.actor is None:
            live.forget(self.key)
        self.screen = None

    async def handle(self, message: Message) -> None:
        # The news of a sign-out doesn't reach other processes while Redis is away.
        if self.screen and self.user_id and monotonic() - self.vouched > SESSION_CHECK_SECONDS:
            self.vouched = monotonic()
            if message["type"] != "websocket.disconnect" and await in_database(user_of, self.session) != self.user_id:
                await self.signed_out({})
        await super().handle(message)

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        try:
            await self._handle(self._read(text_data or ""))
        except Refused as refused:
            await self._refuse(refused.refusal)
        except DatabaseError as error:
            logger.error("A message from table %s wasn't stored: %s", self.key, type(error).__name__)
            await self._refuse(NOT_STORED())

    def _read(self, text: str) -> Message:
        self._allow(self.messages)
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
        if self.screen is None:
            return
        match message:
            case {"type": "point", "spot": str(spot), "pick": str(pick)}:
                view = seat_view(self.table.board.game, self.screen.viewer)
                await self.show(frames.at_once(pointing.point(view, self.table.board.names, spot, pick)))
            case {"type": "refresh"}:
                self._allow(self.chatter)
                await self._show_everything()
            case {"type": "ping"}:
                await self._follow(live.remembered(self.key) or self.table)
                await self.show(frames.at_once(answer="pong"))
                await self._mark_seen()
            case {"type": "reveal"} if self.table.actor in self.players and self.screen.viewer is None:
                self.screen.viewer = self.table.actor
                await self._show_everything()
            case _ if not self.players:
                raise Refused(NO_SEAT())
            case _:
                await self._act(message, self.players[0] if self.screen.viewer is None else self.screen.viewer)

    async def _act(self, message: Message, player: int) -> None:
        match message:
            case {"type": "moves", "revision": int(revision), "moves": list(moves)}:
                read = [read_move(move) for move in moves]
                # If it has been pushed out of memory, this socket's copy saves a replay.
                live.remember(self.table)
                after = await clerk.submit(services.Submission(self.key, player, revision, read))
                return await self._follow(after, answer="stored")
            case {"type": "chat", "text": text}:
                self._allow(self.chatter)
                await in_database(chat.say, self.table, player, text)
                await self.show(frames.at_once(answer="said"))
                return None
            case {"type": "hint" | "plan"}:
                self._allow(self.thoughts)
                await in_database(advice.ask, self.table, player, message)
                return await self.table_advised({"key": self.key, "player": player, "revision": self.table.revision})
            case {"type": "undo", "revision": int(revision)}:
                await in_database(agreements.undo, self.key, player, revision)
            case {"type": "propose", "what": str(what)}:
                self._allow(self.chatter)
                await in_database(agreements.propose, self.key, player, what)
            case {"type": "answer", "proposal": int(proposal), "agree": bool(agree)}:
                await in_database(agreements.answer, self.key, player, proposal, agree)
            case {"type": "seat", "what": str(what)}:
                self._allow(self.chatter)
                await in_database(handovers.hand_over, self.key, player, what)
            case {"type": "order", "order": str(order), "on": bool(on)}:
                self._allow(self.chatter)
                await in_database(handovers.give_order, self.key, player, order, on)
            case _:
                raise Refused(UNREADABLE())
        return await self._catch_up()

    def _allow(self, allowance: Allowance) -> None:
        if not allowance.take():
            raise Refused(TOO_FAST())

    async def _refuse(self, refusal: Refusal) -> None:
        if refusal.reason is services.STALE:
            await self._catch_up()
        await self.show(frames.at_once(notices.refusal(refusal), answer="refused"))

    async def _show_everything(self) -> None:
        assert self.screen is not None
        await self.show(self.screen.everything(self.table))
        await self.table_said({})

    async def _catch_up(self) -> None:
        try:
            await self._follow(await in_database(live.current, self.key))
        except (Table.DoesNotExist, live.Broken):
            await self.close(_GONE)

    async def _follow(self, latest: Live, answer: str = "") -> None:
        """Show each revision up to this one, beat by beat where the beats are known."""
        while self.screen and self.table.revision < latest.revision:
            self.table = self.table.following or latest
            await self.show(self.screen.changes(self.table, answer * (self.table.revision >= latest.revision)))

    async def _mark_seen(self) -> None:
        if self.players and self.seen != self.table.board.played:
            self.seen = self.table.board.played
            seats = Seat.objects.filter(table_id=self.table.sitting.id, player__in=self.players)
            with suppress(DatabaseError):
                await in_database(lambda: seats.update(seen=self.seen))

    def _tell_table(self, kind: str, **details: Any) -> None:
        pushes.send(pushes.group(self.key), kind, socket=self.name, user=self.user_id, **details)

    def hear(self, message: Message) -> None:
        # The check for lost pushes names every open table, and nearly all are up to date.
        if not (message["type"] == "table.changed" and self.screen and message["revision"] <= self.table.revision):
            super().hear(message)

    async def table_moved(self, message: Message) -> None:
        if not self.screen or message["revision"] != self.table.revision + 1:
            return await self.table_changed(message)
        if self.table.following is None:
            # Another process stored it, so this one makes the same moves.
            moves, when = tuple(map(read_move, message["moves"])), datetime.fromisoformat(message["when"])
            live.remember(self.table.after(Click(message["player"], moves, when, message["automatic"])), self.table)
        return await self._follow(self.table.following or self.table)

    async def table_changed(self, message: Message) -> None:
        if self.screen and message["revision"] > self.table.revision:
            await self._catch_up()

    async def table_said(self, message: Message) -> None:
        if self.screen and self.players and self.table.sitting.has_chat:
            lines = await in_database(chat.latest, self.table)
            await self.show(self.screen.aside(notices.chat(lines, self.table.board.names)))

    async def table_advised(self, message: Message) -> None:
        if self.screen and (message["key"], message["player"], message["revision"]) == (
            self.key,
            self.screen.viewer,
            self.table.revision,
        ):
            view = seat_view(self.table.board.game, message["player"])
            await self.show(self.screen.aside(counsel.piece(view, self.table.board.names, message.get("advice"))))

    async def table_present(self, message: Message) -> None:
        if self.screen:
            if self.table.sitting.players_of(message["user"]):
                self.company[message["socket"]] = message["user"]
            if self.players and message["arriving"] and message["socket"] != self.name:
                self._tell_table("table.present", arriving=False)
            await self._show_company()

    async def table_absent(self, message: Message) -> None:
        if self.screen and self.company.pop(message["socket"], None) is not None:
            await self._show_company()

    async def _show_company(self) -> None:
        assert self.screen is not None
        chairs = zip(self.table.board.names, self.table.sitting.chairs, strict=True)
        away = [name for name, chair in chairs if not chair.bot and chair.user not in self.company.values()]
        await self.show(self.screen.aside(notices.absent(away)))

    async def signed_out(self, message: Message) -> None:
        """For one session, or with none named for all of the user's."""
        if message.get("session") in (None, self.session):
            self.screen = None
            await self.close(_SIGNED_OUT)
