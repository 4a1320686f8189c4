import random
from collections import Counter

import pytest

from stationmaster.engine import phases
from stationmaster.engine.explain.forecast import WILL_CATCH_UP, dangers_of
from stationmaster.engine.explain.history import COLLISIONS
from stationmaster.engine.moves import Move
from stationmaster.engine.play import apply, legal_moves
from stationmaster.engine.rules.local_operations import CHOICES
from stationmaster.engine.view import seat_view
from tests.support.boards import board, card, code_of, district, random_move, siding, spur, train
from tests.support.busy_board import busy_board
from tests.support.invariants import snapshot

DRAW, SWITCH, AGENT = CHOICES["draw"], CHOICES["switch"], CHOICES["freightAgent"]
END_DRAW, END_SWITCH, FROM_DECK = Move("draw.end"), Move("switch.end"), Move("draw.deck")
STOCK = Move("freightAgent.stock", car="coach")


def warned(table, *moves):
    return [code_of(danger) for danger in dangers_of(seat_view(table.game, table.game.player), moves)]


def stuck(id):
    return train(id, "tank:empty", "engine", "tank:empty", at=(0, 0))


def full_office(**more):
    return board(trains=[stuck("7"), stuck("9"), train("10", mainline=0)], **more)


def answer(question, allow):
    return Move(f"mainline.{question}", allow=allow)


def test_an_extra_that_takes_the_track_of_an_arriving_train_is_announced():
    table = board(hand=["extra20"], trains=[stuck("7"), train("10", mainline=0)]).choose("draw").play_card("extra20")
    assert warned(table, END_DRAW) == []
    at_depot = Move("newTrain.startExtra", direction="east", seat=0)
    assert warned(table, END_DRAW, at_depot, Move("newTrain.placeCar", car="coach:empty")) == ["COLLISION"]
    table.pass_turn()
    assert warned(table, at_depot._replace(seat=-1)) == []
    assert warned(table, at_depot) == ["COLLISION"]
    table.make(at_depot)
    while table.game.asking == "cars":
        car = Move("newTrain.placeCar", car=table.legal()[0]["car"])
        assert warned(table, car) == []
        table.make(car)
    assert table.game.revenue == [-5]


@pytest.mark.parametrize(
    ("moves", "codes"),
    [
        ([DRAW, END_DRAW], ["COLLISION"]),
        ([AGENT, STOCK], ["COLLISION"]),
        ([DRAW, FROM_DECK], ["COLLISION", "LAST_CHANCE"]),
        ([DRAW, FROM_DECK, Move("card.play", "interlocking", (1, 0)), END_DRAW], ["COLLISION"]),
        ([SWITCH], []),
        ([SWITCH, Move("switch.move", train="7", route=((-1, 0),))], []),
        ([SWITCH, END_SWITCH], ["COLLISION", "NOT_MADE_UP", "NOT_MADE_UP"]),
        ([SWITCH, Move("switch.move", train="7", route=((1, 0),)), END_SWITCH], ["NOT_MADE_UP", "OFF_THE_OFFICE"]),
    ],
)
def test_a_click_is_judged_by_where_all_of_its_moves_lead(moves, codes):
    assert warned(full_office(), *moves) == codes


def test_choosing_to_draw_is_not_questioned_while_a_card_in_hand_would_mend_things():
    table = full_office(hand=["station", "train3"])
    assert warned(table, DRAW, FROM_DECK) == []
    assert warned(table, DRAW, Move("card.play", "train3"), END_DRAW) == ["COLLISION"]
    assert warned(table, DRAW, Move("card.play", "station"), END_DRAW) == []


def test_the_last_move_of_a_turn_is_questioned_if_it_leaves_an_expedited_train_out():
    table = board(trains=[train("4", at=(0, 0))]).choose("switch")
    for x in (1, 0, 1, 0, 1):
        assert warned(table, Move("switch.move", train="4", route=((x, 0),))) == []
        table.move("4", (x, 0))
    assert warned(table, Move("switch.move", train="4", route=((0, 0),))) == []
    assert warned(table, Move("switch.move", train="4", route=((2, 0),))) == ["EXPEDITE_FAULT", "LAST_CHANCE"]


def test_declining_red_flags_or_a_yard_office_is_announced():
    table = full_office(hand=["redFlags"])
    assert warned(table, DRAW, END_DRAW) == ["COLLISION", "RED_FLAGS"]
    table.pass_turn()
    assert [warned(table, answer("redFlags", allow)) for allow in (True, False)] == [[], ["COLLISION"]]
    yard = [
        card("turnoutRight", (-2, 0), "sw"),
        card("curveRight", (-2, -1), "ne"),
        card("straight", (-1, -1), enhancements=["yardOffice"]),
    ]
    table = full_office(cards=yard)
    assert warned(table, DRAW, END_DRAW) == []
    table.pass_turn()
    assert [warned(table, answer("yardOffice", allow)) for allow in (True, False)] == [[], ["COLLISION"]]


def test_a_second_section_that_shuts_a_train_in_at_the_office_is_announced():
    trains = [stuck("7") | {"seat": 1}, train("10", at=(0, 0), seat=1), train("12", mainline=1)]
    mainline = ["plains", "plains", "doubleTrack"]
    table = board(2, phase="newTrain", superintendent=1, timetable={"1": "1"}, trains=trains, mainline=mainline)
    assert warned(table, Move("newTrain.placeCar", car="coach:loaded")) == []
    assert warned(table, Move("newTrain.secondSection")) == ["COLLISION"]


def needs_a_ruling(**more):
    """Train 12 has a track only if Train 8 is cleared to follow Train 10, which is a region ahead of it."""
    trains = [stuck("7"), train("8", at=(0, 0)), train("10", mainline=1, left=1), train("12", mainline=0)]
    return board(2, trains=trains, mainline=["plains", "tunnel", "plains"], **more)


def test_a_collision_that_hangs_on_a_ruling_is_announced_to_whoever_cannot_mend_it_later():
    table = needs_a_ruling()
    assert warned(table, DRAW, END_DRAW) == []
    table.pass_turn().pass_turn()
    assert [warned(table, answer("clearance", allow)) for allow in (True, False)] == [[], ["COLLISION"]]
    assert warned(needs_a_ruling(superintendent=1).pass_turn(), DRAW, END_DRAW) == ["COLLISION", "NEEDS_RULING"]


def test_a_clearance_is_questioned_when_the_follower_will_hit_the_train_ahead():
    table = board(phase="mainline", mainline=["tunnel", "plains"], trains=[train("8"), train("10", mainline=0)])
    assert [warned(table, answer("clearance", allow)) for allow in (True, False)] == [["COLLISION"], []]
    trains = [train("8"), train("10", mainline=0, left=1)]
    table = board(phase="mainline", mainline=["tunnel", "plains"], trains=trains)
    assert warned(table, answer("clearance", True)) == []


def test_a_train_left_out_as_the_game_ends_is_not_stranded():
    for stage, codes in ((11, ["OFF_THE_OFFICE"]), (12, [])):
        table = board(settings={"days": 1}, stage=stage, trains=[train("10", at=(1, 0))])
        assert warned(table, SWITCH, END_SWITCH) == codes


def test_only_the_player_to_act_is_warned():
    table = board(2, districts=[district(*spur()), district()], trains=[train("4", at=(2, -1))])
    assert warned(table, DRAW, END_DRAW) == ["EXPEDITE_FAULT"]
    assert dangers_of(seat_view(table.game, 1), [DRAW, END_DRAW]) == []


CHARGES = {*COLLISIONS, "expediteFault"}


def charged(game, move):
    """What the move costs its player by the end of the Mainline phase, as (at the least, at the most).

    Every later answer is tried: the player's own for the best, and Red Flags never. Everybody passes their turns.
    """
    player, stage = game.player, game.now

    def play_on(game, move):
        game, events = game.copy(), []
        game.listener = lambda _, event: events.append(event)
        apply(game, move)
        while game.phase == "localOps" and game.now == stage:
            game.end_turn()
            phases.run(game)
        cost = sum(e.details["amount"] for e in events if e.kind in CHARGES and e.details["player"] == player)
        if game.result or game.now > stage or game.phase == "cargo":
            return cost, cost
        answers = legal_moves(game)
        answers = {"cars": answers[:1], "extraStart": answers[:1], "redFlags": answers[1:]}.get(game.asking, answers)
        least, most = zip(*(play_on(game, answer) for answer in answers), strict=True)
        return cost + min(least), cost + (min if game.player == player else max)(most)

    return play_on(game, move)


def crowded(seed):
    rng = random.Random(seed)
    players = rng.choice([1, 1, 2, 3])
    yard = siding(-3, enhancements=rng.choice([[], ["yardOffice"]]))
    return board(
        players,
        seed=str(seed),
        settings={"days": 1, "maxCollisionsPerDay": 0, "maxCollisionsTotal": 0},
        districts=[district(*yard, office=rng.choice(["whistlePost", "depot"]), limits=(-4, 2))] * players,
        mainline=[rng.choice(["doubleTrack", "doubleTrack", "tunnel", "plains"]) for _ in range(players + 1)],
        timetable={str(stage): str(number) for stage, number in enumerate(rng.sample(range(1, 13), 9), 1)},
        hands=[[f"extra{13 + 2 * player}", f"extra{20 + player}", "redFlags"] for player in range(players)],
    )


def test_whatever_a_view_shows_will_be_charged_is_announced_and_what_is_announced_is_charged():
    announced = Counter()
    for seed in range(60):
        table, rng = crowded(seed), random.Random(seed)
        while not (game := table.game).result:
            move = random_move(game, rng)
            found = dangers_of(seat_view(game, game.player, shared=True), [move])
            amount = sum(danger.details.get("amount", 0) for danger in found if danger.reason is not WILL_CATCH_UP)
            if move.type in ("draw.end", "switch.end") or move.type.startswith("freightAgent"):
                least, most = charged(game, move)
                assert least <= amount <= most
            elif game.phase in ("newTrain", "mainline"):
                least, most = charged(game, move)
                best = min(charged(game, other)[0] for other in legal_moves(game))
                assert amount == 0 or best < amount <= most
                assert amount or least == best or least < most
            elif move == SWITCH or game.phase == "cargo":
                assert found == []
            announced[move.type] += bool(amount)
            table.make(move)
    assert len(+announced) >= 8, announced


def test_a_long_click_is_judged_though_it_plays_cards_that_the_view_has_not_seen():
    warnings = 0
    for seed in range(20):
        table, rng = (
            crowded(seed) if seed % 2 else busy_board(seed=str(seed), settings={"days": 1}),
            random.Random(seed),
        )
        while not table.game.result:
            view, click = seat_view(table.game, table.game.player), []
            before = snapshot(view)
            while table.game.actor == view.viewer and len(click) < rng.randint(1, 12):
                click.append(random_move(table.game, rng))
                table.make(click[-1])
            warnings += len([code_of(danger) for danger in dangers_of(view, click)])
            assert snapshot(view) == before
    assert warnings
