"""What a new edition of the rules changes, and what it leaves alone."""

from datetime import timedelta

from stationmaster.engine.edition1 import EDITION_1
from stationmaster.engine.view import seat_view
from stationmaster.site.learn import daily, lessons, practice, puzzles
from stationmaster.site.learn.models import DailyDeal
from stationmaster.site.learn.notes import NOTES, next_note
from tests.support import edition2
from tests.support.boards import board, train


def test_lessons_and_puzzles_stay_on_edition_1(ada):
    with edition2.registered():
        for exercise in (lessons.course.__wrapped__()["set-out"], puzzles.collection.__wrapped__()[1]):
            assert practice.table_for(ada.user, exercise).to_save().rules is EDITION_1


def test_a_daily_deal_keeps_the_edition_that_it_was_dealt_by(ada):
    stored = daily.todays_deal()
    with edition2.registered() as rules:
        assert daily.take_part(daily.todays_deal(), ada.user).table.to_save().rules is EDITION_1
        assert daily.par_save(stored).rules is EDITION_1
        DailyDeal.objects.update(day=stored.day - timedelta(days=1))
        assert daily.take_part(daily.todays_deal(), ada.user).table.to_save().rules is rules


def test_a_note_has_the_numbers_of_its_own_game():
    others = {note.key for note in NOTES} - {"collision"}
    for rules, fine in ((EDITION_1, 5), (edition2.EDITION_2, 8)):
        table = board(rules=rules, trains=[train("8", at=(-1, 0)), train("10", mainline=0, left=1)]).pass_turn()
        assert f" {fine} Revenue" in next_note(seat_view(table.game, 0), table.events, others).text
