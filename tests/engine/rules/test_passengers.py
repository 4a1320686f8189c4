import pytest

from tests.support.boards import board, card, district, office, train

EMPTY, LOADED = "coach:empty", "coach:loaded"
# Work for a Laborer, which keeps the Cargo turn open whatever the Porters can do.
OTHER_WORK = card("refinery", (1, 1), sign={"men": {"car": "tank:loaded", "way": "out"}})


def platform(*row, id="8", green=(), red=(), tier="station", others=(), **position):
    cards = [office(green=green, red=red), OTHER_WORK]
    return board(phase="cargo", office=tier, cards=cards, trains=[train(id, *row, at=(0, 0)), *others], **position)


def test_boarding_replaces_the_westernmost_empty_coach_with_a_marked_load():
    table = platform(EMPTY, "engine", EMPTY, green=[LOADED], settings={"passengerPerCoach": 3})
    table.play("porter.board", train="8")
    assert (table.row("8"), table.position["revenue"]) == (["coach:loaded@0", "engine", EMPTY], [3])
    assert (table.position["classification"], table.card_at((0, 0)).get("green")) == ({EMPTY: 1}, None)


def test_detraining_passes_over_coaches_loaded_here_and_the_load_keeps_its_mark():
    table = platform("coach:loaded@0", "coach:loaded@1", LOADED, "engine", players=2).play("porter.detrain", train="8")
    assert (table.row("8"), table.card_at((0, 0))["red"]) == (
        ["coach:loaded@0", EMPTY, LOADED, "engine"],
        ["coach:loaded@1"],
    )
    assert (table.position["revenue"], table.game.yard[EMPTY]) == ([1, 0], 7)


def test_the_empty_that_replaces_a_load_can_be_boarded_at_once():
    table = platform(LOADED, "engine", green=[LOADED]).play("porter.detrain", train="8").play("porter.board", train="8")
    assert table.position["revenue"] == [2]


@pytest.mark.parametrize(("tier", "porters"), [("depot", 1), ("station", 2), ("terminal", 3)])
def test_each_porter_does_one_act_a_stage(tier, porters):
    table = platform(*[LOADED] * 4, "engine", tier=tier, green=[LOADED])
    for _ in range(porters):
        table.play("porter.detrain", train="8")
    assert table.code("porter.board", train="8") == "NO_WORKER_LEFT"


def test_what_stops_boarding():
    assert platform(EMPTY, "engine").code("porter.board", train="8") == "NO_PASSENGERS"
    assert platform(LOADED, "engine", green=[LOADED]).code("porter.board", train="8") == "NO_EMPTY_COACH"
    table = platform(green=[LOADED], others=[train("7", "engine", EMPTY, at=(1, 0))])
    assert table.code("porter.board", train="7") == table.code("porter.board", train="1") == "NO_TRAIN_AT_OFFICE"


def test_what_stops_detraining():
    def code(*row, **position):
        return platform(*row, "engine", **position).code("porter.detrain", train="8")

    assert code(EMPTY) == "NO_LOADED_COACH"
    assert code("coach:loaded@0") == "LOADED_IN_THIS_DISTRICT"
    assert code(LOADED, red=[LOADED] * 2) == "INBOUND_BOX_FULL"
    assert code(LOADED, classification={EMPTY: 8}) == "NO_EMPTY_COACH_IN_YARD"


def test_train_rules_that_bind_porters():
    assert platform(LOADED, "engine", id="2").code("porter.detrain", train="2") == "NOT_A_TERMINAL"
    assert platform(LOADED, "engine", id="2", tier="terminal").code("porter.detrain", train="2") is None
    assert platform(LOADED, "engine", id="X19").code("porter.detrain", train="X19") == "NO_PASSENGER_WORK"


def test_a_mark_stays_with_the_district_and_not_with_the_player():
    trains = [train("8", "coach:loaded@0", "engine", seat=1, at=(0, 0))]
    table = board(2, phase="cargo", seating=[1, 0], districts=[district(), district()], trains=trains)
    assert table.play("porter.detrain", train="8").position["revenue"] == [1, 0]


def test_porters_do_not_work_a_train_at_another_office():
    table = platform(players=2, others=[train("7", "engine", LOADED, seat=1, at=(0, 0))])
    assert table.code("porter.detrain", train="7") == "NO_TRAIN_AT_OFFICE"
