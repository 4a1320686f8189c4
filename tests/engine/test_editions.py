"""Edition 1 stays as it was released, and other rules run beside it."""

import ast
import json
import pickle
import random
import re
from concurrent.futures import ProcessPoolExecutor
from dataclasses import FrozenInstanceError, fields, replace
from hashlib import sha256
from itertools import zip_longest
from multiprocessing import get_context
from pathlib import Path

import pytest

import stationmaster
from stationmaster.bots import decide
from stationmaster.bots.odds import known_odds
from stationmaster.drawing import district, faces, sprite, squares
from stationmaster.engine import labels, ruleset
from stationmaster.engine.cards.facilities import Industry, Modifier
from stationmaster.engine.cards.trains import TrainCard
from stationmaster.engine.edition1 import EDITION_1
from stationmaster.engine.explain import attempts, cards, forecast, idle
from stationmaster.engine.game_types import preset, type_name
from stationmaster.engine.moves import Move
from stationmaster.engine.play import alphabet, legal_moves
from stationmaster.engine.reading import Unreadable
from stationmaster.engine.rules.rule import allowed, by_name, end_turn, plain
from stationmaster.engine.saves import read_save, replay
from stationmaster.engine.settings import Setting, read_settings
from stationmaster.engine.view import seat_view
from stationmaster.lab import figures
from stationmaster.lab.check import report
from stationmaster.lab.records import Trial, record
from tests.support import edition2
from tests.support.boards import SHORT_LINE, Table, board, dealt, random_game, random_move, spur, train
from tests.support.edition2 import EDITION_2
from tests.support.invariants import assert_well_worded, snapshot

ADDED_TRAINS = [TrainCard(23, "Milk Run", freight=4, caboose=True), TrainCard(24, "Special", coaches=2, extra=True)]
VARIANT = EDITION_1.variant(
    stages=9, night_stages=(1, 9), shift_stages=(4, 9), departments=4, hand_limit=4, hand_limit_with_red_flags=6,
    large_hand=7, moves=4, train_cars=5, card_cars=3, spare_crew_trays=2, collision_fine=2, cabooses=2,
    rolling_stock=EDITION_1.rolling_stock | {"coach": 3},
    offices=EDITION_1.offices | {"depot": EDITION_1.offices["depot"]._replace(name="Halt", tracks=3, porters=2)},
    industries=EDITION_1.industries | {"dairy": Industry("Dairy <&>", 12, ("reefer", "tank"), 2, 1, ())},
    modifiers=EDITION_1.modifiers | {"churns": Modifier("Churns", 12, ("dairy",), green=1, workers=1)},
    trains=EDITION_1.trains
    | {"train9": EDITION_1.trains["train9"]._replace(freight=1, coaches=1)}
    | {card.key: card for card in ADDED_TRAINS},
)  # fmt: skip


def digest(text):
    return sha256(text.encode()).hexdigest()[:16]


def without_words(value):
    """A field left at its default is left out, so that adding one changes nothing."""
    if hasattr(value, "items"):
        return [[key, without_words(inner)] for key, inner in value.items()]
    if hasattr(value, "_fields"):
        kept = set(value._fields) - {"name", "title", "designers_name", "summary", "effect"}
        return {name: getattr(value, name) for name in kept if getattr(value, name) != value._field_defaults.get(name)}
    return value


def test_edition_1_has_the_numbers_and_tables_that_it_was_released_with():
    apart = ("module", "settings", "move_types", "group_rules", "own_rules")
    data = {
        each.name: without_words(getattr(EDITION_1, each.name)) for each in fields(EDITION_1) if each.name not in apart
    }
    assert digest(json.dumps(data, sort_keys=True)) == "8cb0d334a65e12a9"


def test_edition_1_has_the_settings_and_moves_that_its_saves_and_links_use():
    first = [(key, list(row.choices or ()), row.span) for key, row in EDITION_1.settings.items() if row.field]
    usual = [read_settings({}, players, EDITION_1).to_json() for players in (1, 4)]
    kinds = sorted(
        (kind.name, kind.questions, kind.fields) for kind in EDITION_1.move_types.values() if not kind.house_rule
    )
    # Links number the legal moves in sorted order, which goes by the order of these fields.
    order = Move._fields[: Move._fields.index("allow") + 1]
    assert digest(json.dumps([first, usual, kinds, order])) == "e50fd4383639056f"


def test_a_games_canonical_text_is_what_the_first_release_took_its_digest_of():
    save = random_game("canon", 2, settings={"days": 1, "deck": {"radio": 2}}).save
    assert digest(save.canonical()) == "349374ffc3161972"
    noted = save._replace(players=("X", "Y"), moves=[move | {"note": "why"} for move in save.moves])
    assert noted.canonical() == save.canonical()


def test_rules_cannot_be_changed_in_place():
    with pytest.raises(FrozenInstanceError):
        EDITION_1.moves = 7
    with pytest.raises(TypeError):
        EDITION_1.industries["dairy"] = VARIANT.industries["dairy"]


def test_a_save_keeps_its_edition_whatever_the_newest_is():
    old, new = (random_game(1, settings={"days": 1}, rules=rules).save for rules in (EDITION_1, EDITION_2))
    texts = [json.dumps(save.to_json()) for save in (old, new)]
    with edition2.registered():
        assert ruleset.newest() is EDITION_2
        assert [read_save(text) for text in texts] == [old, new]
        assert [read_save(text).to_json()["rules"] for text in texts] == [1, 2]
    with pytest.raises(Unreadable, match="rules 2, where this one reads up to 1"):
        read_save(texts[1])
    assert old._replace(moves=[]).canonical() != new._replace(moves=[]).canonical()


def test_what_edition_2_adds_works_there_and_is_unknown_to_edition_1():
    def switching(rules, **more):
        return board(rules=rules, trains=[train("10", at=(0, 0))], **more).choose("switch")

    new = switching(EDITION_2, hand=["overtime"], settings={"overtimeMoves": 3})
    assert (
        labels.in_full(new.game, Move("maneuver.overtime", train="10")) == "Play Overtime. Keep the crew of Train 10 on"
    )
    assert "maneuver.overtime" in alphabet(new.game)
    assert new.play("maneuver.overtime", train="10").game.turn.moves_left == 10
    assert new.history()[-1] == "Ada paid Overtime on Train 10."
    assert new.refusal("maneuver.overtime", train="10").sentence.startswith("You hold no Overtime card.")
    assert cards.describe("overtime", EDITION_2) == "A Switch turn has more than its 7 Moves."

    old = switching(EDITION_1)
    assert (old.game.turn.moves_left, old.code("maneuver.overtime", train="10")) == (6, "BAD_MOVE")
    assert "maneuver.overtime" not in alphabet(old.game)
    for more in ({"hand": ["overtime"]}, {"settings": {"overtimeMoves": 2}}, {"settings": {"deck": {"overtime": 1}}}):
        with pytest.raises(Unreadable):
            switching(EDITION_1, **more)


def test_a_house_rule_added_to_edition_1_changes_only_the_games_that_turn_it_on():
    passing = plain("localOps.pass", "option", allowed, end_turn, "Pass").only_with("passing")
    later = replace(
        EDITION_1,
        settings=EDITION_1.settings | {"passing": Setting("", "Passing", "A turn may be passed.")},
        move_types=EDITION_1.move_types | by_name(passing),
    )
    before = random_game(2, settings={"days": 1})
    for given in ({"days": 1}, {"days": 1, "passing": False}):
        now = random_game(2, settings=given, rules=later)
        assert (now.save.to_json(), now.save.canonical()) == (before.save.to_json(), before.save.canonical())
        assert type_name(now.game.settings, 1) == "Solitaire"
    off, on = board(rules=later), board(rules=later, settings={"passing": True})
    assert alphabet(off.game) == alphabet(board().game) == ["interchange.sort", "localOps.choose", "maneuver.redFlags"]
    assert off.code("localOps.pass") == "WRONG_PHASE"
    assert "localOps.pass" in alphabet(on.game)
    assert on.play("localOps.pass").game.stage == 2
    assert (on.save.to_json()["settings"]["passing"], type_name(on.game.settings, 1)) == (True, "Custom")


def everything_shown(game):
    """What a table could say and draw of this moment."""
    view, rules, names = seat_view(game, game.player), game.rules, ["Ada", "Bo"]
    refusals = [attempts.why_unplayable(view, "card.play", card) for card in view.hand]
    refusals += [attempts.card_on_square(view, "card.play", card, view.seat, (1, 1)) for card in view.hand]
    refusals += forecast.dangers(view)
    refusals += [
        cause for each in idle.held_trains(view) + idle.idle_facilities(view, view.seat) for cause in each.causes
    ]
    pictures = [
        district.picture(squares.scenes(view, view.seat).values()),
        *(faces.face(key, rules) for key in view.hand),
    ]
    for picture in pictures:
        assert "<&>" not in picture
        assert set(re.findall(r'href="#([\w-]+)"', picture)) <= SYMBOLS
    return (
        [refusal.sentence for refusal in refusals if refusal],
        pictures,
        [labels.in_full(view, move, names) for move in legal_moves(view)],
    )


SYMBOLS = set(re.findall(r'id="([\w-]+)"', sprite.definitions()))


def bots_play(rules, bots, days):
    """A game of two, giving all that is shown before each decision, and then its history."""
    table = dealt(2, seed="beside", settings=SHORT_LINE | {"days": days}, rules=rules)
    while (player := table.game.actor) is not None:
        yield everything_shown(table.game)
        for choice in decide(bots[player], seat_view(table.game, player), "bot"):
            table.make(choice.move)
    assert snapshot(replay(table.save).game) == snapshot(table.game)
    yield table.history(), report(replay(table.save))


@pytest.mark.parametrize(("bots", "days"), [(("random", "quick"), 2), (("strong", "quick"), 1)])
def test_games_under_different_rules_take_turns_in_one_process(bots, days, monkeypatch):
    alone = list(bots_play(EDITION_1, bots, days))
    # Whatever fell back on edition 1, and didn't ask the game, would now fail.
    monkeypatch.setattr(ruleset, "_EDITIONS", {})
    others = (bots_play(rules, bots, days) for rules in (VARIANT, EDITION_2, EDITION_1))
    variant, second, first = ([step for step in game if step] for game in zip(*zip_longest(*others), strict=True))
    assert first == alone
    assert second[-1] != first[-1] != variant[-1]


@pytest.mark.parametrize(
    ("rules", "expected"), [(EDITION_2, {"maneuver.overtime"}), (VARIANT, {"dairy", "churns", "train23", "extra24"})]
)
def test_what_is_added_gets_played_explained_and_written_down(rules, expected, monkeypatch):
    monkeypatch.setattr(ruleset, "_EDITIONS", {})
    for key in rules.names.keys() - {"office"}:
        assert_well_worded(cards.describe(key, rules))
        assert cards.summary(key, rules) or key in rules.track or key not in rules.cards
    hand = [key for key in ("overtime", "dairy", "churns", "train23", "extra24") if key in rules.cards]
    played = set()
    for seed in range(8):
        rng, trains = random.Random(seed), [train("10", at=(0, 0))]
        sites = spur("dairy") if seed % 2 and "dairy" in hand else spur()[:2]
        table = board(rules=rules, hand=hand, cards=sites, trains=trains, settings={"days": 1})
        while not table.game.result:
            everything_shown(table.game)
            table.make(move := random_move(table.game, rng))
            played.add(move.card if move.type == "card.play" else move.type)
        assert all(table.history())
        assert (
            Table(table.save._replace(position=table.position, moves=())).position["districts"]
            == table.position["districts"]
        )
    assert expected <= played


def test_a_variants_numbers_are_the_ones_that_count():
    trains = [train("9", "engine", *["boxcar:empty"] * 3, at=(0, 0))]
    table = board(rules=VARIANT, cards=spur(cars=["tank:empty"] * 2), trains=trains).choose("switch")
    game = table.move("9", (1, 0), (1, -1)).game
    assert (len(table.row("9")), game.turn.moves_left, len(game.departments), game.yard["coach:empty"]) == (6, 3, 4, 3)
    assert table.drop_code("9", "east", 4) == "TRACK_FULL"
    assert board(rules=VARIANT).pass_stages(9).game.day == 2
    assert [squares.title(squares.scenes(each.game, 0)[0, 0]) for each in (board(), table)] == ["Depot", "Halt"]


def test_a_train_card_is_wasted_when_the_timetable_is_full():
    full = {str(stage): str(stage) for stage in range(1, 10)}
    table = board(rules=VARIANT, hand=["train12"], timetable=full).choose("draw").play_card("train12")
    assert table.game.salvage == ("train12",)


def test_a_variant_is_not_passed_off_as_its_edition():
    settings = preset("shortLine", "solitaire", 1, 5, VARIANT)
    assert (type_name(settings, 1), known_odds(settings, 1)) == ("Custom", None)
    with pytest.raises(ValueError, match="variant"):
        dealt(rules=VARIANT).save.to_json()


def with_row(table, key, **changes):
    rows = getattr(EDITION_1, table)
    return {table: rows | {key: rows.get(key, next(iter(rows.values())))._replace(**changes)}}


@pytest.mark.parametrize(
    ("changes", "named"),
    [
        ({"departments": 0}, "departments must be 1 or more"),
        ({"moves": -1}, "moves must be 0 or more"),
        ({"train_cars": 3}, "train9 has more cars"),
        ({"rolling_stock": {"coach": 1}}, "rolling_stock must count"),
        ({"mainline": {"plains": EDITION_1.mainline["plains"]}}, "mainline needs more"),
        (with_row("offices", "depot", porters=0), "depot has slots"),
        (with_row("industries", "refinery", laborers=0), "refinery.laborers"),
        (with_row("industries", "refinery", green=0), "refinery needs a green or a red"),
        (with_row("industries", "dairy", cars=("milk",)), "dairy must work"),
        (with_row("industries", "dairy", locked_out_by=("hotel",)), "dairy can be locked out"),
        (with_row("industries", "hotel"), "hotel is the key of more than one"),
        (with_row("modifiers", "hotel", hosts=("depot",)), "hotel must have"),
        (with_row("trains", "train13"), "must have a number of its own"),
        (with_row("trains", "train9", freight_kind="coach"), "train9 asks for"),
    ],
)
def test_a_variant_that_could_not_be_played_is_refused_naming_the_cause(changes, named):
    with pytest.raises(Unreadable, match=named):
        EDITION_1.variant(**changes)


def test_the_same_changes_make_the_same_rules():
    assert EDITION_1.variant(moves=6) is EDITION_1.variant(moves=2).variant(moves=6) is EDITION_1
    assert EDITION_1.variant(moves=2, stages=5) is EDITION_1.variant(stages=5).variant(moves=2)
    for rules in (EDITION_1, EDITION_2, VARIANT, EDITION_2.variant(moves=2)):
        assert pickle.loads(pickle.dumps(dealt(rules=rules).game)).rules is rules


def test_a_fresh_worker_process_plays_by_the_rules_that_it_is_sent():
    trials = [Trial(1, ("quick",), preset("shortLine", "solitaire", 1, 2, rules)) for rules in (VARIANT, EDITION_2)]
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        played = list(pool.map(record, trials))
    for there, here in zip(played, map(record, trials), strict=True):
        assert (there.trial, there.revenue, there.options, there.cards) == (
            here.trial,
            here.revenue,
            here.options,
            here.cards,
        )
    assert "maneuver.overtime" in {*figures.simulation(played[1:])["never"]["moves"], *played[1].moves}


def test_only_an_edition_reads_the_card_tables():
    tables = {each.name.upper() for each in fields(EDITION_1)}
    root = Path(stationmaster.__file__).parents[1]
    paths = [path for name in ("stationmaster", "accounts", "games", "replays") for path in (root / name).rglob("*.py")]
    readers = {
        path.name
        for path in paths
        for node in ast.walk(ast.parse(path.read_text("utf-8")))
        if isinstance(node, ast.ImportFrom) and tables & {each.name for each in node.names}
    }
    assert readers == {"edition1.py"}
