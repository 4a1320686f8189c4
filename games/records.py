"""A person's games: where each stands, and what they add up to. My games and the profile both read them here."""

from typing import NamedTuple

from django.db.models import Case, Count, Exists, F, OuterRef, Prefetch, Q, QuerySet, Subquery, When

from accounts.models import User
from stationmaster.engine.ruleset import newest

from .models import Seat, Seats, Table

_LOBBY, _PLAYING = Table.Status.LOBBY, Table.Status.PLAYING


class Tally(NamedTuple):
    mode: str
    finished: int
    won: int
    best: int


def with_players(path: str = "seats") -> Prefetch:  # type: ignore[type-arg]
    return Prefetch(path, Seat.objects.select_related("user"))


def _own(user: User) -> Seats:
    return Seat.objects.all().filter(user=user, table__practice=False, shared=False, left=False)


def _finished(user: User) -> Seats:
    return _own(user).filter(table__status=Table.Status.FINISHED)


def _counted(user: User) -> Seats:
    return _finished(user).filter(table__seed_known=False, table__position__isnull=True).unassisted()


def record(user: User) -> list[Tally]:
    """By mode, the games that they played to the end by themselves, from a fresh deal."""
    games: dict[str, list[tuple[bool, int]]] = {}
    for seat in _counted(user).select_related("table").defer("table__par"):
        assert seat.table.outcome is not None
        revenue = seat.table.outcome["revenue"][seat.player]
        games.setdefault(seat.table.rule_settings.get("mode"), []).append((seat.result == "Won", revenue))
    return [
        Tally(name, len(played), sum(won for won, _ in played), max(revenue for _, revenue in played))
        for mode, name in (newest().settings["mode"].choices or {}).items()
        if (played := games.get(mode))
    ]


def uncounted(user: User) -> int:
    return _finished(user).count() - _counted(user).count()


def games_of(user: User) -> QuerySet[Seat]:
    """Their seats, with those that wait on them first."""
    on_device = Seat.objects.filter(table=OuterRef("table"), user=user, table__status=_PLAYING)
    rematch = (
        Table.objects.filter(pk=OuterRef("table__rematch"), status=_LOBBY)
        .exclude(seats__user=user)
        .alias(seated=Count("seats"))
        .filter(seated__lt=F("size"))
    )
    urgency = Case(
        When(Q(my_turn=True) | Q(my_answer=True) | Q(rematch_key__isnull=False), then=0),
        When(table__status__in=(_LOBBY, _PLAYING), then=1),
        default=2,
    )
    return (
        _own(user)
        .annotate(
            my_turn=Exists(on_device.filter(player=F("table__actor"), bot="", table__bot_to_act=False)),
            my_answer=Exists(on_device.filter(asked=True)),
            rematch_key=Subquery(rematch.values("key")),
            counted=Exists(_counted(user).filter(pk=OuterRef("pk"))),
        )
        .select_related("table__channel")
        .defer("table__par", "table__position")
        .prefetch_related(with_players("table__seats"))
        .order_by(urgency, "-table__updated")
    )


def waiting_for(table: Table) -> str:
    """What a lobby or a running game needs next."""
    seats = list(table.seats.all())
    if table.status == _LOBBY:
        return "Filling seats" if len(seats) < table.size else "Ready to start"
    if not table.finishing and all(seat.bot for seat in seats):
        return "Paused: every seat is with a bot"
    actor = next((seat for seat in seats if seat.player == table.actor), None)
    return "Waiting" if actor is None else f"Waiting for {'a bot' if actor.bot else actor.name}"
