"""What one seat is sent never holds the seed, and doesn't depend on the cards that it can't see."""

import random
from dataclasses import replace

import pytest

from games.realtime import frames
from stationmaster.bots import decide
from stationmaster.engine.edition1 import EDITION_1
from stationmaster.engine.play import legal_moves
from stationmaster.engine.view import seat_view
from stationmaster.screen import pointing
from stationmaster.screen.boards import Beat
from stationmaster.screen.cache import PanelCache
from tests.support.boards import SHORT_LINE, random_move
from tests.support.tables import click, now, started

pytestmark = pytest.mark.django_db(transaction=True)

SEED = "a-seed-that-must-not-leak"
CARDS = sorted(EDITION_1.cards)


def reshuffled(game, viewer, rng):
    """Another deal that this seat couldn't tell from the real one."""
    twin, others = game.copy(), [player for player in range(game.players) if player != viewer]
    hidden = [*game.deck, *(card for player in others for card in game.hands[player])]
    rng.shuffle(hidden)
    for player in others:
        twin.hands[player] = tuple(hidden.pop() for _ in game.hands[player])
    twin.deck, twin.seed = tuple(hidden), "another"
    if twin.turn.drawn and (game.asking != "draw" or game.player != viewer):
        twin.turn.drawn = rng.choice(CARDS)
    return twin


def disguised(table, viewer, rng, entries):
    """The table with other secrets, on a board that no other seat is drawn from."""

    def entry_for(entry):
        if entry not in entries:
            hidden = entry.event.secret and entry.event.details["player"] != viewer
            secret = {"card": rng.choice(CARDS)} if hidden else entry.event.secret
            entries[entry] = replace(entry, event=entry.event._replace(secret=secret))
        return entries[entry]

    board = replace(
        table.board,
        game=reshuffled(table.board.game, viewer, rng),
        log=tuple(tuple(map(entry_for, stage)) for stage in table.board.log),
        beats=tuple(Beat(entry_for(entry), reshuffled(game, viewer, rng)) for entry, game in table.board.beats),
        cache=PanelCache(),
    )
    return replace(table, board=board)


@pytest.mark.parametrize(
    ("people", "viewer", "settings"),
    [
        (("Ada", "Bo"), 0, {"days": 2, "emergencyToolbox": True, "employeeRotation": True}),
        (("Ada", "Bo", "Cy", "Di"), 2, {"days": 1, **SHORT_LINE}),
        (("Ada", "Bo", "Cy"), None, {"days": 1, "startingOffice": "depot"}),
    ],
)
def test_over_a_whole_game(people, viewer, settings):
    table, rng, entries = started(*people, settings=settings, position=None, seed=SEED), random.Random(7), {}
    real, other = (frames.Screen([] if viewer is None else [viewer]) for _ in range(2))
    # The other seats are drawn first, from the same board, so that whatever a cache holds of theirs would show.
    neighbours = [frames.Screen([player]) for player in range(len(people)) if player != viewer]
    for screen in neighbours:
        screen.everything(now(table))
    assert real.everything(now(table)) == other.everything(disguised(now(table), viewer, rng, entries))
    while (game := now(table).board.game).result is None:
        sensible = decide("quick", seat_view(game, game.player), "bot")[0].move
        after = click(table, game.player, sensible if rng.random() < 0.6 else random_move(game, rng))
        twin = disguised(after, viewer, rng, entries)
        for screen in neighbours:
            screen.changes(after)
        sent = real.changes(after)
        assert sent == other.changes(twin)
        assert SEED not in sent
        spot, pick = f"square:0:{rng.randint(-2, 2)},{rng.randint(-1, 1)}", f"card:{rng.choice(CARDS)}"
        for asked in ((spot, pick), (pick, ""), ("option:switch", "")):
            answers = {pointing.point(seat_view(t.board.game, viewer), t.board.names, *asked) for t in (after, twin)}
            assert len(answers) == 1
    assert legal_moves(game) == []


def test_no_page_shows_a_running_games_seed_or_a_bots_reason(admin_client, client):
    table = started("Ada", "quick", seed=SEED, bot_seed="bots-own-seed")
    table.moves.create(
        revision=0,
        step=0,
        player=0,
        move={"type": "localOps.choose", "option": "draw"},
        note="I hold a Depot",
        made=table.created,
    )
    client.force_login(table.host)
    pages = [client.get(f"/games/{table.key}/{page}") for page in ("", "history/", "save/", "replay/")]
    pages += [client.get("/accounts/data/"), admin_client.get(f"/admin/games/table/{table.pk}/change/")]
    assert [page.status_code for page in pages] == [200, 200, 403, 200, 200, 200]
    assert not any(secret in page.text for page in pages for secret in (SEED, "bots-own-seed", "I hold a Depot"))
    assert admin_client.get("/admin/games/table/", {"seed__startswith": "a"}).status_code == 400
