from collections import Counter

from stationmaster.bots import quick, rollout, unseen
from stationmaster.engine.view import seat_view
from tests.boards import SHORT_LINE, dealt
from tests.bots.kit import play_stages


def test_the_unseen_cards_are_the_deck_and_the_other_hands():
    game = dealt(3).game
    assert unseen.unseen(seat_view(game, 0)) == Counter(game.deck + game.hands[1] + game.hands[2])


def test_cards_in_play_are_not_sampled():
    game = play_stages(dealt(2, settings=SHORT_LINE), 12).game
    assert game.timetable
    assert Counter(unseen.sample(seat_view(game, 0), "bot")) == Counter(game.deck + game.hands[1])


def test_a_sample_follows_the_bots_seed_and_not_the_deck():
    game = dealt(2).game
    first = unseen.sample(seat_view(game, 0), "bot")
    game.deck, game.seed = game.deck[::-1], "another"
    assert unseen.sample(seat_view(game, 0), "bot") == first != unseen.sample(seat_view(game, 0), "other bot")


def test_rollouts_look_less_far_when_their_work_runs_out(monkeypatch):
    def reach():
        view = seat_view(dealt(settings=SHORT_LINE).game, 0)
        lookahead = rollout.Lookahead(view, "bot", 2)
        lookahead.outcome(quick.plan(view), 0)
        return lookahead.last

    usual = reach()
    budget = rollout._budget
    monkeypatch.setattr(rollout, "_budget", lambda view: budget(view)._replace(a_rollout=20))
    assert reach() < usual
