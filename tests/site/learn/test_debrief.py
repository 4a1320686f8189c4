import pytest

from games.lobby import forks
from games.models import Seat, Table
from games.play import agreements, live
from stationmaster.engine.explain import outcome
from stationmaster.engine.moves import Move
from stationmaster.engine.saves import replay
from stationmaster.site.learn.debrief import review
from tests.site.learn.playing import Learner, click, key_in, ruling, table_from, undo, words_of
from tests.support.boards import SHORT_LINE, board, office, spur, train

ONE_DAY = {"days": 1}


def sections(table, player=0):
    report = review(table.save, player)
    return {section["title"]: section for section in report["earned"] + report["lost"]}


def texts(table, title):
    return [moment["text"] for moment in sections(table)[title]["moments"]]


def board_at(table, move):
    return replay(table.save._replace(moves=table.moves[:move])).game


def arriving(id, *row, **more):
    return board(settings=ONE_DAY, stage=10, trains=[train(id, *row, "engine", mainline=0, left=1)], **more)


def one_fare():
    return arriving("6", "coach:loaded").pass_turn().play("porter.detrain", train="6").pass_stages(2)


def test_revenue_is_linked_to_the_move_that_earned_it():
    table = one_fare()
    ((title, section),) = sections(table).items()
    (moment,) = section["moments"]
    assert (title, section["total"], moment["stage"]) == ("Passengers", 1, 10)
    assert [board_at(table, moment["move"] - back).revenue for back in (1, 0)] == [[0], [1]]


def test_a_collision_is_played_again_from_the_start_of_the_turn_that_caused_it():
    trains = [train("8", at=(0, 0)), train("10", mainline=0, left=1)]
    table = board(settings=ONE_DAY, stage=12, trains=trains).choose("switch").move("8", (-1, 0)).pass_turn()
    section = sections(table)["Collisions"]
    (moment,) = section["moments"]
    assert (section["total"], moment["move"], moment["retry"]) == (-5, 3, 0)


def test_a_rear_end_collision_is_played_again_from_the_ruling():
    trains = [train("12", mainline=0, left=2), train("10")]
    table = board(settings=ONE_DAY, stage=12, mainline=["curves", "plains"], trains=trains).pass_turn()
    (moment,) = sections(table.play("mainline.clearance", allow=True))["Collisions"]["moments"]
    assert board_at(table, moment["retry"]).asking == "clearance"


def test_a_fine_is_lost_by_whoever_it_was_played_on():
    table = board(2, cards=spur(cars=["tank:empty"] * 2), superintendent=1, hands=[[], ["perDiemInventory"]])
    table.choose("draw").play_card("perDiemInventory", seat=0)
    assert sections(table)["Fines"]["total"] == -1
    assert sections(table, player=1) == {}


def test_an_idle_industry_is_counted_by_its_cause():
    table = board(settings=ONE_DAY, stage=10, cards=spur("mineTipple")).pass_stages(3)
    (text,) = texts(table, "Idle workers")
    assert text.startswith("Mine Tipple, idle for 3 Stages. No load is waiting")


def test_idleness_is_linked_to_the_start_of_its_longest_spell():
    table = board(settings=ONE_DAY, stage=8, cards=spur("mineTipple")).pass_stages()
    table.choose("freightAgent").play("freightAgent.stock", at=(2, -1), car="hopper")
    table.choose("freightAgent").play("freightAgent.unjam", at=(2, -1), box="green").pass_stages(2)
    unstocked, unspotted = sections(table)["Idle workers"]["moments"]
    assert "idle for 4 Stages" in unstocked["text"]
    assert (unstocked["stage"], unspotted["stage"]) == (10, 9)


def test_a_porter_is_idle_only_when_a_coach_goes_unserved():
    table = arriving("6", "coach:loaded", cards=[office(red=["coach:loaded"])]).pass_stages(3)
    (text,) = texts(table, "Idle workers")
    assert text.startswith("Depot, idle for 1 Stage.")
    assert "red box" in text


def test_stopping_work_early_is_played_again_from_the_work():
    table = arriving("6", "coach:loaded").pass_stages(3)
    (moment,) = sections(table)["Idle workers"]["moments"]
    assert board_at(table, moment["retry"]).asking == "cargo"


def test_a_wanted_car_that_rode_through_is_played_again_with_its_train_at_the_office():
    table = arriving("10", "tank:loaded", "hopper:loaded", "hopper:empty", cards=spur("mineTipple")).pass_stages(3)
    (moment,) = sections(table)["Cars never delivered"]["moments"]
    assert moment["text"] == "Train 10 left with an empty hopper that the Mine Tipple could have worked."
    again = board_at(table, moment["retry"])
    assert (again.asking, again.trains["10"].at) == ("option", (0, 0))


def test_a_train_that_may_not_switch_missed_nothing():
    table = arriving("X18", "hopper:empty", cards=spur("mineTipple")).pass_stages(3)
    assert "Cars never delivered" not in sections(table)


def test_cars_and_loads_left_short_at_the_end_are_listed():
    sign = {"men": {"car": "hopper:loaded", "way": "out"}}
    cards = spur("mineTipple", cars=["hopper:empty", "tank:empty"], sign=sign)
    assert texts(board(settings=ONE_DAY, stage=12, cards=cards).pass_stages(), "Cars never delivered") == [
        "An empty hopper was left at 1,-1, and never reached the Mine Tipple.",
        "The game ended with 1 load on the Mine Tipple's sign.",
    ]


@pytest.mark.parametrize("seed", range(8))
def test_revenue_is_the_start_and_the_payments_and_agrees_with_the_result(seed):
    players = seed % 4 + 1
    settings = SHORT_LINE | {"days": 2, "trainPerTransit": 1 + seed % 3, "employeeRotation": players > 1}
    starts = [7 * (seed % 3 - 1) + player for player in range(players)]
    table = board(players, settings=settings, revenue=starts, timetable={"1": "8", "3": "5"}).play_randomly(seed)
    assert table.told("revenue")
    columns = outcome.revenue_by_source(table.game, table.events)
    for player, final in enumerate(table.game.revenue):
        report, paid = review(table.save, player), sections(table, player)
        totals = {title: part["total"] for title, part in paid.items() if part["total"]}
        assert totals == {outcome.SOURCES[source]: amount for source, amount in columns[player].items() if amount}
        assert totals.get("At the start", 0) == starts[player]
        payments = sum(moment["amount"] for part in paid.values() for moment in part["moments"])
        assert starts[player] + payments == sum(totals.values()) == report["revenue"] == final
        assert (report["by_stage"][player][0], report["by_stage"][player][-1]) == (starts[player], final)


def test_a_player_who_resigned_is_not_told_that_they_won():
    table = board(2, settings={"days": 1, "minCombinedRevenue": 0}, stage=12, revenue=[3, 3]).pass_stages()
    assert review(table.save, 0, resigned=(0,))["headline"] == "{1} wins"


def debrief(client, table, queued):
    address = f"/games/{table.key}/debrief/"
    assert "Going over your game" in words_of(client.get(address))
    task, arguments = queued.pop()
    task(*arguments)
    task(*arguments)
    return client.get(address)


def test_the_page_waits_for_the_task_and_then_links_each_moment(ada, queued):
    table = table_from(ada.user, one_fare())
    page = debrief(ada, table, queued)
    assert "Ada detrained passengers from Train 6" in words_of(page)
    assert f'href="/games/{table.key}/replay/?move=3"' in page.content.decode()
    assert f'action="/games/{table.key}/replay/fork/"' in page.content.decode()
    fork = key_in(ada.post(f"/games/{table.key}/replay/fork/", {"move": 0, "player": 0}).url)
    assert live.current(fork).board.game.stage == 10


def test_a_game_ended_another_way_is_debriefed_afresh(ada, queued):
    table = table_from(ada.user, arriving("6", "coach:loaded", phase="mainline").pass_stages(3))
    assert "stopped work early" in words_of(debrief(ada, table, queued))
    for _ in range(5):
        undo(table.key)
    assert ada.get(f"/games/{table.key}/debrief/").status_code == 403
    click(table.key, Move("porter.detrain", train="6"), Move("draw.end"), Move("draw.end"))
    assert "stopped work early" not in words_of(debrief(ada, table, queued))


def test_a_haul_is_freight_and_a_load_left_behind_is_missed():
    lesson = Learner("first-day")
    lesson.follow(len(lesson.lesson.steps))
    freight = sections(lesson)["Freight"]
    assert [moment["amount"] for moment in freight["moments"]] == [2, 2, 2]
    assert freight["total"] == 6
    assert "hauled a loaded tank car" in freight["moments"][0]["text"]
    (left,) = sections(lesson)["Loads never hauled"]["moments"]
    assert left["text"] == "The game ended with a loaded hopper at 2,-1. Hauled away, it would have earned 2 Revenue."
    assert board_at(lesson, left["retry"]).trains_in(0)


def test_a_fine_for_a_delay_leads_back_to_its_ruling():
    table = ruling(1).play("mainline.clearance", allow=False)
    (fine,) = sections(table)["Fines"]["moments"]
    assert (fine["amount"], board_at(table, fine["retry"]).asking) == (-1, "clearance")


def test_what_the_player_did_not_play_is_marked(ada, queued):
    lent = table_from(ada.user, one_fare())
    lent.moves.update(automatic=True)
    Seat.objects.update(aids=["bot"])
    page = words_of(debrief(ada, lent, queued))
    assert "Ada (partly played by a bot)" in page
    assert "Stage 10, played by a bot or a standing order Ada detrained" in page
    lent.moves.update(forced=True)
    Table.objects.update(revision=99)
    assert "Stage 10 Ada detrained" in words_of(debrief(ada, lent, queued))
    game = one_fare()
    fork = forks.fork(ada.user, game.save._replace(moves=game.moves[:-2]), 0)
    click(fork.key, Move("draw.end"))
    page = words_of(debrief(ada, fork, queued))
    assert "Ada (taken over from a replay)" in page
    assert "Stage 10, before you took over" in page


def test_an_abandoned_game_is_debriefed_as_far_as_it_went(ada, queued):
    table = table_from(
        ada.user, arriving("6", "coach:loaded", revenue=[4]).pass_turn().play("porter.detrain", train="6")
    )
    agreements.propose(table.key, 0, "abandon")
    page = words_of(debrief(ada, table, queued))
    for told in ("The game was abandoned", "It stopped in Stage 11 of Day 1", "5 Revenue", "At the start +4"):
        assert told in page


def test_the_page_replays_nothing_and_names_players_as_they_are_now(ada, queued, monkeypatch):
    table = table_from(ada.user, one_fare())
    live.forget_all()
    monkeypatch.setattr(live, "load", None)
    debrief(ada, table, queued)
    Seat.objects.update(name="{Bo}")
    assert "{Bo} detrained" in words_of(ada.get(f"/games/{table.key}/debrief/"))


def test_a_game_that_no_longer_replays_says_so(ada, queued):
    table = table_from(ada.user, one_fare())
    Table.objects.update(position={})
    assert "no longer replays" in words_of(debrief(ada, table, queued))


def test_only_a_player_sees_a_debrief(ada, signed_in, client, queued):
    address = f"/games/{table_from(ada.user, one_fare()).key}/debrief/"
    assert signed_in("Bo").get(address).status_code == 403
    assert client.get(address).url.startswith("/accounts/sign-in/")
    assert queued == []
