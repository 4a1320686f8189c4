from base64 import urlsafe_b64encode
from dataclasses import replace
from random import Random

import pytest

from replays.models import Replay
from replays.saves import digest
from replays.viewer import links
from stationmaster.engine import ruleset
from stationmaster.engine.edition1 import EDITION_1
from stationmaster.engine.game_types import LEVELS, level_of, preset
from stationmaster.engine.reading import Unreadable
from stationmaster.engine.settings import Setting
from tests.support import edition2
from tests.support.boards import SHORT_LINE, board, random_game, siding, spur, train
from tests.support.replays import bots_game, client_of, cut, table_of

# Links outlive releases, so this one must always open as the same game.
OLD_LINK = (
    "Ac81Q4irpsRplmnGiYbJ5uapBklGKSaJZqbJhha0dS4AAR9RRofJCOBo-md0ON7WWX_5hxprnwKYMtMzZeXwt8OP9plCSE2z2_gA0pHD8Hn0Ewz2"
    "8UWmUlCxmeKWvqRC58iUZQks4F03ccZbMw1mvqjV0WtEVIVOCsRbRZMc8X33i0xGYkr4qMvEdlMgGYoYveUbNLAJ1FYqaLYk2lh0Iw8AnGH79MI"
)


def travels(save):
    return digest(links.unpack(links.pack(save))) == digest(save)


def test_five_days_fit_in_600_characters():
    save = bots_game(days=5)
    assert len(links.pack(save)) < 600
    assert travels(save)


@pytest.mark.parametrize("level", LEVELS)
def test_a_way_freight_game_keeps_its_house_rules_and_level(level):
    settings = preset("wayFreight", "solitaire", 1, 2, EDITION_1, level)
    save = random_game(level, settings=settings.to_json()).save
    assert len(links.pack(save)) < 600
    assert travels(save)
    assert level_of(links.unpack(links.pack(save)).settings, 1) == level


def test_an_old_link_still_opens():
    save = links.unpack(OLD_LINK)
    assert (save.seed, len(save.moves), digest(save)[:16]) == ("9f3a1c77e0b2d4a65c18", 312, "cf3543881e803a87")


def test_edition_1_writes_the_same_codes_for_ever():
    with edition2.registered():
        assert links.pack(links.unpack(OLD_LINK)) == OLD_LINK
        assert links.unpack(OLD_LINK).rules is EDITION_1


def test_a_new_house_rule_travels_only_when_it_is_on(monkeypatch):
    settings = EDITION_1.settings | {"whistling": Setting("", "Whistling", "Every train whistles.")}
    later = replace(EDITION_1, settings=settings)
    monkeypatch.setitem(ruleset._EDITIONS, 1, later)
    assert links.unpack(OLD_LINK).rules is later
    assert links.pack(links.unpack(OLD_LINK)) == OLD_LINK
    off, on = (board(settings={"whistling": on}, rules=later).save for on in (False, True))
    assert [links.unpack(links.pack(save)).settings.value("whistling") for save in (off, on)] == [False, True]
    assert digest(on) != digest(off) == digest(board().save)


@pytest.mark.parametrize("seed", range(12))
def test_any_game_comes_back_move_for_move(seed):
    assert travels(random_game(seed, settings={"days": 2} | (SHORT_LINE if seed % 2 else {})).save)


@pytest.mark.parametrize("moves", [0, 1, 2])
def test_a_game_barely_begun_travels(moves):
    assert travels(cut(bots_game(), moves))


@pytest.mark.parametrize("between", [[(2, 0)], [(1, -1), (2, -1), (3, -1)]])
def test_either_of_two_routes_to_one_square_is_kept(between):
    route = [(-1, 0), (0, 0), (1, 0), *between, (3, 0), (4, 0)]
    table = board(cards=siding(1), limits=(-3, 6), trains=[train("10", at=(-2, 0))]).choose("switch")
    assert travels(table.move("10", *route).save)


def test_a_sort_travels():
    crew = train("10", "caboose", "boxcar:empty", "boxcar:empty", "engine", at=(2, -1))
    table = board(cards=spur(enhancements=["smallYard"]), trains=[crew])
    assert travels(table.choose("switch").play("switch.sortConsist", train="10", order=[2, 1, 0, 3]).save)


def test_a_flying_switch_travels():
    crew = train("10", "engine", "hopper:empty", at=(0, 0))
    table = board(cards=spur("mineTipple"), hand=["flyingSwitch"], trains=[crew]).choose("switch")
    assert travels(table.play("maneuver.flyingSwitch", train="10", count=1, route=[(1, 0), (1, -1), (2, -1)]).save)


def test_a_link_cut_short_or_altered_is_refused():
    code = links.pack(bots_game())
    altered = [code[:at] + ("A" if code[at] != "A" else "B") + code[at + 1 :] for at in range(len(code) - 1)]
    noise = [urlsafe_b64encode(Random(seed).randbytes(seed)).decode() for seed in range(100)]
    for damaged in [code[:length] for length in range(len(code))] + noise:
        with pytest.raises(Unreadable, match="cut short, altered"):
            links.unpack(damaged)
    for damaged in altered:
        # A letter may fall on padding, which changes nothing. None may give another game.
        try:
            assert digest(links.unpack(damaged)) == digest(bots_game())
        except Unreadable:
            continue


def test_there_is_a_limit_both_ways(monkeypatch):
    code = links.pack(bots_game())
    monkeypatch.setattr(links, "MAX_LENGTH", len(code) - 1)
    for attempt in (lambda: links.pack(bots_game()), lambda: links.unpack(code)):
        with pytest.raises(Unreadable, match="limit"):
            attempt()


def test_anyone_can_watch_a_shared_game_and_nothing_is_stored(client, ada):
    table = table_of(cut(bots_game(), 20), ada)
    code = client_of(ada).get(f"/games/{table.key}/replay/link/").context["code"]
    page = client.get(f"/replays/shared/{code}/").text
    assert "Move 0 of 20" in page
    assert "Unfinished" in page
    assert "Ada" not in page
    assert not Replay.objects.exists()
    assert "cut short" in client.get(f"/replays/shared/{code[:-3]}/").text


def test_a_game_for_two_has_no_link(ada, as_ada):
    assert as_ada.get(f"/games/{table_of(bots_game(2), ada).key}/replay/link/").status_code == 404
