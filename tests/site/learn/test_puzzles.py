import json
from collections import Counter

import pytest
from django.core.management import CommandError, call_command

from stationmaster.engine.moves import Move, read_move
from stationmaster.engine.play import after, legal_moves
from stationmaster.engine.position.write import write_position
from stationmaster.engine.rules.local_operations import CHOICES
from stationmaster.engine.saves import replay
from stationmaster.site.learn import puzzle_maker
from stationmaster.site.learn.models import Achievement
from stationmaster.site.learn.puzzles import GRADES, collection, read_puzzle
from tests.site.learn.playing import click, key_in, undo, words_of


def solvable_within(puzzle, moves):
    """By trying everything, with none of the planner's short cuts."""
    start = after(puzzle.save.start(), CHOICES["switch"])
    start.turn.moves_left = moves
    frontier, seen = [start], set()
    for game in frontier:
        if puzzle.goal.met(game, []):
            return True
        for move in legal_moves(game):
            if move.type != "switch.end":
                twin = after(game, move)
                (train,), district = twin.trains.values(), twin.district
                cars = frozenset(district.cars.items()), frozenset(district.cars_west.items())
                if (key := (train.at, train.row, cars, twin.turn.moves_left)) not in seen:
                    seen.add(key)
                    frontier.append(twin)
    return False


def assert_sound(puzzle):
    events = []
    game, _, refusal = replay(puzzle.save, lambda _, event: events.append(event))
    assert refusal is None
    assert puzzle.judge(game, events) == (True, "", puzzle.par)
    assert (
        json.dumps(write_position(puzzle.save.start())["districts"] + puzzle.save.position["trains"]).count(
            puzzle.goal.car
        )
        == 1
    )
    assert not solvable_within(puzzle, puzzle.par - 1)


def test_there_are_eight_different_puzzles_of_each_grade_easiest_first():
    pars = [puzzle.par for puzzle in collection().values()]
    assert pars == sorted(pars)
    assert Counter(pars) == dict.fromkeys(GRADES, 8)
    assert len({json.dumps(puzzle.save.position) for puzzle in collection().values()}) == len(pars)


@pytest.mark.parametrize("number", collection())
def test_the_solution_works_and_nothing_shorter_does(number):
    assert_sound(collection()[number])


def test_trying_everything_does_find_a_way_that_exists():
    assert solvable_within(collection()[9], collection()[9].par)


def test_the_command_makes_sound_puzzles(tmp_path, monkeypatch):
    monkeypatch.setattr(puzzle_maker, "GRADES", {2: "", 3: ""})
    call_command("make_puzzles", tmp_path / "new.json", seed="test", each=1)
    made = [read_puzzle(1, given) for given in json.loads((tmp_path / "new.json").read_text())]
    assert [puzzle.par for puzzle in made] == [2, 3]
    for puzzle in made:
        assert_sound(puzzle)
    with pytest.raises(CommandError, match="at least 1"):
        call_command("make_puzzles", tmp_path / "none.json", each=0)


def first_solution():
    save = collection()[1].save
    return [read_move(move, save.rules) for move in save.moves[1:]]


def solve(client, *detour):
    address = client.post("/puzzles/1/start/").url
    click(key_in(address), *detour, *first_solution())
    return words_of(client.get(f"{address}coach/"))


def test_the_best_count_is_kept(ada):
    assert "Solved in 4 Moves! It can be done in 2." in solve(ada, *THERE_AND_BACK)
    assert "Solved in 4" in words_of(ada.get("/puzzles/"))
    assert "Solved in 2 Moves! There is no shorter way." in solve(ada)
    solve(ada, *THERE_AND_BACK)
    assert Achievement.objects.get().moves == 2
    assert "You have matched 1 of 40" in words_of(ada.get("/puzzles/"))


def test_a_second_turn_solves_nothing(ada):
    address = ada.post("/puzzles/1/start/").url
    first, *rest = first_solution()
    click(key_in(address), first, Move("switch.end"), *rest)
    assert "that turn is over" in words_of(ada.get(f"{address}coach/"))
    assert not Achievement.objects.exists()
    for _ in range(len(rest) + 1):
        undo(key_in(address))
    assert "Moves used: 1" in words_of(ada.get(f"{address}coach/"))


THERE_AND_BACK = [
    Move("switch.move", train="10", route=((-1, 0), (-2, 0), (-3, 0))),
    Move("switch.move", train="10", route=((-2, 0), (-1, 0), (0, 0))),
]


@pytest.mark.parametrize(
    ("moves", "why"),
    [
        (THERE_AND_BACK * 3, "There are no Moves left."),
        ([Move("draw.deck")], "A puzzle is one Switch turn, and this is a Draw turn."),
        ([Move("draw.end")], "A puzzle is one Switch turn, and that turn is over."),
    ],
)
def test_a_puzzle_that_cannot_be_solved_any_more_says_so_and_is_dealt_anew(ada, moves, why):
    address = ada.post("/puzzles/1/start/").url
    click(key_in(address), *moves)
    assert f"Not solved. {why} Try again" in words_of(ada.get(f"{address}coach/"))
    assert ada.post("/puzzles/1/start/").url != address


def test_the_last_move_leaves_a_free_set_out_and_a_solved_puzzle_stays_solved(ada):
    address = ada.post("/puzzles/1/start/").url
    *runs, set_out = first_solution()
    click(key_in(address), *THERE_AND_BACK * 2, *runs)
    assert "Moves used: 6" in words_of(ada.get(f"{address}coach/"))
    click(key_in(address), set_out)
    assert Achievement.objects.get().moves == 6
    click(key_in(address), Move("switch.end"))
    assert "Solved in 6 Moves!" in words_of(ada.get(f"{address}coach/"))


@pytest.mark.django_db
def test_anyone_can_watch_a_solution(client):
    page = words_of(client.get("/puzzles/40/solution/?move=99"))
    assert "Puzzle 40, solved in 6 Moves" in page
    assert "unfinished" not in page.lower()
    for address in ("/puzzles/41/solution/", "/puzzles/one/solution/"):
        assert client.get(address).status_code == 404
    assert client.post("/puzzles/0/start/").status_code == 404
