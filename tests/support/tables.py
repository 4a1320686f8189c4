"""Tables made through the site's own services."""

from datetime import timedelta

from django.utils import timezone

from accounts.models import User
from games.lobby import lobbies
from games.models import Table
from games.play import live, write_path
from games.tasks import play_bot
from stationmaster.engine.edition1 import EDITION_1
from stationmaster.engine.moves import Move
from stationmaster.engine.rules.local_operations import CHOICES
from stationmaster.engine.settings import read_settings
from tests.support.boards import plain

DRAW, DECK, END = CHOICES["draw"], Move("draw.deck"), Move("draw.end")
PASS = (DRAW, END)


def someone(name):
    return User.objects.filter(username=name).first() or User.objects.create_user(
        name, f"{name}@example.org", "secret word"
    )


def lobby(size=2, host="Ada", settings=None, rules=EDITION_1, **options):
    return lobbies.open_table(someone(host), size, read_settings(settings, size, rules), **options)


def started(*who, settings=None, board=None, **options):
    """`who` are people's names and bots' keys. Player n has seat n and no cards, and player 0 acts first."""
    size = len(who)
    position = {"seating": list(range(size)), "superintendent": 0, "hands": [[]] * size} | plain(board or {})
    table = lobby(size, who[0], settings, **{"position": position} | options)
    for other in who[1:]:
        if other in lobbies.BOT_NAMES:
            lobbies.add_bot(table, table.host, other)
        else:
            lobbies.join(table, someone(other))
    if size > 1:
        lobbies.start(table, table.host)
    table.refresh_from_db()
    return table


def shared_device(*others, **options):
    """Ada and Bo play on Ada's device, with these others."""
    table = started("Ada", "Bo", *others, **options)
    table.seats.filter(player=1).update(user=table.host, shared=True)
    live.forget_all()
    return table


def now(table):
    return live.current(table.key)


def click(table, player, *moves):
    return write_path.submit(table.key, player, now(table).revision, moves)


def let_bots_play(table):
    while now(table).bot_to_act:
        play_bot(table.key, now(table).revision)


def wait(table, **how_long):
    """As if the last move was this long ago, and the server has restarted since."""
    Table.objects.filter(pk=table.pk).update(updated=timezone.now() - timedelta(**how_long))
    live.forget_all()
