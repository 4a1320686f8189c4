import re

import pytest

from games.models import Table
from stationmaster.engine.edition1 import EDITION_1
from stationmaster.engine.game_types import FIRST_LEVEL, LEVELS, preset
from stationmaster.engine.moves import Move
from stationmaster.engine.refusals import RULES
from stationmaster.site.learn.coach import pointer
from stationmaster.site.learn.lessons import ASPECTS, course
from stationmaster.site.learn.models import Achievement
from tests.site.learn.playing import Learner, click, key_in, pass_to_the_end, undo, words_of


@pytest.mark.parametrize("slug", course())
def test_the_coach_gives_every_step_in_turn_and_they_reach_the_goal(slug):
    learner = Learner(slug)
    assert not any(goal.met(learner.game, learner.events) for goal in learner.lesson.goals)
    for step in learner.lesson.steps:
        assert learner.advice.step is step
        learner.click(step.move)
    assert learner.verdict.passed


@pytest.mark.parametrize("lesson", course().values(), ids=course())
def test_a_lesson_speaks_in_the_games_words(lesson):
    told = " ".join([lesson.summary, lesson.moral, *(step.say for step in lesson.steps)])
    assert not re.search(r"[a-z][A-Z]|[{}]", told)
    assert all(set(step.about) <= set(ASPECTS) for step in lesson.steps)
    assert lesson.rule in RULES
    assert lesson.face in {*EDITION_1.cards, "fedora"}


def test_the_first_day_is_won_under_every_house_rule_of_way_freight():
    learner = Learner("first-day")
    learner.follow(len(learner.lesson.steps))
    assert {"hauled", "unloaded", "loaded", "stockedTheRest"} <= {event.kind for event in learner.events}
    way_freight = preset("wayFreight", "solitaire", 1, 1, EDITION_1)
    assert dict(learner.game.settings.house_rules).keys() == dict(way_freight.house_rules).keys()
    assert learner.game.revenue == [learner.game.settings.min_combined_revenue]
    assert learner.game.result.winners == (0,)


def test_the_coach_follows_steps_taken_in_another_order():
    learner = Learner("first-day").follow(7)
    steps = learner.lesson.steps
    assert learner.click(steps[8].move).advice.step is steps[7]
    assert learner.click(steps[7].move).advice.step is steps[9]


def test_the_coach_accepts_another_card_than_it_named():
    learner = Learner("time").click(Move("draw.department", slot=1)).click(Move("card.discard", "terminal", slot=2))
    assert learner.advice.step.move == Move("draw.end")


def test_a_learner_who_draws_too_many_cards_is_shown_a_discard():
    learner = Learner("timetable")
    learner.game.hands[0] += ("hotel", "hotel", "coalPile", "extra22")
    learner.click(learner.lesson.steps[0].move)
    assert learner.advice.step.move.card == "coalPile"
    assert learner.follow(1).advice.step is learner.lesson.steps[1]


def test_letting_the_train_go_is_off_the_track():
    learner = Learner("set-out").click(Move("draw.end"))
    assert (learner.advice, learner.verdict.passed) == (None, False)
    assert [goal.met(learner.game, learner.events) for goal in learner.lesson.goals] == [False, True]


def test_a_collision_fails_a_lesson_even_with_its_goals_met():
    learner = Learner("clearance").follow(4).click(Move("switch.move", train="12", route=((-1, 0),)))
    assert learner.verdict.passed
    learner.pass_stages(2)
    assert all(goal.met(learner.game, learner.events) for goal in learner.lesson.goals)
    assert not learner.verdict.passed
    assert "collision" in learner.verdict.failure


def test_of_two_routes_to_a_square_the_pointer_names_the_one_meant():
    learner = Learner("run-around").follow(2)
    by_the_main = Move("switch.move", train="12", route=((4, 0), (3, 0), (2, 0), (1, 0), (0, 0)))
    assert pointer(learner.game, by_the_main) == {"pick": "train:12", "spot": "square:0:0,0", "choice": 0}
    assert pointer(learner.game, learner.advice.step.move)["choice"] == 1


@pytest.mark.django_db
def test_a_visitor_passes_a_lesson_as_a_guest_and_it_is_remembered(client):
    assert "Start the first lesson" in words_of(client.get("/learn/"))
    address = client.post("/learn/time/start/").url
    assert "You run the Depot" in words_of(client.get(f"{address}coach/"))
    assert not Achievement.objects.exists()
    click(key_in(address), *(step.move for step in course()["time"].steps))
    page = words_of(client.get("/learn/"))
    assert "Passed!" in words_of(client.get(f"{address}coach/"))
    assert "You have passed 1 of 10" in page
    assert "Go on with lesson 2" in page
    assert "You have no games yet" in words_of(client.get("/games/"))


def test_only_the_lesson_that_is_a_whole_game_leads_to_a_debrief(ada):
    for slug, offered in (("time", False), ("first-day", True)):
        address = ada.post(f"/learn/{slug}/start/").url
        click(key_in(address), *(step.move for step in course()[slug].steps))
        pass_to_the_end(key_in(address))
        assert ("Debrief" in words_of(ada.get(f"{address}coach/"))) == offered
        assert not re.search(r"Ada wins|is lost", words_of(ada.get(address)))


def test_the_last_lesson_ends_by_offering_the_first_level(ada):
    address = ada.post("/learn/first-day/start/").url
    click(key_in(address), *(step.move for step in course()["first-day"].steps))
    assert f"Play Way Freight: {LEVELS[FIRST_LEVEL].name}" in words_of(ada.get(f"{address}coach/"))


def test_undo_brings_the_coach_back(ada):
    address = ada.post("/learn/set-out/start/").url
    click(key_in(address), Move("draw.end"))
    assert "Take it back" in words_of(ada.get(f"{address}coach/"))
    undo(key_in(address))
    assert "Click the train, then the Mine Tipple" in words_of(ada.get(f"{address}coach/"))


def test_a_table_is_judged_only_for_its_own_lesson_and_its_own_learner(ada, signed_in, client):
    key = key_in(ada.post("/learn/time/start/").url)
    assert ada.get(f"/learn/track/{key}/coach/").status_code == 404
    assert ada.get(f"/learn/track/{key}/").status_code == 404
    assert signed_in("Bo").get(f"/learn/time/{key}/coach/").status_code == 403
    assert client.get(f"/learn/time/{key}/coach/").status_code == 404


def test_only_a_post_to_a_real_lesson_deals_a_table(ada):
    assert ada.get("/learn/time/start/").status_code == 405
    assert ada.post("/learn/juggling/start/").status_code == 404
    assert not Table.objects.exists()
