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
from stationmaster.engine.explain import forecast
from stationmaster.engine.moves import Move, read_move
from stationmaster.engine.refusals import Reason, Refusal, Refused
from stationmaster.engine.view import seat_view
from stationmaster.screen import advice as counsel
from stationmaster.screen import pointing
from stationmaster.screen.boards import Click
from stationmaster.server.limits import Allowance

from ..models import Table
from ..play import advice, agreements, chat, handovers, live, write_path
from ..play.live import LiveTable
from . import catching_up, click_queue, frames, notices, pushes
from .site_socket import TRY_AGAIN, SiteSocket, TurnedAway, in_database

logger = logging.getLogger(__name__)

MAX_MESSAGE = 64 * 1024
# For one person; or at one table, before it turns away anyone who isn't signed in.
MOST_SOCKETS = 200
_SIGNED_OUT, _GONE = 4401, 4404
# A page that is closed says so. Any other socket may have been dead, and unread, for some time.
_CLEAN_CLOSES = (1000, 1001)
SESSION_CHECK_SECONDS = 300
_VISIT_SECONDS = 600

UNREADABLE = Reason("BAD_MOVE", "time", "The table couldn't read that message. Reload the page, and try again.")
TOO_BIG = Reason("BAD_MOVE", "time", f"That message is over the limit of {MAX_MESSAGE // 1024} KB.")
TOO_FAST = Reason("TOO_FAST", "time", "That is more than the table takes in a second. Wait a moment, and try again.")
NO_SEAT = Reason("NOT_YOUR_TURN", "time", "You are watching this game, and have no seat to act from.")
WHO = Reason("NOT_YOUR_TURN", "time", "Several of you play on this device. Say who you are first.")
NOT_STORED = Reason("NOT_STORED", "time", "The server couldn't store that. Check the board, and try again.")

Message = dict[str, Any]


class TableSocket(SiteSocket):
    """`players` are the seats of this socket's user: none for a spectator, and several on a shared device."""

    table: LiveTable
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
        self.players = self.table.info.players_of(self.user_id)
        self.in_view, self.marked = False, (-1, 0.0)
        self.company: dict[str, int | None] = {self.name: self.user_id}
        self.messages, self.chatter, self.thoughts = Allowance("messages"), Allowance("chat"), Allowance("hints")
        return True

    async def welcome(self) -> None:
        self.screen = frames.Screen(self.players)
        await self._show_everything()
        self._tell_table("table.present", arriving=True)

    async def disconnect(self, code: int) -> None:
        if self.players:
            self._tell_table("table.absent")
            if code in _CLEAN_CLOSES:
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
            if self.screen:
                await self._handle(self._read(text_data or ""), self.screen)
        except Refused as refused:
            await self._refuse(refused.refusal)
        except (Table.DoesNotExist, live.Broken):
            await self.close(_GONE)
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

    async def _handle(self, message: Message, screen: frames.Screen) -> None:
        match message:
            case {"type": "point", "spot": str(spot), "pick": str(pick)}:
                view = seat_view(self.table.board.game, screen.viewer)
                await self.show(frames.at_once(pointing.point(view, self.table.board.names, spot, pick)))
            case {"type": "refresh"}:
                self._allow(self.chatter)
                await self._show_everything()
            case {"type": "ping"}:
                await self._follow(live.remembered(self.key) or self.table)
                await self._look(screen, in_view=not message.get("hidden"))
                await self.show(frames.at_once(answer="pong"))
            case _ if not self.players:
                raise Refused(NO_SEAT())
            case {"type": "read" | "noted" as what}:
                await in_database(chat.mark_read if what == "read" else chat.mark_noted, self.table, self.players)
            case {"type": "reveal"}:
                screen.viewer = self._sender(message, self.table.actor)
                await self._show_everything()
            case {"type": "moves", "revision": int(revision), "moves": list(moves)}:
                click = write_path.Submission(self.key, self._sender({}, screen.viewer), revision, self._moves(moves))
                if not (message.get("warn") and await self._warned(click)):
                    await self._submit(click)
            case {"type": "chat", "text": text}:
                self._allow(self.chatter)
                await in_database(chat.say, self.table, self._sender(message, screen.viewer), text)
                await self.show(frames.at_once(answer="said"))
            case {"type": "hint" | "plan"}:
                self._allow(self.thoughts)
                player = self._sender({}, screen.viewer)
                await in_database(advice.ask, self.table, player, message)
                await self._catch_up()
                await self.table_advised({"key": self.key, "player": player, "revision": self.table.revision})
            case _:
                await self._amend(message, self._sender(message, screen.viewer))
                await self._catch_up(answer="stored")

    def _moves(self, written: list[object]) -> tuple[Move, ...]:
        return tuple(read_move(move, self.table.board.game.rules) for move in written)

    def _sender(self, message: Message, otherwise: int | None) -> int:
        """On a shared device, a message may say which of its players it is from."""
        named = [player for player in self.players if str(player) == str(message.get("player", otherwise))]
        if not named:
            raise Refused(WHO())
        return named[0]

    async def _warned(self, click: write_path.Submission) -> bool:
        """Ask first, if the player's own view shows that the click will cost them."""
        if not self.table.has_board_of(click.revision) or len(click.moves) > write_path.MOVES_A_CLICK:
            return False
        dangers = forecast.dangers_of(self.table.board.view(click.player), click.moves)
        if dangers:
            await self.show(frames.at_once(notices.warning(dangers, _ends_turn(click.moves)), answer="warned"))
        return bool(dangers)

    async def _submit(self, click: write_path.Submission) -> None:
        # If it has been pushed out of memory, this socket's copy saves a replay.
        live.remember(self.table)
        try:
            after = await click_queue.submit(click)
        except Refused as refused:
            if refused.refusal.reason is not write_path.STALE:
                raise
            # It may have lost a race only to something that left the board as it was.
            tried = self.table
            await self._catch_up()
            if self.table is tried or not self.table.has_board_of(click.revision):
                raise
            return await self._submit(click)
        return await self._follow(after, answer="stored")

    async def _amend(self, message: Message, player: int) -> None:
        if message.get("type") != "undo":
            self._allow(self.chatter)
        match message:
            case {"type": "undo", "revision": int(revision)}:
                await in_database(agreements.undo, self.key, player, revision)
            case {"type": "propose", "what": str(what)}:
                await in_database(agreements.propose, self.key, player, what)
            case {"type": "answer", "proposal": int(proposal), "agree": bool(agree)}:
                await in_database(agreements.answer, self.key, player, proposal, agree)
            case {"type": "seat", "what": str(what)}:
                await in_database(handovers.hand_over, self.key, player, what)
            case {"type": "order", "order": str(order), "on": bool(on)}:
                await in_database(handovers.give_order, self.key, player, order, on)
            case _:
                raise Refused(UNREADABLE())

    def _allow(self, allowance: Allowance) -> None:
        if not allowance.take():
            raise Refused(TOO_FAST())

    async def _refuse(self, refusal: Refusal) -> None:
        if refusal.reason is write_path.STALE:
            await self._catch_up()
        await self.show(frames.at_once(notices.refusal(refusal), answer="refused"))

    async def _show_everything(self) -> None:
        assert self.screen is not None
        await self.show(self.screen.everything(self.table))
        await self.table_said({})

    async def _catch_up(self, answer: str = "") -> None:
        try:
            await self._follow(await in_database(live.current, self.key), answer)
        except (Table.DoesNotExist, live.Broken):
            await self.close(_GONE)

    async def _follow(self, latest: LiveTable, answer: str = "") -> None:
        """Show each revision up to this one, beat by beat where the beats are known."""
        before = self.table
        while self.screen and self.table.revision < latest.revision:
            self.table = self.table.following or latest
            await self.show(self.screen.changes(self.table, answer * (self.table.revision >= latest.revision)))
        if self.screen and self.table.info.players_of(self.user_id) != self.players:
            # This person has gained a seat, or lost one. A new socket starts from their seats as they are.
            self.screen = None
            await self.close(TRY_AGAIN)
        elif self.screen and self.table.info is not before.info:
            await self._show_company()
            if self.table.board.names != before.board.names:
                await self.table_said({})

    async def _look(self, screen: frames.Screen, in_view: bool) -> None:
        """A page says when it comes into view and goes out of it. What it is sent in between has been seen."""
        if self.players and in_view and not self.in_view:
            if lines := await in_database(catching_up.missed, self.table, screen.device):
                await self.show(frames.at_once(notices.missed(lines)))
            self.in_view, self.marked = True, (-1, 0.0)
        await self._mark_seen()
        self.in_view = in_view

    async def _mark_seen(self) -> None:
        now = self.table.revision, monotonic() // _VISIT_SECONDS
        if self.screen and self.players and self.in_view and self.marked != now:
            self.marked = now
            with suppress(DatabaseError):
                await in_database(catching_up.mark_seen, self.table, self.screen.device)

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
            moves, when = self._moves(message["moves"]), datetime.fromisoformat(message["when"])
            live.remember(self.table.after(Click(message["player"], moves, when, message["automatic"])), self.table)
        return await self._follow(self.table.following or self.table)

    async def table_changed(self, message: Message) -> None:
        if self.screen and message["revision"] > self.table.revision:
            await self._catch_up()

    async def table_said(self, message: Message) -> None:
        if self.screen and self.players:
            lines, seen = await in_database(chat.with_last_read, self.table, self.players)
            await self.show(self.screen.aside(*notices.chat(lines, self.table.board.names, self.players, seen)))

    async def table_advised(self, message: Message) -> None:
        mine = self.screen and (message["key"], message["player"]) == (self.key, self.screen.viewer)
        if self.screen and mine and self.table.has_board_of(message["revision"]):
            view = seat_view(self.table.board.game, message["player"])
            await self.show(frames.at_once(counsel.piece(view, self.table.board.names, message.get("advice"))))
            self.screen.advised = True

    async def table_present(self, message: Message) -> None:
        if self.screen:
            if self.table.info.players_of(message["user"]):
                self.company[message["socket"]] = message["user"]
            if self.players and message["arriving"] and message["socket"] != self.name:
                self._tell_table("table.present", arriving=False)
            await self._show_company()

    async def table_absent(self, message: Message) -> None:
        if self.screen and self.company.pop(message["socket"], None) is not None:
            await self._show_company()

    async def _show_company(self) -> None:
        assert self.screen is not None
        info, names, here = self.table.info, self.table.board.names, self.company.values()
        away = [names[player] for player in sorted(info.playing) if info.seats[player].user not in here]
        await self.show(self.screen.aside(notices.absent(away)))

    async def signed_out(self, message: Message) -> None:
        """For one session, or with none named for all of the user's."""
        if message.get("session") in (None, self.session):
            self.screen = None
            await self.close(_SIGNED_OUT)


def _ends_turn(moves: Sequence[Move]) -> bool:
    return moves[-1].type.endswith(".end") or moves[-1].type.startswith("freightAgent.")
