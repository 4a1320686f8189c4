"""Another game for the same people, by the same rules."""

from typing import Any

from django.db import transaction

from accounts.models import User
from stationmaster.engine.game_types import level_of, next_level, preset, type_of
from stationmaster.engine.settings import Settings

from ..models import Table
from ..play import chat, live
from ..play.live import LiveTable
from ..play.write_path import touch
from . import lobbies


def level_up(table: LiveTable) -> Settings | None:
    """The settings of the next level, if this game was won at a lower one."""
    game = table.board.game
    settings, players = game.settings, game.players
    if not (game.result and game.result.winners and (level := next_level(level_of(settings, players)))):
        return None
    return preset(type_of(settings, players), settings.mode, players, settings.days, game.rules, level)


def play_again(table: Table, user: User, same_deal: bool, harder: bool = False) -> Table:
    """The first to ask opens the table, and chooses the deal and the level.

    Everyone who asks after them is seated at it.
    """
    now, same = live.current(table.key), Table.objects.filter(pk=table.pk)
    with transaction.atomic():
        table = same.select_for_update().get()
        if table.seed_is_secret:
            raise lobbies.LobbyError("This deal is still secret, so it can't be played again yet.")
        again, settings = table.rematch, (harder and level_up(now)) or table.game_settings
        as_asked = again is not None and (again.seed == table.seed, again.game_settings) == (same_deal, settings)
        if again and _is_waiting_for(again, user, as_asked):
            return again
        if again is None or again.status != Table.Status.LOBBY:
            again = _open(table, user, settings, same_deal)
            same.update(rematch=again)
            if now.info.has_chat:
                chat.record(now, now.info.players_of(user.pk)[0], "has opened a table for a rematch.")
        else:
            lobbies.join(again, user)
        for seat in table.seats.filter(user=user, shared=True):
            lobbies.share_device(again, user, seat.name)
        if table.size > 1 and not now.info.has_chat and again.seats.count() == table.size:
            lobbies.start(again, user)
        touch(same)
    return again


def _is_waiting_for(again: Table, user: User, as_asked: bool) -> bool:
    """Whether they are seated at it already. Someone playing alone gets a new game, once they have begun that one."""
    if not again.seats.filter(user=user).exists() or again.status not in (Table.Status.LOBBY, Table.Status.PLAYING):
        return False
    in_company = again.status == Table.Status.LOBBY or again.seats.exclude(user=user).exclude(user=None).exists()
    return in_company or (as_asked and not again.moves.filter(automatic=False).exists())


def _open(table: Table, user: User, settings: Settings, same_deal: bool) -> Table:
    options = {"position": table.position, "hints": table.hints, "spectators": table.spectators, "pace": table.pace}
    deal = {"seed": table.seed, "seed_known": True} if same_deal else {}
    again = lobbies.open_table(user, table.size, settings, **options, **deal)
    for seat in table.seats.all():
        if seat.is_bot:
            lobbies.add_bot(again, user, seat.bot)
    return again


def withdraw_offer(instance: Table, **_: Any) -> None:
    """When a rematch's lobby closes, the old table stops offering it."""
    if instance.status == Table.Status.LOBBY:
        touch(Table.objects.filter(rematch=instance))
