"""What holds in every game: random legal play, by one to four players, under random settings."""

import json
import os
import random
import subprocess
import sys
from pathlib import Path
from unittest import mock

import hypothesis
from hypothesis import given
from hypothesis import strategies as st

from stationmaster.engine.cards.track import RAILS
from stationmaster.engine.edition1 import EDITION_1
from stationmaster.engine.explain import forecast
from stationmaster.engine.explain.history import line
from stationmaster.engine.layout import Layout
from stationmaster.engine.moves import read_move
from stationmaster.engine.play import after, check, legal_moves, play
from stationmaster.engine.position.write import write_position
from stationmaster.engine.refusals import Refused
from stationmaster.engine.rules.switching import row_after
from stationmaster.engine.saves import read_save, replay
from stationmaster.engine.vehicles import CARS
from stationmaster.engine.view import seat_view
from tests.support.boards import NAMES, Table, code_of, dealt, plain, random_move
from tests.support.busy_board import busy_board
from tests.support.invariants import EVERY_CAR, assert_well_worded, cars_in, snapshot


def games(count):
    quick = hypothesis.settings(
        max_examples=count,
        derandomize=True,
        deadline=None,
        database=None,
        suppress_health_check=list(hypothesis.HealthCheck),
    )
    return lambda test: quick(given(tables(), st.integers(0, 2**32).map(random.Random))(test))


def values_of(setting):
    if setting.choices:
        return st.sampled_from(list(setting.choices))
    return st.integers(setting.span[0], setting.span[1] or 9) if setting.span else st.booleans()


@st.composite
def tables(draw):
    """Mostly fresh deals, and sometimes a built-up board, which random play would seldom reach."""
    busy, seed = draw(st.integers(0, 2)) == 2, draw(st.text(st.characters(codec="utf-8"), max_size=8))
    players = 2 if busy else draw(st.integers(1, 4))
    settings = {
        key: draw(values_of(setting)) for key, setting in EDITION_1.settings.items() if key not in ("mode", "days")
    }
    settings["mode"] = "solitaire" if players == 1 else draw(st.sampled_from(["competitive", "coop"]))
    settings["days"] = draw(st.integers(1, 2))
    copies = draw(st.dictionaries(st.sampled_from(list(EDITION_1.cards)), st.integers(0, 8)))
    rest = draw(st.sampled_from([{}, dict.fromkeys(EDITION_1.cards, 1), dict.fromkeys(EDITION_1.cards, 0)]))
    settings["deck"] = rest | {key: min(count, EDITION_1.most_copies(key)) for key, count in copies.items()}
    return busy_board(seed=seed, settings=settings) if busy else dealt(players, seed=seed, settings=settings)


def moments(table, rng):
    """The game before each move of a random playing-out, and at its end."""
    while not table.game.result:
        yield table.game
        table.make(random_move(table.game, rng))
    yield table.game


def any_route(game, train, rng):
    if train is None or train.at is None:
        return [[1, 0]]
    layout, route, direction = game.districts[train.seat].layout, [train.at], rng.choice(["west", "east"])
    for _ in range(rng.randint(1, 8)):
        route += rng.sample(onward := layout.onward(route[-1], direction), min(1, len(onward)))
    return route[1:]


def well_formed_move(game, rng):
    """Any move at all, but likely to be of a type that is wanted and to name things that exist."""
    wanted = [move.type for move in legal_moves(game)]
    card = rng.choice([*game.hand * 20, *game.district.supply, *EDITION_1.cards])
    train = game.trains.get(id := rng.choice([*game.trains] * 3 + ["12"]))
    seat = rng.randrange(game.players + 1)
    squares = list(rng.choice([game.district, game.districts[seat % game.players]]).layout.cards)
    x, y = rng.choice(squares)
    move = {
        "type": rng.choice(rng.choice([wanted or list(EDITION_1.move_types), list(EDITION_1.move_types)])),
        "option": rng.choice(["draw", "switch", "freightAgent"]),
        "card": card,
        "arc": rng.choice(EDITION_1.track[card].arcs) if card in EDITION_1.track else None,
        "at": rng.choice([(x, y), (x + rng.randint(-1, 1), y + rng.randint(-1, 1))]),
        "host": rng.choice(list(game.district.layout.facilities)),
        "train": id,
        "route": any_route(game, train, rng),
        "order": rng.sample(places := range(len(train.row) if train else 2), len(places)),
        "box": rng.choice(["men", "at", "work"]),
        "allow": rng.random() < 0.5,
        "seat": seat,
        "mainline": rng.randrange(game.players + 2),
    }
    move |= dict.fromkeys(["slot", "index", "count"], rng.randrange(3))
    move |= dict.fromkeys(["end", "direction"], rng.choice(["west", "east"]))
    move["car"] = rng.choice(CARS) if move["type"] == "newTrain.placeCar" else rng.choice(CARS).kind
    if move["type"] == "newTrain.startExtra":
        move |= dict.fromkeys(rng.choice([["seat"], ["mainline"], ["seat", "mainline"]]))
    return read_move(plain(move), EDITION_1)


def result_of(game, move):
    """Two routes or orders are equal if they leave the same board and the same Moves."""
    later = after(game, move)
    return write_position(later), later.turn.moves_left


@games(60)
def test_every_game_ends_and_has_eighty_cars_throughout(table, rng):
    for count, game in enumerate(moments(table, rng)):
        assert cars_in(game) == EVERY_CAR
        assert len(game.trains) <= game.players + 3
        assert all(len(train.row) <= 5 and train.row.count("engine") == 1 for train in game.trains.values())
        assert count < 5000


@games(30)
def test_a_well_formed_move_is_accepted_exactly_when_it_or_its_equal_is_listed(table, rng):
    for game in moments(table, rng):
        listed = legal_moves(game)
        assert len(set(listed)) == len(listed)
        assert all(check(game, read_move(plain(move.to_json(EDITION_1)), EDITION_1)) is None for move in listed)
        for move in (well_formed_move(game, rng) for _ in range(4)):
            if move not in listed and check(game, move) is None:
                assert move.route or move.order
                alike = [other for other in listed if (other.type, other.train) == (move.type, move.train)]
                assert result_of(game, move) in (result_of(game, other) for other in alike)


@games(30)
def test_each_quick_way_of_listing_gives_the_candidates_that_pass_the_check(table, rng):
    for game in moments(table, rng):
        kinds = () if game.result else game.rules.answers[game.asking].values()
        assert legal_moves(game) == [move for kind in kinds for move in kind.candidates(game) if not check(game, move)]


@games(20)
def test_a_layout_grown_card_by_card_is_the_one_worked_out_afresh(table, rng):
    def facts(layout):
        sites = [sorted(layout.open_ends("curve" if arc else "straight", arc)) for arc in RAILS]
        return layout.ways, layout.turnouts, layout.sharp_curves, layout.facilities, layout.enhanced, sites

    for layout in {district.layout for game in moments(table, rng) for district in game.districts}:
        assert facts(layout) == facts(Layout(layout.rules, layout.tier, layout.limits, layout.cards))


@games(20)
def test_a_refusal_is_a_good_sentence_and_changes_nothing(table, rng):
    for game in moments(table, rng):
        before, told = snapshot(game), len(table.events)
        for move in (well_formed_move(game, rng) for _ in range(4)):
            if check(game, move):
                try:
                    play(game, move)
                except Refused as refused:
                    code_of(refused.refusal)
        assert (snapshot(game), len(table.events)) == (before, told)


@games(20)
def test_playing_on_a_copy_leaves_the_game_alone_and_comes_to_the_same(table, rng):
    while not table.game.result:
        before, move = snapshot(table.game), random_move(table.game, rng)
        twin = after(table.game, move)
        assert snapshot(table.game) == before
        assert snapshot(table.make(move).game) == snapshot(twin)


@games(20)
def test_every_board_reached_can_be_written_down_and_read_back(table, rng):
    for game in moments(table, rng):
        if game.asking == "option":
            again = Table(table.save._replace(position=table.position)).position
            assert again | {"deck": 0, "departments": 0} == table.position | {"deck": 0, "departments": 0}


@games(20)
def test_a_save_replays_to_the_same_state_and_history(table, rng):
    table.play_randomly(rng.random())
    events = []
    game, _, refusal = replay(read_save(json.dumps(table.save.to_json())), lambda _, event: events.append(event))
    assert (refusal, snapshot(game), events) == (None, snapshot(table.game), table.events)
    for event in events:
        if text := line(event, NAMES, EDITION_1):
            assert_well_worded(text)


@games(40)
def test_a_forecast_is_spared_only_where_it_would_find_nothing(table, rng):
    for game in moments(table, rng):
        if game.asking in ("option", "switch"):
            view = seat_view(game, game.player)
            with mock.patch.object(forecast, "_exposed", return_value=True):
                played_forward = forecast.dangers(view)
            assert forecast.dangers(view) == played_forward


@games(20)
def test_the_row_shown_for_a_move_is_the_one_that_it_makes(table, rng):
    for game in moments(table, rng):
        for move in (move for move in legal_moves(game) if move.type == "switch.move"):
            assert row_after(game, move) == after(game, move).trains[move.train].row


_REPLAY = """
import json, sys
from stationmaster.lab.check import report
from stationmaster.engine.explain.history import line
from stationmaster.engine.play import legal_moves
from stationmaster.engine.saves import read_save, replay

def listen(game, event):
    print(ascii(line(event.seen_by(0), "ABCD", game.rules)))
    print(game.asking == "draw" and event.kind == "chose" and legal_moves(game))

for text in sys.stdin:
    print(json.dumps(report(replay(read_save(text), listen))))
"""


def test_a_save_replays_the_same_under_two_hash_seeds():
    played = [busy_board().play_randomly(seed, moves=150 * seed) for seed in (1, 2, 9)]
    played += [dealt(players, settings={"days": 2}).play_randomly(players) for players in (1, 2, 3, 4)]
    saves = "\n".join(json.dumps(table.save.to_json()) for table in played)
    first, second = (
        subprocess.check_output(
            [sys.executable, "-c", _REPLAY],
            input=saves,
            text=True,
            cwd=Path(__file__).parents[2],
            env=os.environ | {"PYTHONHASHSEED": hash_seed},
        )
        for hash_seed in ("1", "2")
    )
    assert first == second
    assert first.count('"ok": true') == len(played)


def reshuffled(game, player, rng):
    """The same game as far as this player can tell."""
    twin, others = game.copy(), [other for other in range(game.players) if other != player]
    unseen = [*game.deck, *(card for other in others for card in game.hands[other])]
    rng.shuffle(unseen)
    for other in others:
        twin.hands[other] = tuple(unseen.pop() for _ in game.hands[other])
    twin.deck, twin.seed = tuple(unseen), "another seed"
    if twin.turn.drawn and game.actor != player:
        twin.turn.drawn = rng.choice(list(EDITION_1.cards))
    return twin


@games(20)
def test_reshuffling_what_a_seat_cannot_see_changes_neither_its_view_nor_its_refusals(table, rng):
    for game in moments(table, rng):
        player = rng.choice([game.actor, None, rng.randrange(game.players)])
        twin, view = reshuffled(game, player, rng), seat_view(game, player)
        assert snapshot(seat_view(twin, player)) == snapshot(view)
        if player == game.actor:
            assert legal_moves(twin) == legal_moves(game) == legal_moves(view)
            for move in (well_formed_move(game, rng) for _ in range(3)):
                assert check(twin, move) == check(game, move) == check(view, move)
