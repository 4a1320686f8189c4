"""Revenue = the start + the history's payments = the result's columns, in every view of a replay."""

import re
from collections import Counter
from random import Random

import pytest

from stationmaster.engine.explain.outcome import SOURCES
from tests.support.boards import board, spur, train
from tests.support.replays import frame, offline_frames, published

pytestmark = pytest.mark.usefixtures("gallery")

PAYMENTS = {
    "passengers": r"{} (?:boarded|detrained) .*, for (\d+) Revenue",
    "freight": r"{} finished .*, for (\d+) Revenue",
    "runs": r"ended its run .*(?:Every player|{}) earned (\d+) Revenue",
    "collisions": r"Collision!.* {} lost (\d+) Revenue",
    "expedite": r"is expedited .* {} lost (\d+) Revenue",
    "fines": r" on {}, who lost (\d+) Revenue",
}


def eventful_game(players, rng):
    """A train is about to hit cars, another to end its run, and the first player's empties are open to a fine."""
    start = [rng.randint(-9, 40) for _ in range(players)]
    blocked = {"at": (-1, 0), "card": "straight", "cars": ["boxcar:empty"]}
    table = board(
        players,
        seed=str(rng.random()),
        settings={"days": 1, "trainPerTransit": rng.randint(1, 5), "maxCollisionsPerDay": 0, "maxCollisionsTotal": 0},
        stage=5,
        revenue=start,
        cards=[blocked, *spur(cars=["hopper:empty"] * 2)],
        hands=[[]] + [["perDiemInventory"]] * (players - 1),
        trains=[train("10", mainline=0, left=1), train("12", mainline=players, left=1)],
    ).pass_turn()
    if players > 1:
        table.choose("draw").play_card("perDiemInventory", seat=0)
    return start, table.play_randomly(rng.random())


def payments(histories, name):
    lines = dict(line for history in histories for line in re.findall(r'<li id="(\w+)"[^>]*>([^<]*)', history))
    paid = Counter()
    for source, pattern in PAYMENTS.items():
        for amount in re.findall(pattern.format(name), "\n".join(lines.values())):
            paid[SOURCES[source]] += int(amount) * (-1 if "lost" in pattern else 1)
    return paid


def columns(result, name):
    headings = re.findall(r'<th scope="col">(.*?)</th>', result)[1:]
    cells = re.findall(r"<td>(?:<b>)?(.*?)<", re.search(rf'<th scope="row">{name}.*?</tr>', result)[0])
    return Counter(dict(zip(headings, map(int, cells), strict=True)))


@pytest.mark.parametrize("players", [1, 2, 3, 4])
def test_revenue_adds_up_in_every_view(client, players):
    start, table = eventful_game(players, Random(players))
    replay, last = published(save=table.save), len(table.moves)
    save, address = replay.to_save(), replay.get_absolute_url()
    views = [lambda move, seat=seat: frame(client, address, move=move, seat=seat) for seat in ("", *range(players))]
    for view in (*views, offline_frames(client.get(f"{address}export/").text)):
        frames = [view(last * part // 4) for part in range(1, 5)]
        for player, name in enumerate(save.players):
            paid = payments([panels["history"] for panels in frames], name)
            paid[SOURCES["start"]] = start[player]
            shown = columns(frames[-1]["result"], name)
            assert shown.pop("Revenue") == paid.total() == table.game.revenue[player]
            assert shown == paid
            if player == 0:
                assert all(paid[SOURCES[source]] for source in ["runs", "collisions"] + ["fines"] * (players > 1))
