import pickle
import random
import re

import pytest

from stationmaster.engine import labels
from stationmaster.engine.edition1 import EDITION_1
from stationmaster.engine.moves import Move
from stationmaster.engine.play import legal_moves
from stationmaster.screen.boards import Board, Click
from stationmaster.screen.pieces import Piece, changes
from tests.screen.screens import EVERY_CARD, drawn, markup_of, offered, played, sent_together
from tests.support.boards import SHORT_LINE, board, card, dealt, random_move, spur, train
from tests.support.edition2 import EDITION_2

INTERNAL = re.compile(
    "|".join(key for key in EDITION_2.names if not key.islower() or key[-1].isdigit()) + r"|:loaded|:empty|hidden\b"
)
MARKUP = '<i id="x">\'&'


@pytest.mark.parametrize(
    ("seed", "players", "more", "rules"),
    [(1, 1, SHORT_LINE, EDITION_1), (2, 3, {"startingOffice": "depot"}, EDITION_1), (3, 2, {}, EDITION_2)],
)
def test_every_legal_move_is_offered_in_a_players_words_and_names_stay_text(seed, players, more, rules):
    save = dealt(players, seed=str(seed), settings=EVERY_CARD | more, rules=rules).save._replace(
        players=(MARKUP,) * players
    )
    at, rng = Board.start(save), random.Random(seed)
    while not at.game.result:
        choices, pieces = drawn(at, at.game.player)
        markup = "".join(piece.html() for piece in pieces)
        sorts = {move.train for move in offered(markup, rules) if move.order}
        legal = [move for game in (at.game, *choices.opened.values()) for move in legal_moves(game)]
        missing = {move for move in set(legal) - offered(markup, rules) if not (move.order and move.train in sorts)}
        # An option is chosen by its first act, and a Switch turn with no act is the same as any other pass.
        assert {move.type for move in missing} <= ({"localOps.choose", "switch.end"} if choices.opened else set())
        assert MARKUP not in markup
        seen = re.sub(r"<div[^>]* hidden>[\[{].*?</div>|<[^>]*>", " ", markup) + " ".join(
            re.findall(r'aria-label="([^"]*)"', markup)
        )
        move = random_move(at.game, rng)
        assert not INTERNAL.search(seen + labels.in_full(at.game, move, at.names))
        at = at.after([Click(None, (move,))])


def test_a_far_flung_position_draws_only_what_is_near_its_cards():
    at = Board.start(
        board(cards=[card("straight", (199, 200)), card("straight", (-199, -200))], limits=(-200, 200)).save
    )
    assert "".join(piece.html() for piece in drawn(at, 0)[1]).count('class="square') < 1300


def listing(*lines):
    return Piece("ul", "list", tuple(Piece("li", line[0], line) for line in lines))


@pytest.mark.parametrize(
    ("lines", "sent"),
    [
        (("a", "b"), ""),
        (("a", "b2"), '<li id="b" hx-swap-oob="morph">b2</li>'),
        (("c", "a"), '<i id="b" hx-swap-oob="delete"></i><div hx-swap-oob="afterbegin:#list"><li id="c">c</li></div>'),
        (("a", "b", "c"), '<div hx-swap-oob="afterend:#b"><li id="c">c</li></div>'),
        (("a", "c", "d", "b"), '<div hx-swap-oob="afterend:#a"><li id="c">c</li><li id="d">d</li></div>'),
        (("b", "a"), '<ul id="list" hx-swap-oob="morph"><li id="b">b</li><li id="a">a</li></ul>'),
    ],
)
def test_only_the_smallest_changed_pieces_are_sent(lines, sent):
    assert changes(listing("a", "b"), listing(*lines)) == sent


def test_drawing_a_board_leaves_its_game_as_it_was():
    for at in played(dealt(2, seed="shared", settings=SHORT_LINE | EVERY_CARD | {"days": 1}), 0.3):
        before = pickle.dumps(at.game)
        for viewer in (0, 1, None):
            drawn(at, viewer)
        assert pickle.dumps(at.game) == before


def test_a_new_editions_card_and_move_are_offered_beside_the_old_edition():
    def switching(rules, *hand):
        return Board.start(
            board(cards=spur(), trains=[train("10", "engine", at=(0, 0))], hand=list(hand), rules=rules).save
        )

    old, new, move = switching(EDITION_1), switching(EDITION_2, "overtime"), Move("maneuver.overtime", train="10")
    assert ["6 Moves, " in markup_of(at) for at in (old, new, old)] == [True, False, True]
    markup = markup_of(new)
    assert all(
        words in markup for words in ("7 Moves, ", "<b>Overtime</b>", "Keep the crew of Train 10 on", "its 7 Moves")
    )
    assert move in offered(markup, EDITION_2)
    markup = markup_of(new.after([Click(0, (Move("localOps.choose", option="switch"), move))]))
    assert "Switching: 9 Moves left" in markup
    assert "paid Overtime on Train 10." in markup


def test_a_kept_caboose_has_its_scissors_at_the_coupling_that_parts():
    held = train("10", "caboose", "hopper:empty", "engine", at=(1, -1))
    markup = markup_of(Board.start(board(cards=spur(), trains=[held], settings={"cabooseStaysOn": True}).save))
    assert re.findall(r'\["(cut:[^"]+)"', markup) == ["cut:10:west:2"]
    assert 'data-spot="cut:10:west:2"' in markup


def test_an_engine_with_only_its_kept_caboose_can_run_and_has_nothing_to_set_out():
    light = train("10", "caboose", "engine", at=(1, -1))
    markup = markup_of(Board.start(board(cards=spur(), trains=[light], settings={"cabooseStaysOn": True}).save))
    assert "switch.move" in markup
    assert "switch.dropCars" not in markup


def test_one_button_makes_the_freight_agents_rounds():
    markup = markup_of(Board.start(board(cards=spur("mineTipple"), settings={"agentRounds": True}).save))
    assert "Make the rounds" in markup
    assert len([move for move in offered(markup, EDITION_1) if move.type.startswith("freightAgent.")]) == 1


def test_every_click_of_several_moves_is_legal_and_ends_or_does_what_it_says():
    seen = set()
    for at in played(dealt(2, seed="shortcuts", settings=SHORT_LINE | {"days": 3}), 0):
        for moves in sent_together(markup_of(at, at.game.player), EDITION_1):
            after = at.after([Click(at.game.player, moves)])
            seen.add(at.game.asking)
            assert at.game.asking == "cargo" or after.game.asking != "draw"
    assert seen == {"draw", "cargo"}


def test_a_forced_move_is_marked_once_and_leaves_the_undo_to_the_last_who_chose():
    at = Board.start(board(2, hands=[["straight"]] * 2).save)
    draw, end = Move("localOps.choose", option="draw"), Move("draw.end")
    at = at.after([Click(at.game.player, (draw, end))])
    mover, other = at.mover, at.game.player
    at = at.after([Click(other, (draw, Move("card.discard", "straight")), forced=True)])
    assert (at.mover, at.settled) == (mover, 0)
    assert [entry.mover for entry in at.entries() if at.line(entry, None).endswith(" (No other choice.)")] == [other]


@pytest.mark.parametrize(
    ("ahead", "terrain", "fine", "cost"),
    [("8", "tunnel", 3, " (costs 3)"), ("12", "plains", 3, " (free)"), ("8", "tunnel", 0, "")],
)
def test_denying_names_the_fine_that_would_be_paid(ahead, terrain, fine, cost):
    trains = [train(ahead, mainline=1), train("10", at=(0, 0))]
    table = board(trains=trains, mainline=["plains", terrain], phase="mainline", settings={"denialFine": fine})
    assert f">Deny: hold it this Stage{cost}<" in markup_of(Board.start(table.save))


@pytest.mark.parametrize(("waybills", "cars"), [(True, 2), (False, 3)])
def test_the_timetable_gives_the_cars_that_a_train_gets_in_this_game(waybills, cars):
    markup = markup_of(Board.start(board(timetable={"5": "9"}, settings={"waybills": waybills}).save))
    assert f"<small>{cars} freight cars and a caboose</small>" in markup
