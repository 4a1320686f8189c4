import random

import pytest

from stationmaster.engine.choiceless import choiceless_work, forced_move
from stationmaster.engine.edition1 import EDITION_1
from stationmaster.engine.game_types import preset
from stationmaster.engine.moves import Move
from stationmaster.engine.play import after, check
from stationmaster.engine.vehicles import CARS
from stationmaster.engine.view import seat_view
from tests.support.boards import board, card, dealt, office, random_move, spur, train


def test_the_only_car_is_forced_unless_a_second_section_could_be_ordered():
    gone = {car: EDITION_1.stock[car] for car in CARS if car != "tank:empty"}
    table = board(timetable={"1": "11"}, phase="newTrain", classification=gone)
    assert forced_move(table.game) is None
    table.play("newTrain.placeCar", car="tank:empty")
    assert forced_move(table.game) == Move("newTrain.placeCar", car="tank:empty")


@pytest.mark.parametrize("hand", [[], ["redFlags"]])
def test_the_agents_only_act_is_forced_whatever_is_in_the_hand(hand):
    table = board(hand=hand, trains=[train("9", mainline=0)]).choose("freightAgent")
    assert forced_move(table.game) == Move("freightAgent.stock", car="coach")


def test_a_players_own_turn_is_never_forced():
    table = board(office="whistlePost")
    assert (len(table.legal()), forced_move(table.game)) == (1, None)
    table.choose("draw").game.turn.drawn = "straight"
    assert (len(table.legal()), forced_move(table.game)) == (1, None)


def work(*cards, in_order=False, **more):
    game = board(cards=cards, phase="cargo", **more).game
    return [act.box or act.type for act in choiceless_work(seat_view(game, 0), in_order=in_order)]


def industry(key, *cars, **more):
    return [*spur()[:2], card(key, (2, -1), cars=cars, **more)]


OUT = {"car": "boxcar:loaded", "way": "out"}
GREEN = ["boxcar:loaded"]


def test_every_worker_with_one_thing_to_do_does_it():
    cards = [*industry("freightHouse", "boxcar:empty", green=GREEN), card("forklifts", (3, -1), host=(2, -1))]
    coach = [train("7", "engine", "coach:loaded", at=(0, 0))]
    assert work(*cards, trains=coach) == ["porter.detrain", "laborer.startLoad", "men"]


def test_rival_uses_of_a_worker_are_left_and_other_work_is_done():
    cards = industry("freightHouse", "boxcar:empty", "boxcar:loaded", green=GREEN)
    assert work(*cards, trains=[train("7", "engine", "coach:loaded", at=(0, 0))]) == ["porter.detrain"]


def test_two_trains_are_rivals_for_one_load_but_not_for_two():
    trains = [train("7", "engine", "coach:empty", at=(0, 0)), train("8", "coach:empty", "engine", at=(0, 0))]
    assert work(office(green=["coach:loaded"]), office="station", trains=trains) == []
    assert work(office(green=["coach:loaded"] * 2), office="station", trains=trains) == ["porter.board"] * 2


def test_an_act_that_would_jam_the_sign_is_no_rival():
    assert work(*industry("freightHouse", "boxcar:empty", "boxcar:loaded", sign={"men": OUT})) == ["men"]


def test_in_order_a_load_under_way_comes_before_the_next():
    cards = industry("freightHouse", "boxcar:empty", "boxcar:empty", green=GREEN, sign={"at": OUT})
    assert (work(*cards), work(*cards, in_order=True)) == ([], ["at"])


def test_only_the_acting_viewer_has_work():
    game = board(2, cards=industry("freightHouse", "boxcar:loaded"), phase="cargo").game
    assert [len(choiceless_work(seat_view(game, player))) for player in (0, 1, None)] == [1, 0, 0]


@pytest.mark.parametrize("seed", range(6))
def test_the_work_is_legal_and_stays_within_the_turn(seed):
    rng, acts = random.Random(seed), 0
    table = dealt(2, seed=str(seed), settings=preset("wayFreight", "coop", 2, 2, EDITION_1).to_json())
    while not (game := table.game).result:
        then = game
        for act in choiceless_work(seat_view(game, game.player), in_order=bool(seed % 2)):
            assert (then.now, then.player, check(then, act)) == (game.now, game.player, None)
            then, acts = after(then, act), acts + 1
        table.make(random_move(game, rng))
    assert acts
