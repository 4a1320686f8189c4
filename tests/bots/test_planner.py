import random
from collections import deque

import pytest

from stationmaster.bots import planner
from stationmaster.bots.advice import cars_in_district, work_out
from stationmaster.bots.planner import CarAt, TooTangled, has_a_way, shortest_way
from stationmaster.bots.search.trying import position_key
from stationmaster.engine.play import after, legal_moves, play
from stationmaster.engine.view import seat_view
from tests.support.boards import board, card, siding, spur, train

OFFICE, STUB = (0, 0), (2, -1)


def way(table, car, to):
    return shortest_way(seat_view(table.game, 0), car, to)


def run(table, moves):
    """Make the moves, and count the Moves that they took."""
    table.choose("switch")
    for move in moves:
        table.make(move)
    return 6 - table.game.turn.moves_left


def test_a_car_is_pushed_into_a_stub_and_the_train_pulls_clear():
    table = board(cards=spur(), trains=[train("9", "engine", "tank:empty", "caboose", at=OFFICE)])
    assert run(table, way(table, CarAt(OFFICE, "9", 1), STUB)) == 2
    assert table.cars(STUB) == ["tank:empty", "caboose"]


def test_a_caboose_that_stays_on_is_not_set_out_with_the_car_or_by_itself():
    trains = [train("9", "engine", "tank:empty", "caboose", at=OFFICE)]
    table = board(cards=spur(), trains=trains, settings={"cabooseStaysOn": True})
    assert way(table, CarAt(OFFICE, "9", 2), STUB) is None
    assert run(table, way(table, CarAt(OFFICE, "9", 1), STUB)) == 2
    assert table.cars(STUB) == ["tank:empty"]


def test_it_is_that_very_car_and_not_its_twin_that_is_moved():
    table = board(cards=spur(), trains=[train("9", "engine", "tank:empty", "tank:empty", at=OFFICE)])
    assert [way(table, CarAt(OFFICE, "9", place), STUB)[-2].cars for place in (1, 2)] == [2, 1]


def test_a_standing_car_is_fetched():
    table = board(cards=spur(cars=["tank:empty"]), trains=[train("9", at=OFFICE)])
    assert run(table, way(table, CarAt((1, -1), "", 0), (2, 0))) == 4
    assert table.cars((2, 0)) == ["tank:empty"]


def test_a_car_already_there_needs_no_moves():
    table = board(cards=spur(cars=["tank:empty"]), trains=[train("9", at=OFFICE)])
    assert way(table, CarAt((1, -1), "", 0), (1, -1)) == []


def test_the_moves_already_used_count():
    table = board(cards=spur(cars=["tank:empty"]), trains=[train("9", at=OFFICE)]).choose("switch")
    for at in ((-1, 0), OFFICE):
        table.move("9", at)
    assert way(table, CarAt((1, -1), "", 0), (2, 0))
    assert way(table.move("9", (-1, 0)), CarAt((1, -1), "", 0), (2, 0)) is None


@pytest.mark.parametrize("to", [(1, 0), (3, 0), OFFICE, (7, 7), (0, 1)], ids=str)
def test_there_is_no_way_to_where_no_freight_car_may_stand(to):
    table = board(
        cards=[*spur(), card("hotel", (0, 1), host=OFFICE)], trains=[train("9", "engine", "tank:empty", at=OFFICE)]
    )
    assert way(table, CarAt(OFFICE, "9", 1), to) is None


@pytest.mark.parametrize(
    "car", [CarAt(OFFICE, "9", 0), CarAt(OFFICE, "9", 2), CarAt(OFFICE, "7", 1), CarAt(STUB, "", 0)]
)
def test_there_is_no_way_for_what_is_not_a_car(car):
    assert way(board(cards=spur(), trains=[train("9", "engine", "tank:empty", at=OFFICE)]), car, STUB) is None


def test_a_train_that_may_not_switch_and_a_turn_that_is_not_a_switch_give_no_way():
    circus = train("X18", "engine", "tank:empty", at=OFFICE)
    assert way(board(cards=spur(), trains=[circus]), CarAt(OFFICE, "X18", 1), STUB) is None
    table = board(cards=spur(), trains=[train("9", "engine", "tank:empty", at=OFFICE)]).choose("draw")
    assert way(table, CarAt(OFFICE, "9", 1), STUB) is None


def tangle():
    cards = [*siding(-3, cars=["boxcar:empty"] * 3), *spur(cars=["hopper:empty", "reefer:empty"])]
    return board(cards=cards, limits=(-4, 3), trains=[train("10", "caboose", "tank:empty", "engine", at=OFFICE)])


def boards_within(game, moves, allowed=lambda game: True):
    """Every board that switching can reach in so many Moves, with the fewest that it takes."""
    game = game.copy()
    game.turn.moves_left = moves
    seen, frontier = set(), deque([game])
    while frontier:
        game = frontier.popleft()
        if (key := position_key(game)) not in seen and allowed(game):
            seen.add(key)
            yield game, moves - game.turn.moves_left
            for move in legal_moves(game):
                if move.type != "switch.end":
                    (frontier.appendleft if move.cars else frontier.append)(after(game, move))


def spotted_and_free(game, car, to):
    (engine,) = game.trains.values()
    if car not in game.district.cars.get(to, ()) or engine.at == to:
        return False
    leaving_it = boards_within(game, 99, lambda then: car in then.district.cars.get(to, ()))
    return any(then.trains[engine.id].at == OFFICE for then, _ in leaving_it)


def facing_stub(*cards):
    drag = train("12", "caboose", "hopper:empty", "engine", at=OFFICE)
    return board(cards=[*spur("mineTipple"), *cards], limits=(-4, 3), trains=[drag])


def advice(table, car=(0, 0, "12", 1)):
    return work_out(seat_view(table.game, 0), "", [*car, *STUB])["title"]


def test_a_facing_stub_is_served_by_running_around_the_car():
    table = facing_stub(*siding(-3))
    run(table, way(table, CarAt(OFFICE, "12", 1), STUB))
    assert spotted_and_free(table.game, "hopper:empty", STUB)
    assert table.place("12")["at"] == [0, 0]
    table.pass_turn().choose("freightAgent").play("freightAgent.stock", at=STUB, car="hopper")
    assert table.code("laborer.startLoad", at=STUB, car="hopper") is None


def test_no_way_this_turn_is_told_from_no_way_at_all():
    assert advice(facing_stub()).startswith("With this track and these trains, there is no way")
    table = facing_stub(*siding(-3)).choose("switch")
    for at in ((-4, 0), OFFICE) * 2:
        table.make(next(move for move in legal_moves(table.game) if move.route[-1:] == (at,)))
    assert advice(table) == "There is no way to do that this turn, but there is one that takes longer."


def test_a_car_beside_which_a_train_still_stands_is_not_yet_there():
    table = board(cards=spur(), trains=[train("9", "engine", "tank:empty", at=STUB)]).choose("switch")
    (away,) = way(table.drop("9", "east"), CarAt(STUB, "", 0), STUB)
    assert away.route[-1] == OFFICE


def test_a_plan_does_not_shut_another_train_in():
    trains = [train("9", "engine", "tank:empty", at=OFFICE), train("6", at=STUB)]
    table = board(cards=spur(), trains=trains)
    run(table, way(table, CarAt(OFFICE, "9", 1), (1, -1)))
    assert table.place("6")["at"][1] == 0


def test_a_coach_is_left_at_the_office_without_moving():
    table = board(trains=[train("7", "engine", "coach:empty", at=OFFICE)])
    assert run(table, way(table, CarAt(OFFICE, "7", 1), OFFICE)) == 0


def random_yard(rng):
    cards = [*spur("mineTipple"), *rng.choice([[], siding(-3), siding(-3, enhancements=["smallYard"])])]
    row = ["engine", "hopper:empty", *rng.choice([[], ["caboose"]])]
    if rng.random() < 0.4:
        row.remove("hopper:empty")
        rng.choice([each for each in cards if each["at"][1]])["cars"] = ["hopper:empty"]
    rng.shuffle(row)
    return board(cards=cards, limits=(-4, 2), trains=[train(rng.choice(["10", "X22", "X13"]), *row, at=OFFICE)])


@pytest.mark.parametrize("seed", range(12))
def test_a_plan_is_the_shortest_that_spots_the_car_and_frees_the_train_or_there_is_none(seed):
    rng = random.Random(seed)
    table = random_yard(rng).choose("switch")
    table.game.turn.moves_left = left = rng.randint(2, 6)
    view, reached = seat_view(table.game, 0), list(boards_within(table.game, 99))
    car = next(at for at, vehicle in cars_in_district(view).items() if vehicle == "hopper:empty")
    for to in (STUB, rng.choice([at for at in view.district.layout.cards if at[1]])):
        fewest = next((used for game, used in reached if spotted_and_free(game, "hopper:empty", to)), None)
        moves = shortest_way(view, car, to)
        if fewest is None or fewest > left:
            assert moves is None
            assert has_a_way(view, car, to) == (fewest is not None)
        else:
            done = table.game.copy()
            for move in moves:
                play(done, move)
            assert spotted_and_free(done, "hopper:empty", to)
            assert left - done.turn.moves_left == fewest


def test_it_gives_up_at_its_bound_and_does_not_claim_that_there_is_no_way(monkeypatch):
    monkeypatch.setattr(planner, "MOST_WORK", 20)
    with pytest.raises(TooTangled):
        way(tangle(), CarAt((1, -1), "", 1), (-2, -1))
