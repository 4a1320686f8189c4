from collections import Counter
from math import inf

import pytest

from stationmaster.bots import quick, strong
from stationmaster.bots.judging.weights import SecondOpinionGame
from stationmaster.bots.search import hidden_cards, rollout, switch_cache, switching
from stationmaster.bots.search.switch_cache import CachedSwitchSearch
from stationmaster.bots.search.switching import HASTY, SwitchSearch
from stationmaster.engine.play import after
from stationmaster.engine.rules.local_operations import CHOICES
from stationmaster.engine.view import seat_view
from tests.bots.playing import act, play_stages
from tests.support.boards import SHORT_LINE, board, dealt, spur, train


def test_the_unseen_cards_are_the_deck_and_the_other_hands():
    game = dealt(3).game
    assert hidden_cards.unseen(seat_view(game, 0)) == Counter(game.deck + game.hands[1] + game.hands[2])


def test_cards_in_play_are_not_sampled():
    game = play_stages(dealt(2, settings=SHORT_LINE), 12).game
    assert game.timetable
    assert Counter(hidden_cards.sample(seat_view(game, 0), "bot")) == Counter(game.deck + game.hands[1])


def test_a_sample_follows_the_bots_seed_and_not_the_deck():
    game = dealt(2).game
    first = hidden_cards.sample(seat_view(game, 0), "bot")
    game.deck, game.seed = game.deck[::-1], "another"
    assert (
        hidden_cards.sample(seat_view(game, 0), "bot") == first != hidden_cards.sample(seat_view(game, 0), "other bot")
    )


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


def decisions_in(table, stages):
    found = []
    while table.game.now <= stages:
        found.append(act(table, "strong"))
    return found


def test_what_a_process_remembers_of_other_searches_changes_no_decision(monkeypatch):
    def table():
        return board(
            settings=SHORT_LINE | {"days": 2},
            cards=spur("mineTipple"),
            trains=[train("9", "engine", "hopper:empty", "hopper:empty", at=(0, 0))],
            timetable={"3": "9", "5": "7"},
        )

    def work():
        view = seat_view(table().game, 0)
        lookahead = rollout.Lookahead(view, "bot", 1)
        return lookahead.outcome(quick.plan(view), 0), lookahead.work

    monkeypatch.setattr(switch_cache, "_found", {})
    assert work() == work()
    remembering = decisions_in(table(), 6)
    assert len(switch_cache._found) > 1
    monkeypatch.setattr(switch_cache, "_found", {})
    monkeypatch.setattr(switch_cache, "_MOST_KEPT", 0)
    assert decisions_in(table(), 6) == remembering


@pytest.mark.parametrize(("players", "seed"), [(1, "a"), (1, "b"), (2, "c"), (3, "d")])
def test_a_cached_switch_turn_is_the_one_that_the_whole_game_would_give(players, seed):
    table, compared = dealt(players, seed=seed, settings=SHORT_LINE | {"days": 3}), 0
    while not table.game.result:
        if table.game.asking == "option" and switching.worth_a_look(table.game):
            turn = after(table.game, CHOICES["switch"])
            ((gain, plan),), ((usual_gain, usual),) = CachedSwitchSearch().turns(turn), SwitchSearch(HASTY).turns(turn)
            assert (gain, plan) == (pytest.approx(usual_gain), usual)
            compared += len(plan) > 1
        act(table)
    assert compared


@pytest.mark.parametrize(
    ("first", "second", "chosen"),
    [([9, 10, 9.9], [9, 7, 10], 2), ([9, 10, 8], [9, 7], 0), ([9, 11, 8], [9, -inf], 1), ([9, 9, 8], None, 0)],
)
def test_alone_a_lead_must_hold_up_by_the_second_weights(monkeypatch, first, second, chosen):
    plans = [((move, ""),) for move in CHOICES.values()]
    monkeypatch.setattr(strong, "_plans", lambda game: plans)
    monkeypatch.setattr(strong, "_scores", lambda game, *_: second if isinstance(game, SecondOpinionGame) else first)
    assert strong.plan(seat_view(dealt(settings=SHORT_LINE).game, 0), "bot") == plans[chosen]
