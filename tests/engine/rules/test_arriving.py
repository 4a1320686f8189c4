import pytest

from tests.support.boards import board, card, district, office, spur, train

BOX, COACH = "boxcar:empty", "coach:empty"
STUCK = [BOX, "engine", BOX]
INTERLOCKING = card("straight", (2, 0), enhancements=["interlocking"])
AT_OFFICE, WAITING = {"seat": 0, "at": [0, 0]}, {"seat": 0, "waiting": True}


def arriving(*others, row=(), **position):
    """Train 10 comes in from the west."""
    return board(phase="mainline", trains=[*others, train("10", *row, mainline=0)], **position)


def car_at(x):
    return card("straight", (x, 0), cars=["tank:empty"])


def test_what_stands_beyond_the_office_or_on_it_is_no_hazard_and_coaches_end_up_behind():
    table = arriving(cards=[car_at(1), office(cars=[COACH])])
    assert (table.place("10"), table.row("10"), table.card_at((0, 0))["carsWest"]) == (AT_OFFICE, ["engine"], 1)


def test_coaches_keep_their_side_if_another_train_is_there():
    table = arriving(train("12", *STUCK, at=(0, 0)), cards=[office(cars=[COACH])])
    assert (table.place("10"), table.card_at((0, 0)).get("carsWest")) == (AT_OFFICE, None)


def test_it_collides_with_everything_on_the_outermost_fouled_card():
    table = arriving(train("12", at=(-2, 0)), row=["caboose", BOX, "engine"], cards=[car_at(-2), car_at(-1)])
    assert (table.position["trains"], table.cars((-2, 0)), table.cars((-1, 0))) == ([], [], ["tank:empty"])
    assert table.position["classification"] == {BOX: 1, "tank:empty": 1}
    assert (table.position["revenue"], table.position["collisions"]) == ([-5], {"today": 1, "total": 1})


def test_a_train_on_the_limits_card_is_a_hazard_and_the_districts_player_is_at_fault():
    table = board(2, phase="mainline", trains=[train("9", mainline=2), train("10", seat=1, at=(3, 0))])
    assert (table.position["trains"], table.position["revenue"]) == ([], [0, -5])


def test_at_a_full_office_it_hits_the_train_that_came_last_and_leaves_the_coaches():
    table = arriving(train("12", *STUCK, at=(0, 0)), train("8", *STUCK, at=(0, 0)), cards=[office(cars=[COACH])])
    assert (list(table.game.trains), table.cars((0, 0))) == (["12"], [COACH])


def test_switching_onto_the_office_counts_as_coming_to_it():
    trains = [train("12", *STUCK, at=(0, 0)), train("8", *STUCK, at=(0, 0)), train("10", mainline=0)]
    table = board(trains=trains).choose("switch").move("12", (1, 0)).move("12", (0, 0)).pass_turn()
    assert list(table.game.trains) == ["8"]


def test_an_interlocking_holds_it_at_the_limits_until_a_track_is_free():
    table = arriving(train("12", at=(0, 0)), office="whistlePost", cards=[INTERLOCKING])
    assert (table.place("10"), table.held("10")) == (WAITING, ["NO_FREE_TRACK"])
    assert table.pass_stages().place("10") == AT_OFFICE


def test_an_interlocking_sees_trains_but_not_cars():
    table = arriving(train("12", at=(-2, 0)), cards=[INTERLOCKING, car_at(-2), car_at(-1)])
    assert (table.place("10"), table.held("10")) == (WAITING, ["TRACK_FOULED"])
    assert arriving(train("12", at=(-1, 0)), cards=[INTERLOCKING, car_at(-2)]).place("10") is None


def test_a_waiting_train_is_in_nobodys_way_and_may_be_overtaken():
    trains = [train("12", seat=0, waiting=True), train("X21", seat=0, waiting=True)]
    table = arriving(*trains, office="whistlePost", cards=[INTERLOCKING])
    assert [table.place(id) for id in table.game.trains] == [WAITING, WAITING, AT_OFFICE]
    assert table.choose("switch").move_code("10", (-1, 0), (-2, 0), (-3, 0)) is None


def test_red_flags_stop_it_for_one_stage_and_then_it_tries_everything_again():
    table = arriving(cards=[car_at(-1)], hand=["redFlags"])
    assert (table.game.asking, table.place("10")) == ("redFlags", {"mainline": 0, "left": 1})
    table.play("mainline.redFlags", allow=True)
    assert (table.place("10"), table.position["hands"], table.game.salvage) == (WAITING, [[]], ("redFlags",))
    assert table.pass_stages().position["revenue"] == [-5]


def test_red_flags_may_be_kept_and_are_not_asked_for_where_an_interlocking_serves():
    table = arriving(cards=[car_at(-1)], hand=["redFlags"]).play("mainline.redFlags", allow=False)
    assert (table.position["revenue"], table.position["hands"]) == ([-5], [["redFlags"]])
    assert arriving(train("12", at=(-1, 0)), cards=[INTERLOCKING], hand=["redFlags"]).game.asking == "option"


def test_only_the_districts_own_player_is_asked_for_red_flags():
    assert arriving(players=2, cards=[car_at(-1)], hands=[[], ["redFlags"]]).position["revenue"] == [-5, 0]


def test_a_train_loses_its_red_flags_on_leaving_the_card_even_to_wait():
    trains = [train("12", *STUCK, at=(0, 0)), train("10", mainline=0)]
    table = board(trains=trains, office="whistlePost", cards=[INTERLOCKING], hand=["redFlags"])
    table.play("maneuver.redFlags", train="10").pass_turn()
    assert (table.place("10"), table.game.trains["10"].flagged) == (WAITING, False)


YARD = spur(enhancements=["yardOffice"])


def test_the_yard_office_is_offered_to_the_districts_player_before_the_office():
    table = arriving(players=2, superintendent=1, cards=YARD, row=[BOX, "engine"])
    assert (table.game.asking, table.game.actor) == ("yardOffice", 0)
    assert table.play("mainline.yardOffice", allow=True).place("10") == {"seat": 0, "at": [2, -1]}
    assert arriving(cards=YARD).play("mainline.yardOffice", allow=False).place("10") == AT_OFFICE


@pytest.mark.parametrize(
    "position",
    [
        {"cards": YARD, "row": [COACH, "engine"]},
        {"cards": [*YARD, office(cars=[COACH])]},
        {"cards": [*YARD, car_at(-1)]},
        {"cards": [*YARD[:2], YARD[2] | {"cars": [BOX]}]},
        {"cards": spur(enhancements=["yardOffice", "railroadCrossing"])},
        {"cards": YARD, "others": [train("12", at=(-3, 0))]},
        {"cards": YARD, "others": [train("12", at=(2, -1))]},
        {"cards": YARD, "others": [train("12", *STUCK, at=(0, 0))], "office": "whistlePost"},
        {"cards": YARD[1:]},
        {
            "cards": [
                *spur("refinery", sign={"men": {"car": "tank:loaded", "way": "out"}}),
                card("straight", (3, -1), enhancements=["yardOffice"]),
            ]
        },
    ],
)
def test_when_the_yard_office_is_not_offered(position):
    position = dict(position)
    assert arriving(*position.pop("others", []), **position).position["phase"] != "mainline"


def test_the_yard_office_must_be_reached_in_the_trains_own_direction():
    assert board(phase="mainline", cards=YARD, trains=[train("9", mainline=1)]).place("9") == AT_OFFICE


def test_of_several_yard_offices_the_lowest_x_and_then_y_is_taken():
    north = [card("turnoutLeft", (-1, 0), "nw"), card("curveLeft", (-1, 1), "se"), card("straight", (0, 1))]
    north += [card("straight", (1, 1)), card("straight", (2, 1), enhancements=["yardOffice"])]
    table = arriving(cards=[*north, *YARD, card("straight", (3, -1), enhancements=["yardOffice"])])
    assert table.play("mainline.yardOffice", allow=True).place("10")["at"] == [2, -1]


def test_a_waiting_train_is_offered_the_yard_office_at_every_attempt():
    early = [card("turnoutRight", (-2, 0), "sw"), card("curveRight", (-2, -1), "ne")]
    early += [card("straight", (-1, -1), enhancements=["yardOffice"]), INTERLOCKING]
    table = arriving(train("12", at=(-1, 0)), districts=[district(*early)]).play("mainline.yardOffice", allow=False)
    assert (table.place("10"), table.pass_stages().game.asking) == (WAITING, "yardOffice")
