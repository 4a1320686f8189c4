import re
from math import isclose
from xml.etree import ElementTree

import pytest

from stationmaster.drawing import charts, district, faces, rails, sprite, squares
from stationmaster.engine.cards.track import RAILS
from stationmaster.engine.edition1 import EDITION_1
from tests.support.boards import board, spur, train
from tests.support.edition2 import EDITION_2


@pytest.mark.parametrize("arc", ["sw", "ne", "se", "nw"])
def test_a_leg_leaves_level_and_crosses_the_middle_of_its_edge_at_45_degrees(arc):
    rail = RAILS[arc]
    ends = [rails.along(rail, distance) for distance in (0, rails.length(rail))]
    (_, side_y, side_slope), (edge_x, edge_y, edge_slope) = ends if rail[0] == "west" else ends[::-1]
    assert (side_y, edge_x, edge_y) == pytest.approx((75, 129.5, 150 if "south" in rail else 0))
    assert abs(side_slope) < 4
    assert isclose(edge_slope, 45 if arc in ("sw", "ne") else -45, abs_tol=2)


def test_every_picture_that_a_card_uses_is_in_the_sprite():
    drawn = {group.get("id") for group in ElementTree.fromstring(sprite.definitions())}
    pictures = "".join(faces.face(key, EDITION_2) for key in EDITION_2.names.keys() - {"office"})
    used = set(re.findall(r'href="#([\w-]+)"', pictures))
    assert len(used) > 70
    assert used <= drawn


def test_a_train_and_the_cars_beside_it_are_drawn_in_their_true_order():
    cards = spur(cars=["tank:loaded", "coach:empty"])
    cards[1]["carsWest"] = 1
    game = board(cards=cards, trains=[train("9", "boxcar:empty", "engine", "caboose", at=(1, -1))]).game
    drawn = squares.draw(squares.scenes(game, 0)[1, -1])
    placed = sorted(
        (int(x), name) for x, name in re.findall(r'translate\((\d+) \d+\)rotate[^>]*><use href="#([\w-]+)"', drawn)
    )
    assert [name for _, name in placed] == ["tank-loaded", "boxcar-empty", "engine-west", "caboose", "coach-empty"]


@pytest.mark.parametrize("backward", [False, True])
def test_a_trains_course_never_turns_back(backward):
    route = ((0, 0), (1, 0), (1, -1), (2, -1))
    points = district.course(board(cards=spur()).game.district.layout, route[::-1] if backward else route)
    assert points == sorted(points, reverse=backward)
    assert (points[0], points[-1]) == ((2, 1) if backward else (-2, -1), (0, 0))


def test_a_name_on_a_chart_stays_text():
    chart = ElementTree.fromstring(charts.revenue_chart([[0, 2, -3]], ["<a>&'\""], EDITION_1))
    assert "<a>&'\"" in [label.text for label in chart.iter("text")]
