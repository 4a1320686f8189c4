"""Whatever a learner does instead of a step, the coach says only what is so, and its steps lead to a pass."""

import random

import pytest

from stationmaster.engine.moves import Move
from stationmaster.engine.play import after, legal_moves, play
from stationmaster.site.learn.coach import advise, as_clicked
from stationmaster.site.learn.lessons import ASPECTS, course
from tests.site.learn.playing import Learner

MINE_AHEAD, DEPOT = (5, -1), (0, 0)


def only(game):
    (train,) = game.trains.values()
    return train


def happens(kind, **details):
    return lambda game, told: any(e.kind == kind and details.items() <= e.details.items() for e in told)


# What some words claim, of the board and of what the step's move will bring about.
CLAIMS = {
    "With no trains about": lambda game, told: not game.trains and not happens("madeUp")(game, told),
    "Stage 2, and": lambda game, told: game.stage == 2,
    "this turn's piece of track": lambda game, told: game.turn.laid,
    "Trains can now reach the mine": lambda game, told: (2, -1) in game.district.layout.facilities,
    "The die gave this very Stage": lambda game, told: game.timetable.get(game.stage) == 12,
    "to bring it in": happens("arrived"),
    "Train 8 will arrive": happens("arrived", train="8"),
    "It has stopped at your Depot": lambda game, told: game.trains["12"].at == DEPOT,
    "its run ends": happens("runEnded"),
    "Train 6 draws near": lambda game, told: game.trains["6"].mainline == 0,
    "Your first Revenue": lambda game, told: game.revenue == [1],
    "Train 8 is being made up": lambda game, told: game.make_up.train == "8",
    "passengers are still waiting": lambda game, told: game.district.boxes_at(DEPOT).green,
    "on Train 8's tail": lambda game, told: only(game).row[0] == "hopper:empty",
    "between the hopper and the coach": lambda game, told: only(game).row[:2] == ("hopper:empty", "coach:empty"),
    "The hopper is <b>spotted": lambda game, told: "hopper:empty" in game.district.cars[-2, -1],
    "it leaves in the Mainline phase": happens("departed"),
    "green box has nothing": lambda game, told: not game.district.boxes_at((-2, -1)).green,
    "The hopper is on the nose": lambda game, told: only(game).row[-1] == "hopper:empty",
    "hopper is behind the engine": lambda game, told: only(game).row == ("caboose", "hopper:empty", "engine"),
    "the engine arrives alone": lambda game, told: only(game).row == ("engine",),
    "west of your cars": lambda game, told: only(game).row == ("engine",) and only(game).at == DEPOT,
    "Set out the hopper": happens("setOut", at=MINE_AHEAD, cars=("hopper:empty",)),
    "the caboose at the other": lambda game, told: {only(game).row[0], only(game).row[-1]} == {"engine", "caboose"},
    "Train 8 is in its way": lambda game, told: game.trains["8"].at == (-1, 0),
    "The warning has gone": lambda game, told: game.trains["8"].at == DEPOT,
    "second region of the Curves": lambda game, told: (game.trains["12"].mainline, game.trains["12"].left) == (0, 1),
    "in Stage 6": lambda game, told: game.stage == 6 and "boxcar:loaded" in only(game).row,
    "has finished loading a tank car": lambda game, told: game.district.cars[-3, 1] == ("tank:loaded@0",),
    "went on inside the caboose": lambda game, told: only(game).row[:2] == ("caboose", "tank:loaded@0"),
    "watch it go": happens("hauled"),
    "With no train in": lambda game, told: not game.trains_in(0),
    "Train 11 is due in this Stage": happens("madeUp", train="11"),
    "chose empties for your mine": lambda game, told: "hopper:empty" in game.trains["11"].row,
    "The mine has nothing to load": lambda game, told: not game.district.boxes_at((2, -1)).green,
    "This is the last Stage": lambda game, told: game.stage == 12,
    "you have reached the floor": lambda game, told: game.revenue == [4] and happens("loaded")(game, told),
}


def played(game, events, move):
    twin, told = game.copy(), []
    twin.listener = lambda _, event: told.append(event)
    for one in as_clicked(game, move):
        play(twin, one)
    return twin, [*events, *told]


def clicks(game):
    """Every legal click: at the start of a turn, each first act of each option."""
    moves = legal_moves(game)
    if game.asking != "option":
        return moves
    return [act for move in moves for act in legal_moves(after(game, move)) if as_clicked(game, act)]


def follow_truthfully(lesson, game, events, known):
    """Whether following the coach from here passes. `known` has the answer for boards that were checked before."""
    met = [goal.met(game, events) for goal in lesson.goals], lesson.judge(game, events)
    board = repr([met, game.asking, len(game.hand), game.turn.moves_left, *(of(game) for of in ASPECTS.values())])
    if board not in known:
        known[board] = lesson.judge(game, events).passed
        if advice := advise(lesson, game, events):
            assert as_clicked(game, advice.step.move)
            later, so_far = played(game, events, advice.step.move)
            for words, holds in CLAIMS.items():
                assert words not in advice.step.say or holds(game, so_far[len(events) :]), advice.step.say
            known[board] = follow_truthfully(lesson, later, so_far, known)
            assert known[board], advice.step.say
    return known[board]


@pytest.mark.parametrize("slug", course())
def test_after_any_stray_the_coach_tells_the_truth_and_leads_to_a_pass(slug):
    learner, rng, known = Learner(slug), random.Random(slug), {}
    for step in learner.lesson.steps:
        for move in clicks(learner.game):
            game, events = played(learner.game, learner.events, move)
            follow_truthfully(learner.lesson, game, events, known)
            if not game.result and rng.random() < 0.2:
                follow_truthfully(learner.lesson, *played(game, events, rng.choice(clicks(game))), known)
        learner.click(step.move)


def test_every_claim_that_is_checked_is_made_by_some_step():
    said = " ".join(step.say for lesson in course().values() for step in lesson.steps)
    assert [words for words in CLAIMS if words not in said] == []


def test_a_train_that_stopped_short_is_sent_on_the_rest_of_the_way():
    learner = Learner("run-around").follow(3)
    learner.click(Move("switch.move", train="12", route=((1, 0), (2, 0), (3, 0), (4, 0), (4, -1))))
    assert (learner.advice.step.say, learner.advice.improvised) == ("<b>Move Train 12 to 5,-1.</b>", True)
    assert learner.follow(1).advice.step is learner.lesson.steps[4]


def test_the_rounds_may_begin_at_any_box():
    learner = Learner("first-day").follow(12).click(Move("freightAgent.stock", at=DEPOT, car="coach"))
    assert learner.advice.step is learner.lesson.steps[13]
