"""Finding the game that an address names. Each finder refuses a visitor who may not watch it."""

from collections.abc import Callable

from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest
from django.shortcuts import get_object_or_404
from django.urls import reverse

from games.lobby.lobbies import BOT_NAMES
from games.models import Seat, Table
from games.play import live
from games.views.table import seat_at
from stationmaster.engine.reading import Unreadable
from stationmaster.engine.saves import Save
from stationmaster.server.processes import run_for_request

from .. import offload
from ..models import Origin, Replay
from ..participants import participant_of, public_names
from . import game_cache, links
from .viewing import Viewing

Finder = Callable[[HttpRequest, str], Viewing]


class SignInFirst(Exception):
    """Only a table's own players may watch it, and this visitor may be one."""


def of_replay(request: HttpRequest, replay: Replay, address: str) -> Viewing:
    if replay.broken:
        raise Unreadable(replay.fault)
    return Viewing(
        game_cache.get((replay.key, replay.names), replay.lazy_save, offload.visitor_id(request), replay.roster),
        replay.title,
        address,
        notes={note.move: note.text for note in replay.notes.all()},
        description=replay.description,
        origin=replay.origin,
        replay=replay,
    )


def watchable(request: HttpRequest, key: str) -> Replay:
    return get_object_or_404(Replay.objects.watchable(), key=key)


def published(request: HttpRequest, key: str) -> Viewing:
    # A crowd asks this for every frame, and finding the replay costs as much as drawing one.
    with offload.one_at_a_time():
        replay = get_object_or_404(Replay.objects.watchable().with_names().prefetch_related("notes"), key=key)
    return of_replay(request, replay, replay.get_absolute_url())


def in_link(request: HttpRequest, code: str) -> Viewing:
    asker = offload.visitor_id(request)
    replayed = game_cache.get(("link", code), lambda: run_for_request(asker, links.unpack, code), asker)
    return Viewing(replayed, "A shared game", reverse("shared-game", args=[code]), origin=Origin.UPLOAD)


def _own_table(request: HttpRequest, key: str) -> tuple[Table, Seat]:
    table = get_object_or_404(Table.objects.exclude(status=Table.Status.LOBBY).defer("par"), key=key)
    if not request.user.is_authenticated:
        raise SignInFirst
    seat = seat_at(request, table)
    if table.sealed:
        raise PermissionDenied("Others are still playing this deal, so it has no replay until they have had their day.")
    return table, seat


def own_game(request: HttpRequest, key: str) -> Viewing:
    table, seat = _own_table(request, key)
    seats = list(table.seats.select_related("user"))
    version = key, table.revision, *(other.name for other in seats)
    try:
        replayed = game_cache.get(version, table.to_save, offload.visitor_id(request), live.roster(table, seats))
    except Unreadable:
        if table.seed_is_secret:
            # The refusal might name a card in someone's hand.
            raise Unreadable("One of its moves is no longer accepted. Its table says which.") from None
        raise
    return Viewing(
        replayed,
        f"{table.type_name} game",
        reverse("game-replay", args=[key]),
        opens_at=replayed.last if table.status == Table.Status.PLAYING else 0,
        secret=table.seed_is_secret,
        # On a shared device, nothing says which of its players is looking.
        only_seat=None if any(other.shared and other.user_id == seat.user_id for other in seats) else seat.player,
        public_names=public_names(map(participant_of, seats), seat.user_id),
        table=table,
    )


def par(request: HttpRequest, key: str) -> Viewing:
    table, _ = _own_table(request, key)
    if table.seed_is_secret or not Table.objects.filter(pk=table.pk, par__has_key="moves").exists():
        raise Http404

    def load() -> Save:
        assert table.par is not None
        return Save(table.seed, (BOT_NAMES["strong"],), table.game_settings, table.par["moves"], table.position)

    replayed = game_cache.get((key, "par"), load, offload.visitor_id(request))
    return Viewing(replayed, "Par for your deal", reverse("game-par", args=[key]), origin=Origin.BOTS, table=table)
