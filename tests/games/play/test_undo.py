import pytest

from games.play import agreements, chat, live
from stationmaster.engine.moves import Move
from tests.support.tables import DECK, DRAW, END, PASS, click, let_bots_play, now, started

pytestmark = pytest.mark.django_db(transaction=True)

LAY = Move("card.play", "straight", (1, 0))


def undo(table, player):
    agreements.undo(table.key, player, now(table).revision)
    return now(table)


def answer(table, player, agree):
    agreements.answer(table.key, player, now(table).info.proposal["id"], agree)
    return now(table)


def test_solitaire_undoes_to_the_start_and_keeps_the_undone_moves(refused):
    table = started("Ada")
    click(table, 0, DRAW, DECK)
    drawn = click(table, 0, END).board.game.hands[0]
    assert [undo(table, 0).board.played for _ in range(2)] == [2, 0]
    assert (now(table).revision, table.moves.filter(undone=True).count()) == (4, 3)
    with refused("NOTHING_TO_UNDO"):
        undo(table, 0)
    assert click(table, 0, DRAW, DECK).board.game.hands[0] == drawn


def test_an_undo_sent_twice_takes_back_one_click(refused):
    table = started("Ada")
    click(table, 0, *PASS)
    revision = click(table, 0, *PASS).revision
    agreements.undo(table.key, 0, revision)
    with refused("STALE"):
        agreements.undo(table.key, 0, revision)
    assert now(table).board.played == 2


def test_against_bots_alone_it_takes_back_their_moves_too():
    table = started("Ada", "quick")
    click(table, 0, *PASS)
    let_bots_play(table)
    assert undo(table, 0).board.played == 0


@pytest.mark.parametrize("restart", [False, True])
@pytest.mark.parametrize(
    ("clicks", "free"),
    [
        ([(0, DRAW, LAY)], True),
        ([(0, DRAW, DECK), (0, LAY)], True),
        ([(0, *PASS)], True),
        ([(0, DRAW, DECK)], False),
        ([(0, DRAW, Move("draw.department"))], False),
        ([(0, DRAW, Move("card.play", "train9"))], False),
        ([(0, *PASS), (1, DRAW)], False),
    ],
)
def test_with_company_it_is_free_until_something_is_shown_or_another_acts(clicks, free, restart):
    table = started("Ada", "Bo", board={"hands": [["straight", "train9"], []]})
    for player, *moves in clicks:
        played = click(table, player, *moves).board.played
    if restart:
        live.forget_all()
    after = undo(table, 0)
    assert (after.board.played < played, after.info.proposal is None) == (free, free)


def test_beyond_that_every_person_must_agree_and_it_is_recorded():
    table = started("Ada", "Bo", "Cy", "quick")
    click(table, 0, DRAW, DECK)
    chat.say(now(table), 1, "lucky")
    undo(table, 0)
    assert answer(table, 0, True).board.played == 2
    assert answer(table, 1, True).board.played == 2
    assert answer(table, 2, True).board.played == 0
    assert [line.text for line in chat.latest(now(table))] == ["took back 2 moves.", "lucky"]


def test_one_refusal_ends_the_request(refused):
    table = started("Ada", "Bo", "Cy")
    click(table, 0, DRAW, DECK)
    asked = undo(table, 0).info.proposal["id"]
    assert answer(table, 1, False).info.proposal is None
    with refused("NOT_ASKING"):
        agreements.answer(table.key, 2, asked, True)
    assert now(table).board.played == 2


def test_a_finished_game_with_company_stands(refused):
    table = started("Ada", "Bo", settings={"days": 1}, board={"stage": 12})
    click(table, 0, *PASS)
    assert click(table, 1, *PASS).board.game.result
    with refused("GAME_OVER"):
        undo(table, 1)
