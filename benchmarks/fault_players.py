"""Scripted players for the fault run. Each behaves as the page does: it reconnects, and never resends a move."""

import asyncio
import json
import random
import re
import sqlite3
from collections.abc import Sequence
from contextlib import closing, suppress
from typing import Any

import psycopg
from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import WebSocketException

from stationmaster.engine.moves import read_move
from stationmaster.engine.play import legal_moves, play
from stationmaster.engine.reading import Json
from stationmaster.engine.saves import Save
from tests.support.site_process import RunningSite, Visitor

DATABASE_ERRORS = (sqlite3.Error, psycopg.Error)
_THINKING = (0.3, 1.2)


def stored(site: RunningSite, query: str, *values: object) -> list[Any]:
    """Rows straight from the database, to compare the screens with."""
    if url := site.environment.get("DATABASE_URL"):
        with psycopg.connect(url, connect_timeout=2) as postgres:
            return postgres.execute(query.replace("?", "%s").encode(), values).fetchall()
    with closing(sqlite3.connect(site.data / "stationmaster.sqlite3")) as sqlite:
        return sqlite.execute(query, values).fetchall()


class StoredTable:
    """A table as its stored moves replay, and every click that was sent to it or acknowledged."""

    def __init__(self, site: RunningSite, key: str, save: Save) -> None:
        self.site, self.key, self.game = site, key, save.start()
        self.revision = 0
        self.sent: dict[int, list[list[Json]]] = {}
        self.acknowledged: list[tuple[int, list[Json]]] = []
        self.reading = asyncio.Lock()

    def clicks(self, after: int = 0, *, with_forced: bool) -> dict[int, tuple[bool, list[Json]]]:
        """By revision: whether a bot made the click, and its moves."""
        query = """SELECT m.revision, m.automatic, m.forced, CAST(m.move AS TEXT) FROM games_playedmove m
            JOIN games_table t ON t.id = m.table_id WHERE t.key = ? AND m.revision > ? ORDER BY m.revision, m.step"""
        found: dict[int, tuple[bool, list[Json]]] = {}
        for revision, automatic, forced, move in stored(self.site, query, self.key, after):
            if with_forced or not forced:
                found.setdefault(revision, (automatic, []))[1].append(json.loads(move))
        return found

    async def catch_up(self) -> None:
        async with self.reading:
            clicks = await asyncio.to_thread(self.clicks, self.revision, with_forced=True)
            for revision, (_, moves) in clicks.items():
                self.revision = revision
                for move in moves:
                    play(self.game, read_move(move, self.game.rules))

    def faults(self) -> list[str]:
        clicks = self.clicks(with_forced=False)
        lost = [revision for revision, moves in self.acknowledged if clicks.get(revision) != (False, moves)]
        unsent = [r for r, (automatic, moves) in clicks.items() if not automatic and moves not in self.sent.get(r, [])]
        gaps = sorted(set(range(1, max(clicks, default=0))) - clicks.keys())
        found = {"acknowledged but lost": lost, "stored but not sent for that revision": unsent, "missing": gaps}
        return [f"{self.key}: revisions {revisions} were {what}" for what, revisions in found.items() if revisions]


class Player:
    def __init__(self, table: StoredTable, player: int, visitor: Visitor, sites: Sequence[RunningSite]) -> None:
        self.table, self.player, self.visitor, self.sites = table, player, visitor, sites
        self.chance = random.Random(f"{table.key}{player}")
        self.showing: int | None = None
        self.resting = False
        self.pending: tuple[int, list[Json]] | None = None

    async def run(self) -> None:
        while True:
            self.visitor.url = self.chance.choice(self.sites).url
            with suppress(OSError, WebSocketException, EOFError):
                url, headers = self.visitor.socket_url(self.table.key), self.visitor.cookie_header
                async with connect(url, additional_headers=headers, proxy=None, max_size=None) as socket:
                    acting = asyncio.create_task(self._act(socket))
                    try:
                        async for message in socket:
                            self._read(str(message))
                    finally:
                        acting.cancel()
            self.showing = self.pending = None
            await asyncio.sleep(self.chance.uniform(1, 2))

    def _read(self, message: str) -> None:
        if revisions := re.findall(r'<template data-revision="(\d+)"', message):
            self.showing = int(revisions[-1])
        if self.pending and 'data-answer="stored"' in message:
            self.table.acknowledged.append(self.pending)
        if re.search('data-answer="(stored|refused)"', message):
            self.pending = None

    async def _act(self, socket: ClientConnection) -> None:
        table = self.table
        while True:
            await asyncio.sleep(self.chance.uniform(*_THINKING))
            if self.resting or self.pending or self.showing is None:
                continue
            with suppress(*DATABASE_ERRORS, WebSocketException):
                if table.revision < self.showing:
                    await table.catch_up()
                if table.revision == self.showing and table.game.actor == self.player:
                    legal = legal_moves(table.game)
                    kind = self.chance.choice(sorted({move.type for move in legal}))
                    moves = [
                        self.chance.choice([move for move in legal if move.type == kind]).to_json(table.game.rules)
                    ]
                    self.pending = (table.revision + 1, moves)
                    table.sent.setdefault(table.revision + 1, []).append(moves)
                    await socket.send(json.dumps({"type": "moves", "revision": table.revision, "moves": moves}))
