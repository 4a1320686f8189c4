import pytest

from stationmaster.engine.explain.forecast import dangers_of
from stationmaster.engine.moves import Move
from stationmaster.engine.rules.local_operations import CHOICES
from stationmaster.engine.view import seat_view
from tests.boards import board, card, code_of, district, spur, train

DRAW, SWITCH, AGENT = CHOICES["draw"], CHOICES["switch"], CHOICES["freightAgent"]
END_DRAW, END_SWITCH, FROM_DECK = Move("draw.end"), Move("switch.end"), Move("draw.deck")
STOCK = Move("freightAgent.stock", car="coach")


def warned(table, *moves):
    return [code_of(danger) for danger in dangers_of(seat_view(table.game, table.game.player), moves)]


def stuck(id):
    return train(id, "tank:empty", "engine", "tank:empty", at=(0, 0))


def full_office(**more):
    return board(trains=[stuck("7"), stuck("9"), train("10", mainline=0)], **more)


def answer(question, allow):
    return Move(f"mainline.{question}", allow=allow)


def test_an_extra_that_takes_the_track_of_an_arriving_train_is_announced():
    table = board(hand=["extra20"], trains=[stuck("7"), train("10", mainline=0)]).choose("draw").play_card("extra20")
    assert warned(table, END_DRAW) == []
    table.pass_turn()
    at_depot = Move("newTrain.startExtra", direction="east", seat=0)
    assert warned(table, at_depot._replace(seat=-1)) == []
    assert warned(table, at_depot) == ["COLLISION"]
    table.make(at_depot)
    while table.game.asking == "cars":
        car = Move("newTrain.placeCar", car=table.legal()[0]["car"])
        assert warned(table, car) == []
        table.make(car)
    assert table.game.revenue == [-5]


@pytest.mark.parametrize(
    ("moves", "codes"),
    [
        ([DRAW, END_DRAW], ["COLLISION"]),
        ([AGENT, STOCK], ["COLLISION"]),
        ([DRAW, FROM_DECK], ["COLLISION", "LAST_CHANCE"]),
        ([DRAW, FROM_DECK, Move("card.play", "interlocking", (1, 0)), END_DRAW], ["COLLISION"]),
        ([SWITCH], []),
        ([SWITCH, Move("switch.move", train="7", route=((-1, 0),))], []),
        ([SWITCH, END_SWITCH], ["COLLISION", "NOT_MADE_UP", "NOT_MADE_UP"]),
        ([SWITCH, Move("switch.move", train="7", route=((1, 0),)), END_SWITCH], ["NOT_MADE_UP", "OFF_THE_OFFICE"]),
    ],
)
def test_a_click_is_judged_by_where_all_of_its_moves_lead(moves, codes):
    assert warned(full_office(), *moves) == codes


def test_choosing_to_draw_is_not_questioned_while_a_card_in_hand_would_mend_things():
    table = full_office(hand=["station", "train3"])
    assert warned(table, DRAW, FROM_DECK) == []
    assert warned(table, DRAW, Move("card.play", "train3"), END_DRAW) == ["COLLISION"]
    assert warned(table, DRAW, Move("card.play", "station"), END_DRAW) == []


def test_the_last_move_of_a_turn_is_questioned_if_it_leaves_an_expedited_train_out():
    table = board(trains=[train("4", at=(0, 0))]).choose("switch")
    for x in (1, 0, 1, 0, 1):
        assert warned(table, Move("switch.move", train="4", route=((x, 0),))) == []
        table.move("4", (x, 0))
    assert warned(table, Move("switch.move", train="4", route=((0, 0),))) == []
    assert warned(table, Move("switch.move", train="4", route=((2, 0),))) == ["EXPEDITE_FAULT", "LAST_CHANCE"]


def test_declining_red_flags_or_a_yard_office_is_announced():
    table = full_office(hand=["redFlags"])
    assert warned(table, DRAW, END_DRAW) == ["COLLISION", "RED_FLAGS"]
    table.pass_turn()
    assert [warned(table, answer("redFlags", allow)) for allow in (True, False)] == [[], ["COLLISION"]]
    yard = [
        card("turnoutRight", (-2, 0), "sw"),
        card("curveRight", (-2, -1), "ne"),
        card("straight", (-1, -1), enhancements=["yardOffice"]),
    ]
    table = full_office(cards=yard)
    assert warned(table, DRAW, END_DRAW) == []
    table.pass_turn()
    assert [warned(table, answer("yardOffice", allow)) for allow in (True, False)] == [[], ["COLLISION"]]


def test_a_second_section_that_shuts_a_train_in_at_the_office_is_announced():
    trains = [stuck("7") | {"seat": 1}, train("10", at=(0, 0), seat=1), train("12", mainline=1)]
    mainline = ["plains", "plains", "doubleTrack"]
    table = board(2, phase="newTrain", superintendent=1, timetable={"1": "1"}, trains=trains, mainline=mainline)
    assert warned(table, Move("newTrain.placeCar", car="coach:loaded")) == []
    assert warned(table, Move("newTrain.secondSection")) == ["COLLISION"]


def needs_a_ruling(**more):
    """Train 12 has a track only if Train 8 is cleared to follow Train 10, which is a region ahead of it."""
    trains = [stuck("7"), train("8", at=(0, 0)), train("10", mainline=1, left=1), train("12", mainline=0)]
    return board(2, trains=trains, mainline=["plains", "tunnel", "plains"], **more)


def test_a_collision_that_hangs_on_a_ruling_is_announced_to_whoever_cannot_mend_it_later():
    table = needs_a_ruling()
    assert warned(table, DRAW, END_DRAW) == []
    table.pass_turn().pass_turn()
    assert [warned(table, answer("clearance", allow)) for allow in (True, False)] == [[], ["COLLISION"]]
    assert warned(needs_a_ruling(superintendent=1).pass_turn(), DRAW, END_DRAW) == ["COLLISION", "NEEDS_RULING"]


def test_a_clearance_is_questioned_when_the_follower_will_hit_the_train_ahead():
    table = board(phase="mainline", mainline=["tunnel", "plains"], trains=[train("8"), train("10", mainline=0)])
    assert [warned(table, answer("clearance", allow)) for allow in (True, False)] == [["COLLISION"], []]
    trains = [train("8"), train("10", mainline=0, left=1)]
    table = board(phase="mainline", mainline=["tunnel", "plains"], trains=trains)
    assert warned(table, answer("clearance", True)) == []


def test_only_the_player_to_act_is_warned():
    table = board(2, districts=[district(*spur()), district()], trains=[train("4", at=(2, -1))])
    assert warned(table, DRAW, END_DRAW) == ["EXPEDITE_FAULT"]
    assert dangers_of(seat_view(table.game, 1), [DRAW, END_DRAW]) == []
