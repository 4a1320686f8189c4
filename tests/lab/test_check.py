import json
import subprocess
import sys
from pathlib import Path

import pytest

from stationmaster.lab.check import check_files
from tests.support.boards import board, dealt


@pytest.fixture
def write(tmp_path):
    def write(name, table, **changes):
        (tmp_path / name).write_text(json.dumps(table.save.to_json() | changes))
        return str(tmp_path / name)

    return write


@pytest.fixture
def check(capsys):
    def check(*paths, as_json=True):
        status = check_files(paths, as_json)
        lines = capsys.readouterr().out.splitlines()
        return status, [json.loads(line) for line in lines] if as_json else lines

    return check


def finished():
    return board(2, settings={"days": 1}, stage=12, revenue=[2, 5]).pass_stages()


def over_the_limit():
    table = dealt().choose("draw")
    return table, {"moves": [*table.moves, {"type": "draw.end"}, {"type": "draw.deck"}]}


def test_a_game_in_progress(write, check):
    table = dealt(2).choose("draw")
    path = write("a.json", table)
    head = {"file": path, "ok": True, "played": 1, "actor": table.game.actor, "result": None}
    assert check(path) == (0, [head | {"position": table.position, "legal": table.legal()}])


def test_a_finished_game(write, check):
    status, [found] = check(write("a.json", finished()))
    assert (status, found["actor"], found["legal"], found["result"]) == (0, None, [], {"why": "days", "winners": [1]})


def test_a_refused_move_counts_from_one_and_shows_the_board_before_it(write, check):
    table, changes = over_the_limit()
    status, [found] = check(write("a.json", table, **changes))
    assert (status, found["ok"], found["played"]) == (1, False, 1)
    assert (found["refused"]["move"], found["refused"]["code"]) == (2, "HAND_LIMIT")
    assert "You hold 6 cards" in found["refused"]["reason"]
    assert (found["position"], found["legal"]) == (table.position, table.legal())


def test_each_file_gets_its_line_in_order_and_one_bad_file_fails_the_run(write, check, tmp_path):
    paths = [str(tmp_path / "missing"), str(tmp_path), write("b.json", dealt(), position={"day": 99})]
    paths.append(write("a.json", dealt()))
    status, found = check(*paths)
    assert (status, [entry["file"] for entry in found], found[-1]["ok"]) == (1, paths, True)
    assert [sorted(entry) for entry in found[:-1]] == [["error", "file", "ok"]] * 3


def test_in_words(write, check):
    table, changes = over_the_limit()
    paths = [write("a.json", finished()), write("b.json", table, **changes), write("c.json", dealt(), version=2)]
    _, (over, refused, newer) = check(*paths, as_json=False)
    assert over.startswith(f"{paths[0]}: 4 moves played. ")
    assert "Bo wins" in over
    assert refused.startswith(f"{paths[1]}: Move 2 of 3 is refused. You hold 6 cards")
    assert "newer version" in newer


def test_a_name_cannot_steer_the_terminal_and_keeps_its_own_script(write, check):
    _, [line] = check(write("a.json", dealt(), players=["\x1b[2J\n駅長"]), as_json=False)
    assert "\\x1b[2J\\n駅長" in line


def test_the_command_loads_no_django_and_survives_a_terminal_that_lacks_the_letters(write):
    program = "import sys; from stationmaster.cli import main; status = main(); print(*sys.modules); sys.exit(status)"
    done = subprocess.run(
        [sys.executable, "-c", program, "check", write("a.json", dealt(), players=["駅長"])],
        capture_output=True,
        text=True,
        cwd=Path(__file__).parents[2],
        env={"PYTHONIOENCODING": "ascii"},
    )
    assert (done.returncode, done.stderr) == (0, "")
    assert "0 moves played" in done.stdout
    assert "django" not in done.stdout.split()
