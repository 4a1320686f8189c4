import json

import pytest

from stationmaster.engine.reading import Unreadable
from stationmaster.engine.saves import read_save, replay
from tests.support.boards import dealt

DRAW = [{"type": "localOps.choose", "option": "draw"}, {"type": "draw.deck"}]
SAVE = {"format": "stationmaster-save", "version": 1, "rules": 1, "seed": "430", "players": ["Åsa", "駅長 🚂"]}


def text(**changes):
    return json.dumps(SAVE | changes, ensure_ascii=False)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"])
def test_a_file_reads_the_same_in_any_unicode_encoding_indentation_and_key_order(encoding):
    untidy = json.dumps(SAVE | {"moves": DRAW}, ensure_ascii=False, indent="\t", sort_keys=True).replace("\n", "\r\n")
    save = read_save(f"\r\n{untidy}\r\n".encode(encoding))
    assert save == read_save(text(moves=DRAW))
    assert save.players == ("Åsa", "駅長 🚂")


def test_settings_and_moves_may_be_left_out_and_other_keys_are_ignored():
    save = read_save(text(title="A good one", saved=[2027]))
    assert save.to_json() == SAVE | {"settings": dealt(2).game.settings.to_json(), "moves": []}


@pytest.mark.parametrize(("given", "seed"), [(430, "430"), (0, "0"), ("", ""), ("007", "007"), ("駅" * 64, "駅" * 64)])
def test_a_seed_is_text_or_a_whole_numbers_digits(given, seed):
    assert read_save(text(seed=given)).seed == seed


@pytest.mark.parametrize(
    ("data", "says"),
    [
        (b"", "is empty"),
        (" \r\n".encode("utf-16"), "is empty"),
        *((text(moves=DRAW).encode()[:end], "cut short") for end in (1, 20, 42, 86, 92, -1, -2, -3)),
        (text().encode("utf-16")[:-3], "cut short"),
        (b"Dear Ada, here is my game", "not JSON"),
        (b"<html></html>", "not JSON"),
        (b"{'format': 'stationmaster-save'}", "not JSON"),
        (text() + text(), "not JSON"),
        (b"\x89PNG\r\n\x1a\n\xff\xfe", "not JSON"),
        (text(players=["Åsa"]).encode("latin-1"), "UTF-8"),
        *((data, "not a Station Master save") for data in ("[]", "null", "7", "{}", text(format="chess"))),
        ('{"engineVersion": "0.7.2", "history": []}', "original TypeScript game"),
        (text(version=2), "newer version"),
        (text(rules=2), "newer version"),
        *((text(version=version), "version") for version in (None, 0, "1", True)),
        *((text(seed=seed), "seed") for seed in (None, -1, 4.5, True, "x" * 65, 10**64, [])),
        (json.dumps(SAVE | {"seed": "\ud800"}), "seed"),
        *((text(players=players), "players") for players in (None, [], ["a"] * 5, [7], "Ada")),
        (text(moves={}), "moves"),
        (text(settings={"speed": 1}), "speed"),
        ('{"seed": ' + "9" * 5000 + "}", "too long"),
    ],
)
def test_a_file_that_is_no_save_gets_one_sentence_that_says_why(data, says):
    with pytest.raises(Unreadable, match=says) as refused:
        read_save(data)
    assert str(refused.value).endswith(".")
    assert ". " not in str(refused.value)


@pytest.mark.parametrize(("bad", "code"), [(DRAW[1], "ALREADY_DRAWN"), ("draw", "BAD_MOVE")])
def test_a_replay_stops_at_the_first_refused_move_and_the_save_keeps_them_all(bad, code):
    save = read_save(text(moves=[*DRAW, bad, {"type": "draw.end"}]))
    game, played, refusal = replay(save)
    assert (played, refusal.code, len(game.hand), len(save.to_json()["moves"])) == (2, code, 7, 4)
