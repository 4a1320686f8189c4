import pytest

from stationmaster.bots import planner
from stationmaster.bots.planner import CarAt, TooTangled, shortest_way
from stationmaster.engine.play import after, legal_moves
from stationmaster.engine.view import seat_view
from tests.boards import board, card, siding, spur, train

OFFICE, STUB = (0, 0), (2, -1)


def way(table, car, to):
    return shortest_way(seat_view(table.game, 0), car, to)


def run(table, moves):
    """Make the moves, and count the Moves that they took."""
    table.choose("switch")
    for move in moves:
        table.make(move)
    return 6 - table.game.turn.moves_left


def test_a_car_is_pushed_into_a_stub_in_one_move():
    table = board(cards=spur(), trains=[train("9", "engine", "tank:empty", "caboose", at=OFFICE)])
    assert run(table, way(table, CarAt(OFFICE, "9", 1), STUB)) == 1
    assert table.cars(STUB) == ["tank:empty", "caboose"]


def test_it_is_that_very_car_and_not_its_twin_that_is_moved():
    table = board(cards=spur(), trains=[train("9", "engine", "tank:empty", "tank:empty", at=OFFICE)])
    assert [way(table, CarAt(OFFICE, "9", place), STUB)[-1].cars for place in (1, 2)] == [2, 1]


def test_a_standing_car_is_fetched():
    table = board(cards=spur(cars=["tank:empty"]), trains=[train("9", at=OFFICE)])
    assert run(table, way(table, CarAt((1, -1), "", 0), (-1, 0))) == 2
    assert table.cars((-1, 0)) == ["tank:empty"]


def test_a_car_already_there_needs_no_moves():
    table = board(cards=spur(cars=["tank:empty"]), trains=[train("9", at=OFFICE)])
    assert way(table, CarAt((1, -1), "", 0), (1, -1)) == []


def test_the_moves_already_used_count():
    table = board(cards=spur(cars=["tank:empty"]), trains=[train("9", at=OFFICE)]).choose("switch")
    for at in ((-1, 0), OFFICE, (-1, 0), OFFICE):
        table.move("9", at)
    assert way(table, CarAt((1, -1), "", 0), (-1, 0))
    assert way(table.move("9", (-1, 0)), CarAt((1, -1), "", 0), (-1, 0)) is None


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


def fewest_moves_by_brute_force(game, most):
    """For each car and square, the fewest Moves after which it can stand there."""
    found, seen, frontier = {}, {}, [game]
    for game in frontier:
        used = 6 - game.turn.moves_left
        for at, cars in game.district.cars.items():
            for car in cars:
                found[car, at] = min(used, found.get((car, at), used))
        for move in legal_moves(game):
            if move.type == "switch.dropCars" or (move.type == "switch.move" and used < most):
                twin = after(game, move)
                district, moved = twin.district, twin.trains["10"]
                key = moved.at, moved.row, frozenset(district.cars.items()), frozenset(district.cars_west.items())
                if seen.get(key, -1) < twin.turn.moves_left:
                    seen[key] = twin.turn.moves_left
                    frontier.append(twin)
    return found


def test_no_way_is_longer_than_brute_force_finds():
    fewest = fewest_moves_by_brute_force(tangle().choose("switch").game, 4)
    cars = {"tank:empty": CarAt(OFFICE, "10", 1), "reefer:empty": CarAt((1, -1), "", 1)}
    for name, car in cars.items():
        for to in tangle().game.district.layout.cards:
            table = tangle()
            moves = way(table, car, to)
            used = 7 if moves is None else run(table, moves)
            assert min(used, 5) == fewest.get((name, to), 5)
            assert moves is None or name in table.cars(to)


def test_it_gives_up_at_its_bound_and_does_not_claim_that_there_is_no_way(monkeypatch):
    monkeypatch.setattr(planner, "MOST_WORK", 20)
    with pytest.raises(TooTangled):
        way(tangle(), CarAt((1, -1), "", 1), (-2, -1))
