import json
import subprocess
import sys

import pytest

from stationmaster import cli
from stationmaster.engine.saves import read_save, replay
from stationmaster.lab.figures import comparison

SHORT = ("--settings", '{"days": 2}', "--type", "shortLine", "--games", "4")


@pytest.fixture
def command(monkeypatch, capsys):
    def run(*arguments, status=0):
        monkeypatch.setattr(sys, "argv", ["stationmaster", *map(str, arguments)])
        assert cli.main() == status
        printed = capsys.readouterr()
        return printed.err if status else json.loads(printed.out) if "--json" in arguments else printed.out

    return run


def test_the_figures_are_those_of_the_saves(command, tmp_path):
    found = command("simulate", *SHORT, "--first-seed", 40, "--saves", tmp_path / "new", "--json", "--jobs", 1)
    replays = [replay(read_save((tmp_path / "new" / f"{seed}.json").read_bytes())) for seed in range(40, 44)]
    games = [game for game, _, refusal in replays if game.result and not refusal]
    assert found["totals"] == [game.revenue[0] for game in games]
    assert [game.seed for game in games] == ["40", "41", "42", "43"]
    assert found["type"] == "Short Line"
    assert found["revenue"]["mean"] == pytest.approx(sum(found["bySource"].values()))
    assert found["wins"] == sum(bool(game.result.winners) for game in games)
    assert sum(found["turns"].values()) == 24
    assert found["tiersReached"]["depot"] == 1
    assert found["freightChain"]["built"] >= found["freightChain"]["spotted"] >= found["freightChain"]["finished"] > 0


def test_what_never_occurred_is_named(command):
    settings = ("--settings", '{"days": 2, "deck": {"radio": 1}}')
    never = command("simulate", *SHORT, *settings, "--json", "--jobs", 1)["never"]
    assert "maneuver.flyingSwitch" in never["moves"]
    assert "draw.end" not in never["moves"]
    assert "rotated" in never["events"]
    assert "drew" not in never["events"]
    assert "radio" in never["cards"], "it needs a Telephone, and none is dealt"
    assert "straight" not in never["cards"], "it isn't dealt"


def test_more_processes_play_the_same_games(command):
    one, two = (command("simulate", *SHORT, "--bot", "random", "--json", "--jobs", jobs) for jobs in (1, 2))
    assert one | {"cpuSeconds": 0} == two | {"cpuSeconds": 0}


def test_the_page_has_the_text_and_charts(command, tmp_path):
    text = command("simulate", "--games", 1, "--players", 2, "--html", tmp_path / "run.html")
    page = (tmp_path / "run.html").read_text("utf-8")
    assert text.splitlines()[1] in page
    assert "Player 2 (quick)" in page
    assert "<rect" in page


def test_a_bot_is_identical_to_itself(command):
    found = command("compare", *SHORT, "--json", "--jobs", 1)
    assert (found["identical"], found["t"]) == (4, None)


def test_settings_are_compared_on_the_same_seeds(command):
    doubled = '{"days": 2, "passengerPerCoach": 2, "freightPerLoad": 2}'
    found = command("compare", *SHORT, "--against-settings", doubled, "--json", "--jobs", 1)
    assert found["difference"]["mean"] == -found["first"]["mean"] < 0


def test_quick_beats_random_at_the_same_table(command):
    assert "better in 4," in command("compare", *SHORT, "--players", 2, "--against", "random", "--same-table")


def test_the_paired_difference_has_its_own_error():
    found = comparison([11, 22, 33, 40], [10, 20, 30, 42])
    assert (found["better"], found["worse"], found["identical"]) == (3, 1, 0)
    assert found["difference"] == {"mean": 1, "error": pytest.approx(1.0801, abs=1e-4)}
    assert found["t"] == pytest.approx(0.9258, abs=1e-4)


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        (["simulate", "--settings", "{days"], "settings text is"),
        (["simulate", "--settings", '{"weeks": 1}'], "weeks"),
        (["simulate", "--settings", '{"mode": "coop"}'], "2 to 4 players"),
        (["simulate", "--bot", "clever"], "clever"),
        (["simulate", "--bot", "quick,strong"], "--players 2"),
        (["simulate", "--type", "cutthroat"], "Cutthroat doesn't suit"),
        (["compare", "--same-table"], "two or more players"),
    ],
)
def test_a_mistake_is_named(command, arguments, complaint):
    assert complaint in command(*arguments, status=2)


def test_a_path_that_cannot_be_written_is_named(command, tmp_path):
    assert "run.html" in command("simulate", "--html", tmp_path / "missing" / "run.html", status=1)


def test_the_lab_needs_no_django_and_check_needs_no_bots():
    script = (
        "import sys; from stationmaster import cli; sys.argv[1:] = ['check', 'nothing']; cli.main();"
        "assert not {'stationmaster.bots', 'tqdm'} & set(sys.modules);"
        "assert [name for name in sys.modules if name.startswith('stationmaster.lab.')] == ['stationmaster.lab.check'];"
        "sys.argv[1:] = ['simulate', '--games', '1']; assert cli.main() == 0; assert 'django' not in sys.modules"
    )
    subprocess.run([sys.executable, "-c", script], check=True, capture_output=True)


def test_the_pace_is_that_of_the_saves(command, tmp_path):
    found = command("simulate", *SHORT, "--players", 2, "--saves", tmp_path, "--json", "--jobs", 1)
    empty, firsts, cabooses, seats = 0, [], 0, [0, 0]
    for path in tmp_path.glob("*.json"):
        save, events = read_save(path.read_bytes()), []
        game = replay(save, lambda _, event: events.append(event)).game  # noqa: B023
        turns = "".join("|" * (move["type"] == "localOps.choose") + move["type"] for move in save.moves).split("|")
        empty += sum("draw.end" in turn and "card.play" not in turn and "supply.lay" not in turn for turn in turns)
        switched = [event for event in events if event.kind == "chose" and event.details["option"] == "switch"]
        for seat, player in enumerate(game.seating):
            firsts.append(next((e.day * 12 - 12 + e.stage for e in switched if e.details["player"] == player), 99))
            cabooses += any("caboose" in row for row in game.districts[seat].cars.values())
            seats[seat] += game.revenue[player] / 4
    middle = sorted(firsts)[4]
    assert found["pace"] == {
        "switchTurns": pytest.approx(found["turns"]["switch"] / 24),
        "emptyDrawTurns": empty / 192,
        "freightAgentTurns": pytest.approx(found["turns"]["freightAgent"] / 24),
        "firstSwitchStage": None if middle == 99 else middle,
        "cabooseLeft": cabooses / 8,
    }
    assert empty
    assert [seat["mean"] for seat in found["bySeat"]] == seats
    assert found["seatGap"] == pytest.approx(max(seats) / min(seats) - 1)


WAY_FREIGHT = ("simulate", "--type", "wayFreight", "--jobs", 1)


def test_way_freight_keeps_its_pace_and_punishes_cheap_tricks(command):
    found = command(*WAY_FREIGHT, "--games", 12, "--tricks", "--json")
    pace, tricks = found["pace"], found["tricks"]
    assert (found["type"], found["settings"]["days"]) == ("Way Freight", 2)
    assert pace["switchTurns"] >= 0.25
    assert pace["emptyDrawTurns"] <= 0.05
    assert pace["freightAgentTurns"] <= 0.3
    assert (pace["firstSwitchStage"], pace["cabooseLeft"]) == (1, 0)
    assert found["levels"]["trainee"] == {"floor": tricks["floor"], "reached": 1}
    assert tricks["reachedWithoutSwitching"] == 0
    assert all(
        tricks["gains"][trick]["difference"]["mean"] < -5 for trick in ("neverSwitch", "hoardTrays", "dumpTrains")
    )


def test_the_tricks_are_in_the_text_and_on_the_page(command, tmp_path):
    text = command(*WAY_FREIGHT, "--games", 1, "--players", 2, "--tricks", "--html", tmp_path / "run.html")
    page = (tmp_path / "run.html").read_text("utf-8")
    for words in ("Always denying: ", "never switches reaches", "by seat", "Trainee", "play nothing", "caboose left"):
        assert words in text
        assert words in page
