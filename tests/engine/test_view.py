import pickle

import pytest

from stationmaster.engine.moves import Move
from stationmaster.engine.play import after, legal_moves
from stationmaster.engine.view import HIDDEN, SeatView, seat_view
from tests.support.boards import board


def after_a_draw():
    hands = [["radio"], ["flyingSwitch", "vandalism"]]
    return board(2, seed="a secret seed", hands=hands).choose("draw").play("draw.deck")


@pytest.mark.parametrize(("viewer", "secrets"), [(0, ["vandalism"]), (1, ["radio"]), (None, ["radio", "vandalism"])])
def test_a_view_holds_no_seed_deck_or_other_hand(viewer, secrets):
    game = after_a_draw().game
    view = seat_view(game, viewer)
    assert set(view.deck) == {HIDDEN}
    assert (len(view.deck), [len(hand) for hand in view.hands]) == (len(game.deck), [2, 2])
    assert view.my_hand == (() if viewer is None else game.hands[viewer])
    assert (view.my_turn, view.turn.drawn) == ((True, game.hands[0][-1]) if viewer == 0 else (False, HIDDEN))
    assert not any(secret.encode() in pickle.dumps(view) for secret in [game.seed, *secrets])


def test_only_the_player_who_drew_is_told_the_card():
    table = after_a_draw()
    drew = table.events[-1]
    assert drew.seen_by(0).details["card"] == table.game.hands[0][-1]
    assert drew.seen_by(1) == drew.seen_by(None) == ("drew", 1, 1, {"player": 0}, None)


def test_the_rules_run_on_a_view_even_after_it_draws_a_card_that_it_cannot_see():
    view = after(seat_view(board(hand=["hotel"] * 3).choose("draw").game, 0), Move("draw.deck"))
    assert (type(view), view.viewer, view.my_hand[-1]) == (SeatView, 0, HIDDEN)
    assert Move("card.discard", HIDDEN) in legal_moves(view)
