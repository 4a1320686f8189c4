from tests.support.boards import board, card, district

WORK = district(card("refinery", (1, 1), sign={"men": {"car": "tank:loaded", "way": "out"}}))


def test_turns_go_from_the_superintendent_leftward_passing_over_a_player_with_no_act():
    table, actors = board(4, phase="cargo", superintendent=2, districts=[WORK, WORK, district(), WORK]), []
    while table.position["phase"] == "cargo":
        actors.append(table.game.actor)
        table.play("cargo.end")
    assert actors == [3, 0, 1]


def test_a_turn_ends_by_itself_when_no_act_is_left_and_the_next_players_workers_are_fresh():
    table = board(2, phase="cargo", districts=[WORK, WORK]).play("laborer.advance", at=(1, 1), box="men")
    assert table.game.actor == 1
    assert table.play("laborer.advance", at=(1, 1), box="men").position["stage"] == 2
