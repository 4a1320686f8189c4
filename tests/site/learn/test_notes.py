import pytest

from stationmaster.engine.moves import Move
from stationmaster.engine.refusals import RULES
from stationmaster.engine.view import seat_view
from stationmaster.site.learn.notes import NOTES, next_note
from tests.site.learn.playing import Learner, click, ruling, table_from, words_of
from tests.support.boards import board, spur, train

KEYS = {note.key for note in NOTES}


def mattering(table, player=0):
    view = seat_view(table.game, player)
    return {key for key in KEYS if next_note(view, table.events, KEYS - {key})}


def taught(slug, steps):
    return Learner(slug).follow(steps)


# For each note: a board where its rule has not come up yet, and one where it has.
MOMENTS = {
    "collision": lambda: (taught("clearance", 0), taught("clearance", 0).play("mainline.clearance", allow=True)),
    "clearance": lambda: (board(), taught("clearance", 0)),
    "turn": lambda: (taught("clearance", 0), board()),
    "extra": lambda: (board(hand=["extra22"]), board(hand=["extra22"]).choose("draw").play_card("extra22").pass_turn()),
    "cars": lambda: (taught("timetable", 1), taught("timetable", 2)),
    "cargo": lambda: (taught("passengers", 0), taught("passengers", 1)),
    "red-box": lambda: (taught("passengers", 1), taught("passengers", 2)),
    "green-box": lambda: (taught("passengers", 6), taught("passengers", 7)),
    "sign": lambda: (taught("freight", 1), taught("freight", 2)),
    "spotted": lambda: (taught("set-out", 1), taught("set-out", 2)),
    "expedited": lambda: tuple(board(trains=[train(id, at=(0, 0))]).choose("switch") for id in ("10", "6")),
    "back-to-office": lambda: (taught("set-out", 0).choose("switch"), taught("set-out", 1)),
    "arrival": lambda: (taught("timetable", 4), taught("timetable", 5)),
    "timetable": lambda: (taught("timetable", 0), taught("timetable", 1)),
    "hands": lambda: (taught("track", 0), taught("track", 1)),
    "industry": lambda: (taught("track", 3), taught("track", 4)),
    "train-card": lambda: (board(hand=["hotel"]), board(hand=["train6"])),
    "hand-limit": lambda: (taught("time", 0).choose("draw"), taught("time", 1)),
    "whistle-post": lambda: (board(), board(office="whistlePost")),
    "modifier": lambda: (board(hand=["train6"]), board(hand=["hotel"])),
    "opponents": lambda: (board(2), board(2, hand=["derail"])),
    "held": lambda: tuple(board(cards=spur(), trains=[train("10", at=at)]).pass_turn() for at in ((0, 0), (2, -1))),
    "fedora": lambda: tuple(board(2, stage=stage, superintendent=1).pass_stages() for stage in (2, 3)),
    "denial-fine": lambda: (ruling(0), ruling(1)),
    "haul": lambda: (taught("first-day", 7), taught("first-day", 0)),
    "caboose": lambda: (taught("run-around", 1), taught("first-day", 1)),
    "rounds": lambda: (taught("freight", 2), taught("first-day", 14)),
    "waybills": lambda: (taught("timetable", 4), taught("first-day", 10)),
    "yards": lambda: (taught("timetable", 6), taught("timetable", 7)),
}


@pytest.mark.parametrize("note", NOTES, ids=lambda note: note.key)
def test_a_note_waits_until_its_rule_matters(note):
    before, after = MOMENTS[note.key]()
    assert note.key not in mattering(before)
    assert note.key in mattering(after)
    assert note.rule in RULES


def test_another_players_turn_and_hand_bring_no_note():
    table = board(2, hand=["train6", "hotel"]).choose("draw").play_card("train6")
    assert mattering(table, player=1) == set()


def note_at(client, table):
    return words_of(client.post(f"/games/{table.key}/note/"))


def test_each_note_is_given_once_in_a_lifetime(ada, signed_in):
    table = table_from(ada.user, board(hand=["train6"]))
    assert "Each turn is one of Draw, Switch or Freight Agent" in note_at(ada, table)
    assert "You hold a train card" in note_at(ada, table)
    assert note_at(ada, table) == ""
    click(table.key, Move("card.play", "train6"))
    assert "starts every Day" in note_at(ada, table)
    assert note_at(ada, table_from(ada.user, board(hand=["train6"]))) == ""
    bo = signed_in("Bo")
    assert "Each turn" in note_at(bo, table_from(bo.user, board()))


def test_a_note_is_not_given_late(ada):
    table = table_from(ada.user, board(hand=["train6"]).choose("draw").play_card("train6").play("draw.deck"))
    assert not any("starts every Day" in note_at(ada, table) for _ in range(4))


def test_notes_can_be_turned_off_and_on_and_none_is_lost(ada):
    table = table_from(ada.user, board())
    ada.post("/learn/notes/", {"notes": "off"})
    assert note_at(ada, table) == ""
    assert '<option value="off" selected>' in ada.get(table.get_absolute_url()).content.decode()
    assert ada.post("/learn/notes/", {"notes": "maybe"}).status_code == 400
    ada.post("/learn/notes/", {"notes": "on"})
    assert "Each turn" in note_at(ada, table)


def test_only_a_player_gets_a_tables_notes(ada, signed_in):
    table = table_from(ada.user, board())
    assert signed_in("Bo").post(f"/games/{table.key}/note/").status_code == 403
