from tests.bots.playing import play_stages
from tests.support.boards import board, card, office, spur, train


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
