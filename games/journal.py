"""Storing clicks. Those of many tables share one commit, which is most of what a move costs the database."""

from collections.abc import Sequence
from functools import cache
from typing import Any, NamedTuple

from django.db import DEFAULT_DB_ALIAS, connections, transaction
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.models import Model

from .models import PlayedMove, Table

Row = dict[str, Any]


class Change(NamedTuple):
    """A table's new fields and moves, to be stored only if it is still at `revision`."""

    table: int
    revision: int
    fields: Row
    moves: list[Row]


@cache
def _field(model: type[Model], name: str) -> Any:
    return model._meta.get_field(name)


def _values(model: type[Model], row: Row, database: BaseDatabaseWrapper) -> list[Any]:
    return [_field(model, name).get_db_prep_save(value, database) for name, value in row.items()]


def _columns(model: type[Model], row: Row, database: BaseDatabaseWrapper) -> list[str]:
    return [database.ops.quote_name(_field(model, name).column) for name in row]


def _advance(change: Change, database: BaseDatabaseWrapper) -> bool:
    """The update takes the row's lock, and finds no row if another writer got there first."""
    settings = ", ".join(f"{column} = %s" for column in _columns(Table, change.fields, database))
    with database.cursor() as cursor:
        cursor.execute(
            f"UPDATE {Table._meta.db_table} SET {settings} WHERE id = %s AND revision = %s",
            [*_values(Table, change.fields, database), change.table, change.revision],
        )
        return bool(cursor.rowcount)


def _insert(moves: list[Row], database: BaseDatabaseWrapper) -> None:
    columns = _columns(PlayedMove, moves[0], database)
    places = f"({', '.join(['%s'] * len(columns))})"
    with database.cursor() as cursor:
        cursor.execute(
            f"INSERT INTO {PlayedMove._meta.db_table} ({', '.join(columns)}) VALUES {', '.join([places] * len(moves))}",
            [value for move in moves for value in _values(PlayedMove, move, database)],
        )


def store(changes: Sequence[Change]) -> list[bool]:
    """Whether each was stored. In SQL, since building these two queries costs the ORM more than running them."""
    database, stored = connections[DEFAULT_DB_ALIAS], [False] * len(changes)
    with transaction.atomic(durable=True):
        # Every process locks tables in the same order, so that none can deadlock.
        for place, change in sorted(enumerate(changes), key=lambda pair: pair[1].table):
            stored[place] = _advance(change, database)
        if moves := [move for change, won in zip(changes, stored, strict=True) if won for move in change.moves]:
            _insert(moves, database)
    return stored
