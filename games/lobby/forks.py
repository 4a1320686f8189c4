"""A private game that goes on from someone's save, with bots in the other seats."""

from threading import Lock
from time import sleep

from django.db import transaction
from django.utils import timezone

from accounts.models import User
from stationmaster.engine.moves import read_move
from stationmaster.engine.play import play
from stationmaster.engine.saves import Save
from stationmaster.screen.boards import Board
from stationmaster.server.connections import release_connection
from stationmaster.server.queueing import queue_task

from ..models import PlayedMove, Table
from ..play import write_path
from . import lobbies

# A long game is stored in parts, with a pause after each in which other writers get SQLite's one lock.
_MOVES_A_COMMIT, _PAUSE_SECONDS = 200, 0.005
_one_at_a_time = Lock()


def fork(user: User, save: Save, player: int, bot: str = "quick") -> Table:
    """All of the save's moves must replay."""
    release_connection()
    with _one_at_a_time:
        game, made, moves = save.start(), timezone.now(), []
        for revision, written in enumerate(save.moves, 1):
            move = read_move(written, save.rules)
            moves.append({"revision": revision, "player": game.player, "move": move.to_json(save.rules)})
            play(game, move)
        lobbies.check_playable(save, game)
        # Until it has seats and a status, it is a lobby that nobody can find, and that closes by itself.
        table = Table.objects.create(
            size=len(save.players),
            rules=save.rules.edition,
            rule_settings=save.settings.to_json(),
            position=save.position,
            seed=save.seed,
            seed_known=True,
            hints=True,
            revision=len(moves),
            inherited=len(moves),
        )
        for first in range(0, len(moves), _MOVES_A_COMMIT):
            part = moves[first : first + _MOVES_A_COMMIT]
            PlayedMove.objects.bulk_create([PlayedMove(table=table, step=0, made=made, **move) for move in part])
            sleep(_PAUSE_SECONDS)
    with transaction.atomic():
        for other in range(table.size):
            if other == player:
                lobbies.sit(table, user.name, user=user)
            else:
                lobbies.sit(table, lobbies.BOT_NAMES[bot], bot=bot)
        table.seats.filter(player=player).update(seen=len(moves), aids=["fork"])
        waits_on_bot = game.actor not in (player, None)
        Table.objects.filter(pk=table.pk).update(
            host=user, bot_to_act=waits_on_bot, updated=timezone.now(), **write_path.board_summary(Board(game, ()))
        )
    if waits_on_bot:
        queue_task("games.tasks.play_bot", table.key, table.revision, slow=bot == "strong")
    table.refresh_from_db()
    return table
