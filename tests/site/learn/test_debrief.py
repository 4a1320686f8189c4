import pytest

from games import live
from stationmaster.engine.moves import Move
from stationmaster.engine.saves import replay
from stationmaster.site.learn.debrief import review
from tests.boards import SHORT_LINE, board, office, random_game, spur, train
from tests.site.learn.playing import click, key_in, table_from, undo, words_of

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
def test_the_totals_add_up_to_each_players_revenue(seed):
    players = seed % 4 + 1
    settings = SHORT_LINE | {"days": 3, "trainPerTransit": 1, "employeeRotation": players > 1}
    table = random_game(seed, players, settings=settings)
    totals = [sum(part["total"] or 0 for part in sections(table, player).values()) for player in range(players)]
    assert totals == table.game.revenue
    assert any(totals)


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


def test_only_a_player_sees_a_debrief(ada, signed_in, client, queued):
    address = f"/games/{table_from(ada.user, one_fare()).key}/debrief/"
    assert signed_in("Bo").get(address).status_code == 403
    assert client.get(address).url.startswith("/accounts/sign-in/")
    assert queued == []
