"""docs/saves.md says what the engine does."""

import re
from pathlib import Path

from stationmaster.engine import chance
from stationmaster.engine.edition1 import EDITION_1
from stationmaster.engine.saves import read_save, replay
from stationmaster.lab.check import check_files
from tests.engine.test_refusals import REASONS

PAGE = (Path(__file__).parents[2] / "docs" / "saves.md").read_text(encoding="utf-8")
NAMED = set(re.findall(r"`([\w.]+)`", PAGE))


def blocks(language):
    return re.findall(rf"```{language}\n(.*?)```", PAGE, re.DOTALL)


def test_its_saves_replay():
    assert [replay(read_save(text))[1:] for text in blocks("json")] == [(2, None), (3, None)]


def test_its_check_prints_what_it_shows(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    Path("game.json").write_text(blocks("json")[0])
    check_files(["game.json"], as_json=False)
    assert blocks("console") == [f"$ stationmaster check game.json\n{capsys.readouterr().out}"]


def test_its_roll_is_the_engines():
    scope = {}
    exec(*blocks("python"), scope)
    assert scope["roll"]("駅", "timetable", 9) == chance.roll("駅", "timetable", 9)


def test_it_names_every_move_setting_and_card():
    assert {
        *EDITION_1.move_types,
        *EDITION_1.settings,
        *EDITION_1.mainline,
        *(key for key, card in EDITION_1.cards.items() if card.group != "train"),
    } <= NAMED


def test_it_lists_exactly_the_codes_that_refuse_a_move():
    # These say why a train is held, and never why a move is refused.
    holds = "STARTING OUTLAWED SPEECHES HOTBOX OFF_THE_OFFICE NOT_MADE_UP TRACK_FOULED NO_FREE_TRACK STILL_RUNNING"
    holds += " DOUBLE_TRACK_FULL OPPOSING_TRAIN RED_FLAGS ABS_SIGNALS DENIED"
    assert {name for name in NAMED if name.isupper()} == {reason.code for reason in REASONS} - set(holds.split())
