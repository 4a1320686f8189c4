import random
from collections import Counter

import pytest

from stationmaster.bots.search.trying import position_key
from stationmaster.engine.explain import attempts, idle
from stationmaster.engine.layout import OFFICE
from stationmaster.engine.play import after, legal_moves
from stationmaster.engine.state import Turn
from stationmaster.engine.view import seat_view
from tests.support.boards import SHORT_LINE, board, card, dealt, district, office, random_move, siding, spur, train
from tests.support.busy_board import busy_board
from tests.support.invariants import assert_well_worded

STUB = (2, -1)


def said(table, name):
    game = table.game
    (item,) = (item for item in idle.held_trains(game) + idle.idle_facilities(game, 0) if item.name == name)
    return " ".join(cause.sentence for cause in item.causes)


def tipple(**state):
    return spur("mineTipple", **state)


def loaded_tipple(**state):
    return [*spur()[:2], card("mineTipple", STUB, green=["hopper:loaded"], **state)]


AT_WORK = {"work": {"car": "hopper:loaded", "way": "out"}}
ON_THE_MAIN = card("straight", (1, 0), cars=["tank:empty"])
CASES = [
    ({"cards": tipple()}, "Mine Tipple", "Have the Freight Agent stock the green box."),
    (
        {"cards": tipple(), "classification": {"hopper:loaded": 8}},
        "Mine Tipple",
        "Stocking waits for a loaded hopper, and the Division Yard has none. Classification holds 8",
    ),
    ({"classification": {"coach:loaded": 8}}, "Depot", "Stocking waits for a loaded coach"),
    ({"cards": loaded_tipple()}, "Mine Tipple", "waits for a train to set one out there"),
    ({"cards": loaded_tipple()[2:]}, "Mine Tipple", "waits for track that joins it"),
    ({"cards": loaded_tipple(cars=["tank:empty"] * 4)}, "Mine Tipple", "The card is full"),
    ({"cards": tipple(sign=AT_WORK)}, "Mine Tipple", "Have the Freight Agent unjam it."),
    ({"cards": loaded_tipple(cars=["hopper:empty"]), "trains": [train("10", at=STUB)]}, "Mine Tipple", "it away."),
    (
        {"cards": loaded_tipple(cars=["hopper:empty"], carsWest=1), "trains": [train("10", at=STUB)]},
        "Mine Tipple",
        "Every way out couples cars again",
    ),
    ({"office": "whistlePost"}, "Whistle Post", "waits for a Depot card"),
    ({"trains": [train("1", "engine", "coach:loaded", at=OFFICE)]}, "Depot", "wait for another train"),
    (
        {"cards": [office(green=["coach:loaded"], red=["coach:loaded"])],
         "trains": [train("5", "engine", "coach:loaded", at=OFFICE)]},
        "Depot",
        "Boarding waits for a train with one.",
    ),
    ({"cards": [ON_THE_MAIN], "trains": [train("10", at=OFFICE)]}, "Train 10", "Switch it clear."),
    ({"cards": [ON_THE_MAIN], "trains": [train("6", at=OFFICE)]}, "Train 6", "waits for a train that can clear"),
    ({"cards": [ON_THE_MAIN], "trains": [train("9", seat=0, waiting=True)]}, "Train 9", "waits for a train that can"),
    ({"cards": spur(), "trains": [train("6", at=STUB)]}, "Train 6", "Switch it back there."),
    ({"cards": spur(cars=["tank:empty"]), "trains": [train("6", at=STUB)]}, "Train 6", "waits for the cars at 1,-1"),
    ({"cards": spur(), "trains": [train("6", at=STUB), train("8", at=(1, -1))]}, "Train 6", "waits for Train 8"),
    ({"office": "whistlePost", "trains": [train("6", at=(1, 0)), train("8", at=OFFICE)]}, "Train 6", "free A/D track"),
    ({"trains": [train("9", "caboose", "engine", "tank:empty", at=OFFICE)]}, "Train 9", "Switch it so that"),
    ({"limits": (-1, 1), "trains": [train("9", "caboose", "engine", "tank:empty", at=OFFICE)]}, "Train 9", "It waits"),
]  # fmt: skip


@pytest.mark.parametrize(("setup", "name", "says"), CASES)
def test_why_names_a_cure_only_where_it_can_be_done(setup, name, says):
    assert says in said(board(**setup), name)


def test_a_facility_that_only_lacks_cars_from_the_yard_is_waiting_and_not_stuck():
    table = board(
        cards=[*spur()[:2], card("mineTipple", STUB, cars=["hopper:empty"])], classification={"hopper:loaded": 8}
    )
    assert not idle.idle_facilities(table.game, 0)[1].stuck


def deadlock():
    posts = [district(*spur(), office="whistlePost"), district(office="whistlePost")]
    return board(2, districts=posts, trains=[train("10", at=OFFICE), train("9", at=OFFICE, seat=1)])


def test_a_deadlock_names_the_train_that_has_a_siding():
    assert "Switch Train 10 off its Office" in said(deadlock(), "Train 9")
    assert "Switch" not in said(deadlock(), "Train 10")


@pytest.mark.parametrize(
    ("id", "cards", "says"),
    [("5", tipple(), "only to clear the main"), ("9", tipple(), "to and from industries"), ("9", [], "pick up cars")],
)
def test_moves_are_offered_for_what_the_trains_here_can_do(id, cards, says):
    assert says in attempts.use_of_moves(seat_view(board(cards=cards, trains=[train(id, at=OFFICE)]).game, 0))


@pytest.mark.parametrize("key", ["prepPlant", "smallYard", "helpers", "redFlags", "derail"])
def test_a_card_with_nowhere_to_go_is_not_told_to_pick_a_place(key):
    assert " Keep " in attempts.why_unplayable(seat_view(board(hand=[key]).game, 0), "card.play", key).sentence


def in_turn(game, seat, option):
    twin = game.copy()
    twin.seat, twin.phase, twin.asking, twin.turn, twin.result = seat, "localOps", option, Turn(), None
    twin.turn.moves_left = 99
    return twin


def switchable(game, seat, done):
    frontier, seen = [in_turn(game, seat, "switch")], set()
    for now in frontier:
        for move in legal_moves(now):
            if move.type in ("switch.move", "switch.dropCars", "switch.sortConsist"):
                if done(then := after(now, move)):
                    return True
                then.turn.freight_worked = {}
                if (key := position_key(then)) not in seen:
                    seen.add(key)
                    frontier.append(then)
    return False


def can_be_done(game, seat, at, cause):
    """For each cure that a sentence may end with, the engine's own answer."""
    id, other = cause.details.get("train"), cause.details.get("other_train")

    def agent(act):
        moves = legal_moves(in_turn(game, seat, "freightAgent"))
        return any(move.type == f"freightAgent.{act}" and move.at == at and move.box != "green" for move in moves)

    def pulled_clear(then):
        return then.trains[id].at != at and at in then.district.cars

    def clear(then):
        return cause.blocker not in then.district.cars and not then.train_at(seat, cause.blocker)

    return {
        "stock the green box.": lambda: agent("stock"),
        "stock the Office's green box.": lambda: agent("stock"),
        "Agent clear it.": lambda: agent("clear"),
        "Agent unjam": lambda: agent("unjam"),
        "Switch it away.": lambda: switchable(game, seat, pulled_clear),
        "Switch it back there.": lambda: switchable(game, seat, lambda then: then.trains[id].at == OFFICE),
        "Switch it so that": lambda: switchable(game, seat, lambda then: then.trains[id].made_up),
        "Switch it clear.": lambda: switchable(game, seat, clear),
        "Set that car out": lambda: switchable(game, seat, lambda then: not then.trains[id].hotbox),
        "onto a siding.": lambda: switchable(game, game.trains[other].seat, lambda then: then.trains[other].at[1]),
    }  # fmt: skip


AWAITING = (
    " wait",
    " goes when",
    " comes in when",
    " starts when",
    " can leave",
    " work when",
    "cars return",
    "Wait for",
)


def tables():
    yield from (board(settings={"days": 1}, stage=9, **setup) for setup, _, _ in CASES)
    yield from (busy_board(seed=str(seed), settings={"days": 1}) for seed in range(4))
    yield busy_board(settings={"days": 1}, classification={"boxcar:loaded": 7, "coach:loaded": 5})
    yield board(cards=[*siding(-3), *tipple()], limits=(-4, 3), settings={"days": 1}, timetable={"1": "6", "2": "9"})
    yield from (dealt(players, settings=SHORT_LINE | {"days": 2}) for players in (1, 3))
    yield deadlock()


def test_every_cure_that_why_names_can_be_done_or_it_says_what_it_waits_for():
    tried = Counter()
    for seed, table in enumerate(tables()):
        game, rng = table.game, random.Random(seed)
        while not game.result and len(table.moves) < 150:
            causes = [(train.seat, None, idle.why_held(game, train)) for train in game.trains.values()]
            for seat, each in enumerate(game.districts):
                causes += [
                    (seat, at, cause) for at in each.layout.facilities for cause in idle.why_idle(game, seat, at)
                ]
            for seat, at, cause in (found for found in causes if found[2]):
                assert_well_worded(cause.sentence)
                cure = " " + cause.sentence.partition(". ")[2]
                named = {words: test for words, test in can_be_done(game, seat, at, cause).items() if words in cure}
                assert all(test() for test in named.values()), cause
                assert named or any(words in cure for words in AWAITING), cause
                tried.update(named.keys())
            table.make(random_move(game, rng))
    assert len(tried) >= 8, tried
