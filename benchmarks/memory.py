"""The embedded server's memory, with many tables open and in play."""

import subprocess

from tests.support.hosting import hosted
from tests.support.site_process import RunningSite

from . import serving


def megabytes(site: RunningSite) -> float:
    """The web process's resident size."""
    return int(subprocess.check_output(["ps", "-o", "rss=", "-p", str(site.processes[0].pid)])) / 1024


async def readings(open_tables: int, minutes: int, rate: float) -> list[float]:
    """Megabytes when idle, once the tables are open, and after each minute of play."""
    with hosted(with_services=False) as (site,):
        found = [megabytes(site)]
        # Games of every age, each followed by a new one, so that there is as much to hold at the end as at the start.
        scripts = serving.under_way(open_tables, reached=(0, 1))
        scripts += [played._replace(made=0) for played in scripts[: 20 + 10 * minutes]]
        waiting = zip(scripts, serving.fill(site, scripts), strict=True)
        tables = [await serving.sit_down([site], *next(waiting)) for _ in range(open_tables)]
        found.append(megabytes(site))
        for _ in range(minutes):
            await serving.drive(tables, 60, rate)
            for place, table in enumerate(tables):
                if not table.clicks:
                    await table.leave()
                    tables[place] = await serving.sit_down([site], *next(waiting))
            found.append(megabytes(site))
        return found
