"""Clicks that come in while others are being stored wait, and are then stored together."""

import asyncio
from concurrent.futures import ThreadPoolExecutor

from ..play import write_path
from ..play.live import LiveTable
from ..play.write_path import Submission
from . import pushes
from .site_socket import in_database

# With the most moves in every click, one insert still has fewer values than SQLite allows.
_MOST_TOGETHER = 64
# Its own, so that no move waits behind a crowd of sockets loading their tables.
_THREAD = ThreadPoolExecutor(1, "clerk")

_waiting: list[tuple[Submission, asyncio.Future[LiveTable | Exception]]] = []


async def _work_through() -> None:
    while batch := _waiting[:_MOST_TOGETHER]:
        try:
            outcomes = await in_database(
                write_path.submit_together, [submission for submission, _ in batch], on=_THREAD
            )
        except Exception as error:
            outcomes = [error] * len(batch)
        del _waiting[: len(batch)]
        for (_, answer), outcome in zip(batch, outcomes, strict=True):
            if not answer.cancelled():
                answer.set_result(outcome)


async def submit(submission: Submission) -> LiveTable:
    """As `services.submit`, from the sockets' loop."""
    if not _waiting:
        pushes.run_soon(_work_through())
    answer: asyncio.Future[LiveTable | Exception] = asyncio.get_running_loop().create_future()
    _waiting.append((submission, answer))
    after = write_path.accepted(await answer)
    if after.bot_to_act:
        # Apart, since a Redis that has stopped answering holds this up.
        pushes.run_soon(asyncio.to_thread(write_path.carry_on, after))
    return after
