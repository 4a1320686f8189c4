import pytest

from tests.support.boards import board, district, train


def shift(players=1, **position):
    """The table after one Supervisor Shift."""
    return board(players, phase="cargo", **position)


def last_shift(revenue, **settings):
    return shift(len(revenue), stage=12, revenue=revenue, settings={"days": 1} | settings)


def test_a_stage_has_five_phases_in_order():
    phases = [details["phase"] for details in board().pass_stages().told("phase")]
    assert phases == ["localOps", "newTrain", "mainline", "cargo", "shift", "localOps"]


@pytest.mark.parametrize("stage", range(1, 13))
def test_the_fedora_passes_left_by_seat_after_every_third_stage(stage):
    table = shift(3, stage=stage, seating=[1, 2, 0])
    assert table.position["superintendent"] == (1 if stage in (3, 6, 9, 12) else 0)


@pytest.mark.parametrize("mode", ["coop", "competitive"])
@pytest.mark.parametrize(("today", "total", "ends"), [(2, 4, False), (3, 3, True), (0, 5, True)])
def test_reaching_a_collision_cap_loses_the_game_for_everyone(mode, today, total, ends):
    table = shift(2, stage=3, collisions={"today": today, "total": total}, settings={"mode": mode})
    assert table.game.result == (("collisions", ()) if ends else None)
    if ends:
        assert [table.position[key] for key in ("stage", "phase", "superintendent")] == [3, "cargo", 0]


def test_a_cap_waits_for_the_end_of_the_stage():
    assert board(2, collisions={"today": 3}).pass_turn().game.result is None


def test_caps_that_are_off_and_caps_in_solitaire_end_nothing():
    off = {"maxCollisionsPerDay": 0, "maxCollisionsTotal": 0}
    assert shift(2, collisions={"today": 9}, settings=off).game.result is None
    assert shift(collisions={"today": 9}).game.result is None


def test_collisions_outrank_the_last_day():
    table = shift(2, stage=12, revenue=[9, 9], collisions={"today": 3}, settings={"days": 1})
    assert table.game.result.why == "collisions"


@pytest.mark.parametrize(
    ("revenue", "settings", "result"),
    [
        ([3], {}, ("days", (0,))),
        ([2], {}, ("floor", ())),
        ([7, -2], {}, ("floor", ())),
        ([7, -1], {"mode": "coop"}, ("days", (0, 1))),
        ([1, 5], {}, ("days", (1,))),
        ([4, 1, 4], {}, ("days", (0, 2))),
        ([-4, -9], {"minCombinedRevenue": 0}, ("days", (0,))),
    ],
)
def test_who_wins_after_the_last_day(revenue, settings, result):
    assert last_shift(revenue, **settings).game.result == result


def test_a_finished_game_shows_its_last_stage_with_the_fedora_passed_and_takes_no_move():
    table = last_shift([3, 3], employeeRotation=True)
    shown = [table.position[key] for key in ("day", "stage", "phase", "superintendent", "seating")]
    assert shown == [1, 12, "cargo", 1, [0, 1]]
    assert (table.game.actor, table.legal(), table.code("cargo.end")) == (None, [], "GAME_OVER")


def test_a_new_day_resets_todays_collisions():
    position = shift(2, stage=12, collisions={"today": 2, "total": 4}).position
    assert (position["day"], position["stage"], position["collisions"]) == (2, 1, {"today": 0, "total": 4})


def test_rotation_moves_players_left_with_revenue_hand_and_fedora_and_leaves_the_districts():
    table = shift(
        3,
        stage=12,
        revenue=[1, 2, 3],
        hands=[["hotel"], [], []],
        districts=[district(office="terminal"), district(), district()],
        trains=[train("10", at=(1, 0))],
        settings={"employeeRotation": True},
    )
    position = table.position
    assert (position["seating"], position["superintendent"], table.game.actor) == ([2, 0, 1], 1, 1)
    assert (position["revenue"], position["hands"][0]) == ([1, 2, 3], ["hotel"])
    assert (position["districts"][0]["office"], table.place("10")["seat"]) == ("terminal", 0)


@pytest.mark.parametrize("off", ["maxCollisionsPerDay", "maxCollisionsTotal"])
def test_either_cap_works_with_the_other_off(off):
    assert shift(2, collisions={"today": 5}, settings={off: 0}).game.result.why == "collisions"


def test_players_keep_their_seats_without_rotation():
    assert shift(2, stage=12).position["seating"] == [0, 1]
