"""The benchmarks run rarely, so this keeps their scripted players in step with the site."""

import asyncio

from benchmarks import serving
from benchmarks.fault_players import stored
from benchmarks.scripts import played_by_quick
from stationmaster.engine.game_types import preset
from stationmaster.engine.ruleset import newest
from stationmaster.engine.saves import Save
from tests.support.hosting import hosted


def test_a_filled_table_is_played_to_the_end_of_its_script():
    played = played_by_quick(Save("bench", tuple("ABCD"), preset("shortLine", "competitive", 4, 2, newest())))
    played = played._replace(made=20)
    assert any(click.forced for click in played.clicks[20:])

    async def play(sites):
        async with serving.seated(sites, [played]) as tables:
            return await serving.drive(tables, 120)

    with hosted(with_services=False) as sites:
        served = asyncio.run(play(sites))
        assert len(served.milliseconds) == len(played.clicks) - 20
        assert stored(sites[0], "SELECT status FROM games_table") == [("finished",)]
        assert stored(sites[0], "SELECT COUNT(*) FROM games_playedmove") == [(len(played.save().moves),)]
