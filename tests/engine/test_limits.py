"""Just over each limit is refused by name, and just under it works."""

import json

import pytest

from stationmaster.engine.play import check, legal_moves
from stationmaster.engine.reading import Unreadable
from stationmaster.engine.rules import routes, switching
from stationmaster.engine.saves import read_save, replay
from stationmaster.lab.check import report
from tests.support.boards import board, card, dealt, siding, train

SAVE = dealt().save.to_json()


def test_eight_megabytes():
    data = json.dumps(SAVE).encode().ljust(8 * 2**20)
    assert read_save(data).seed == "test"
    with pytest.raises(Unreadable, match="limit of 8 MB"):
        read_save(data + b" ")


def test_twenty_thousand_moves():
    # Four players each shuttle an engine for 30 Days, setting a car out on the leading end before every Move.
    trains = [train(str(7 + seat), "tank:empty", "engine", "boxcar:empty", seat=seat, at=(1, 0)) for seat in range(4)]
    save, moves = board(4, trains=trains, settings={"days": 30}).save.to_json(), []
    for stage in range(360):
        for turn in range(4):
            id = str(7 + (stage // 3 + turn) % 4)
            moves.append({"type": "localOps.choose", "option": "switch"})
            for end, x in [("east", 2), ("west", 1)] * 3:
                moves.append({"type": "switch.dropCars", "train": id, "end": end, "count": 1})
                moves.append({"type": "switch.move", "train": id, "route": [[x, 0]]})
            moves.append({"type": "switch.end"})
    assert replay(read_save(json.dumps(save | {"moves": moves[:20_000]})))[1:] == (20_000, None)
    with pytest.raises(Unreadable, match="limit of 20,000"):
        read_save(json.dumps(save | {"moves": [{}] * 20_001}))


@pytest.mark.parametrize("depth", [17, 900, 200_000])
def test_nesting(depth):
    assert read_save(json.dumps(SAVE | {"title": [[[[[[[[]]]]]]]]}))
    with pytest.raises(Unreadable, match="nested deeper than the limit"):
        read_save("[" * depth + "]" * depth)


@pytest.mark.parametrize(
    "position",
    [{"limits": (-1, 201)}, {"limits": (-(10**12), 1)}, {"cards": [card("straight", (1, -201))]}],
)
def test_squares_two_hundred_from_the_office(position):
    assert board(limits=(-200, 200), cards=[card("straight", (200, -200))]).card_at((200, -200))
    with pytest.raises(Unreadable, match="limit of 200 squares"):
        board(**position)


def test_five_hundred_cards():
    cards = [entry for x in [*range(-199, -2, 4), *range(1, 198, 4)] for entry in siding(x)]
    table = board(limits=(-200, 200), cards=cards, trains=[train("10", at=(-200, 0))]).choose("switch")
    assert (len(cards), len(table.legal("switch.move"))) == (500, 500)
    with pytest.raises(Unreadable, match="limit of 500 cards"):
        board(limits=(-200, 200), cards=cards, hand=["hotel"])


def test_sixteen_passing_sidings_are_searched_by_square_and_not_by_path():
    cards = [entry for x in range(1, 49, 3) for entry in siding(x)]
    game = board(limits=(-1, 49), cards=cards, trains=[train("10", at=(0, 0))]).choose("switch").game
    entered = []
    list(routes.open_routes(game.district.layout, (0, 0), "east", lambda at: not entered.append(at)))
    assert len(entered) < 2 * len(game.district.layout.cards)
    assert len(legal_moves(game)) == 16 * 4 + 2 + 1


def test_sixteen_sidings_with_a_car_in_each_list_every_choice_of_up_to_four_once():
    cards = [entry for x in range(1, 49, 3) for entry in siding(x, cars=["boxcar:empty" if x % 2 else "hopper:empty"])]
    game = board(limits=(-1, 49), cards=cards, trains=[train("10", at=(0, 0))]).choose("switch").game
    to_the_end = [move for move in legal_moves(game) if move.route[-1:] == ((49, 0),)]
    assert len(to_the_end) == 1 + 16 + 120 + 560 + 1820
    assert check(game, to_the_end[-1]) is None


def test_a_board_with_too_many_routes_lists_some_says_so_and_accepts_the_rest(monkeypatch):
    cards = [entry for x in range(1, 30, 3) for entry in siding(x, cars=["boxcar:empty"])]
    table = board(limits=(-1, 31), cards=cards, trains=[train("10", at=(0, 0))]).choose("switch")
    every, replayed = legal_moves(table.game), replay(table.save)
    assert "legalIsPartial" not in report(replayed)
    monkeypatch.setattr(switching, "MAX_ROUTES", 50)
    assert report(replayed)["legalIsPartial"] is True
    assert len(legal_moves(table.game)) <= 51
    assert all(check(table.game, move) is None for move in every)


def test_a_train_that_couples_nothing_is_not_searched_through_the_cars():
    cars = iter(["boxcar:empty", "boxcar:loaded", "hopper:empty", "hopper:loaded", "coach:empty"] * 8)
    cards = [entry for x in range(1, 120, 3) for entry in siding(x, cars=[next(cars)])]
    table = board(limits=(-1, 121), cards=cards, trains=[train("X16", at=(0, 0))]).choose("switch")
    assert len(list(switching.moves(table.game))) < 2 * len(cards)
