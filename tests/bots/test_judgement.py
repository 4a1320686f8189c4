import pytest

from tests.boards import SHORT_LINE, board, card, dealt, district, office, spur, train
from tests.bots.kit import act, choices, play_stages, take_turn, types


def after_drawing(table):
    """The rest of a Draw turn, with no new card to muddy the hand."""
    table.choose("draw").game.turn.drawn = "straight"
    return take_turn(table)


def test_an_upgrade_is_taken_from_a_department_and_played():
    table = board(office="whistlePost")
    table.game.departments = [("brakeman",), ("helpers", "depot"), ("airbrakes",)]
    take_turn(table)
    assert table.game.district.layout.tier == "depot"


def test_a_turnout_a_curve_and_an_industry_make_a_stub_that_the_timetabled_train_can_work():
    table = board(limits=(-1, 1), hand=["mineTipple", "curveRight", "turnoutRight"], timetable={"2": "9"})
    play_stages(after_drawing(table), 9)
    assert table.told("loaded")


def test_the_least_useful_card_is_the_one_discarded():
    table = after_drawing(board(office="whistlePost", hand=["station", "helpers", "freightHouse", "powerPlant"]))
    assert [told["card"] for told in table.told("discarded")] == ["helpers"]


def test_a_hand_of_extras_does_not_stick():
    table = after_drawing(board(hand=["extra16", "extra19", "extra22", "extra14"]))
    assert len(table.game.hands[0]) == 3


def test_the_office_is_made_ready_for_a_coming_train():
    coming = train("5", "engine", "coach:empty", "coach:empty", mainline=1, left=1)
    assert play_stages(board(day=4, trains=[coming]), 1).game.revenue == [1]


def test_a_full_red_box_is_cleared_for_a_coming_train():
    coming = train("5", "engine", "coach:loaded", "coach:loaded", mainline=1, left=1)
    table = board(day=4, cards=[office(red=["coach:loaded"])], trains=[coming])
    assert play_stages(table, 1).told("detrained")


def test_loads_at_a_freight_house_never_meet_on_the_sign():
    house = card("freightHouse", (2, -1), cars=["boxcar:loaded", "boxcar:empty"], green=["boxcar:loaded"])
    table = board(cards=[*spur()[:2], house, card("teamTrack", (3, -2), host=(2, -1))], day=5)
    play_stages(table, 12)
    assert len(table.told("loaded")) >= 2
    assert table.told("unloaded")
    assert not table.told("unjammed")


def test_a_jammed_sign_is_freed():
    sign = {"men": {"car": "boxcar:loaded", "way": "out"}, "at": {"car": "boxcar:loaded", "way": "in"}}
    table = board(cards=spur("freightHouse", sign=sign), day=4)
    assert play_stages(table, 3).told("unloaded")


def test_a_train_is_made_up_with_the_cars_that_the_industry_takes():
    table = board(cards=spur("refinery"), timetable={"1": "9"}, phase="newTrain")
    while table.game.asking == "cars":
        act(table)
    assert table.row("9") == ["engine", "tank:empty", "tank:empty", "tank:empty", "caboose"]


def test_an_extra_starts_facing_the_way_that_works_the_stub():
    table = after_drawing(board(cards=spur("refinery"), hand=["extra21"]))
    (start,) = act(table)
    assert (start.direction, start.seat) == ("west", 0)


@pytest.mark.parametrize(("ahead", "left", "allowed"), [("11", 1, False), ("7", 2, True)])
def test_a_follower_is_allowed_only_if_it_cannot_run_into_the_train_ahead(ahead, left, allowed):
    terrain = "tunnel" if left == 1 else {"card": "heavyGrade"}
    table = board(
        mainline=["plains", terrain], trains=[train(ahead, mainline=1, left=left + 1), train("9")], phase="mainline"
    )
    assert act(table)[0].allow == allowed


def test_red_flags_stop_an_arrival_short_of_a_collision():
    cards = [card("straight", (2, 0), cars=["tank:empty"])]
    table = board(cards=cards, hand=["redFlags"], trains=[train("9", mainline=1, left=1)], phase="mainline")
    act(table)
    assert table.place("9") == {"seat": 0, "waiting": True}


def test_red_flags_protect_a_train_from_its_follower():
    trains = [train("11", mainline=1, left=1), train("9", mainline=1, left=2)]
    table = board(mainline=["plains", "tunnel"], hand=["redFlags"], trains=trains)
    take_turn(table)
    assert "maneuver.redFlags" in types(table)
    assert table.game.collisions_total == 0


@pytest.mark.parametrize("fouled", [True, False])
def test_the_yard_office_is_used_only_when_the_office_cannot_be_reached(fouled):
    blockers = [train("11", at=(0, 0)), train("9", at=(0, 0))] if fouled else []
    west = [card("turnoutRight", (-2, 0), "sw"), card("curveRight", (-2, -1), "ne")]
    cards = [*west, card("straight", (-1, -1), enhancements=["yardOffice"])]
    table = board(cards=cards, trains=[*blockers, train("4", mainline=0, left=1)], phase="mainline")
    assert act(table)[0].allow == fouled


def test_wanted_cars_are_sorted_to_the_far_end_at_an_interchange():
    coming = train("11", "engine", "hopper:empty", "tank:empty", "caboose", mainline=1, left=1)
    table = board(cards=spur("mineTipple"), mainline=["plains", "interchange"], trains=[coming])
    act(table)
    assert table.row("11") == ["engine", "tank:empty", "hopper:empty", "caboose"]


@pytest.mark.parametrize(("cars", "revenue"), [(2, -1), (1, 0)])
def test_a_fine_is_kept_until_it_would_cost_something(cars, revenue):
    table = board(2, hand=["perDiemInventory"], districts=[district(), district(*spur(cars=["tank:empty"] * cars))])
    after_drawing(table)
    assert table.game.revenue[1] == revenue
    assert len(table.game.hands[0]) == 1 + revenue


def test_a_building_goes_on_the_square_that_a_rival_needs():
    table = board(2, hand=["cityBlocks"], districts=[district(), district(*spur()[:2])])
    assert after_drawing(table).card_at((2, -1), seat=1)["card"] == "cityBlocks"


@pytest.mark.parametrize("bot", ["quick", "strong"])
@pytest.mark.parametrize(("mode", "car"), [("coop", "reefer:empty"), ("competitive", None)])
def test_a_partner_is_sent_its_cars_and_a_rival_is_not(bot, mode, car):
    districts = [district(), district(*spur("packingSheds"))]
    table = board(2, settings={"mode": mode}, districts=districts, timetable={"1": "11"}, phase="newTrain")
    placed = choices(table, bot)[0].move.car
    assert placed == car if car else placed != "reefer:empty"


def test_strong_spends_the_last_turn_on_revenue():
    coming = train("5", "engine", "coach:empty", "coach:empty", mainline=1, left=1)
    table = board(day=5, stage=12, trains=[coming])
    assert play_stages(table, 1, "strong").game.revenue == [1]


@pytest.mark.parametrize(("settings", "least"), [({}, 10), (SHORT_LINE, 26)])
def test_quick_earns_its_keep(settings, least):
    games = [play_stages(dealt(seed=f"keep{seed}", settings=settings), 60).game for seed in range(25)]
    assert sum(game.revenue[0] for game in games) / len(games) >= least


def made_up(table, id):
    while table.game.asking == "cars":
        act(table)
    return table.row(id)


def test_a_train_that_no_industry_can_use_spares_the_cars_that_one_needs():
    row = made_up(board(cards=spur("freightHouse"), timetable={"1": "10"}, phase="newTrain"), "10")
    assert not [car for car in row if car.startswith("boxcar")]


def test_the_one_wanted_car_goes_at_the_end_that_comes_off_first():
    row = made_up(board(cards=spur("refinery"), timetable={"1": "3"}, phase="newTrain"), "3")
    assert row[-1] == "tank:empty"


def test_track_is_laid_behind_an_industry_for_its_finished_cars():
    table = after_drawing(board(cards=spur("mineTipple"), limits=(-3, 4), hand=["straight"]))
    assert table.card_at((3, -1))["card"] == "straight"
