"""Count the clicks of a solitaire Way Freight game: the quick bot decides, and Chromium clicks as few times as it can.

Where a button saves clicks, it is pressed: Cargo's plain work is done first, and a last discard goes to the pile that
the page suggests.
"""

import json
from collections import Counter
from collections.abc import Iterator
from typing import Any

from playwright.sync_api import Locator, Page

from stationmaster.bots import decide
from stationmaster.engine.moves import Move, read_move
from stationmaster.engine.play import apply
from stationmaster.engine.saves import read_save, replay
from stationmaster.engine.state import Game
from stationmaster.engine.view import seat_view
from tests.support.site_process import RunningSite, Visitor

from .browsing import at_table

_SETTLED = "#table:not(.sending):not(.playing):has(#prompt:is([data-turn=mine], [data-turn=over]))"
_ROUNDS = ("freightAgent.stock", "freightAgent.clear")


def _decided(game: Game) -> list[Move]:
    """The bot's next moves: far enough ahead to see an option's first act, and what follows a discard."""
    game, moves = game.copy(), list[Move]()
    while not moves or (moves[-1].type in ("localOps.choose", "card.discard") and not game.result):
        for move, _ in decide("quick", seat_view(game, 0), "bench"):
            apply(game, move)
            moves.append(move)
    return moves


class _Player:
    """Plays one table to its end. `clicks` counts them by the question that was open."""

    def __init__(self, page: Page, visitor: Visitor, key: str, always: bool) -> None:
        self.clicks = Counter[str]()
        self._page, self._visitor, self._key, self._always = page, visitor, key, always

    def play(self) -> None:
        plan, made = list[Move](), 0
        while True:
            self._settle()
            save = read_save(self._visitor.get(f"/games/{self._key}/save/").text.encode())
            self._game = game = replay(save).game
            if game.result:
                return
            since = [read_move(move, game.rules) for move in save.moves[made:]]
            plan, made = plan[len(since) :] if plan[: len(since)] == since else [], len(save.moves)
            if not plan or plan[-1].type == "localOps.choose":
                plan = _decided(game)
            self._make([move for move in plan if move.type != "localOps.choose"])

    def _click(self, target: Locator, kind: str = "") -> None:
        target.click()
        self.clicks[kind or self._game.asking] += 1

    def _make(self, moves: list[Move]) -> None:
        """Click until the first of these moves, or a shortcut that stands for it, has been made."""
        page = self._page
        before = page.locator("#table").get_attribute("data-revision")
        moved = f'#table:not([data-revision="{before}"])'
        self._click(self._shortcut(moves) or self._control(moves[0]))
        page.wait_for_selector(f"{moved}, dialog[open]")
        if (sure := page.locator("#confirm[open] [value=yes]")).count():
            self._click(sure, "dialogs")
            page.wait_for_selector(f"{moved}, #day-dialog[open]")

    def _settle(self) -> None:
        """Wait until the player is asked again, going on from the Day's report if it comes."""
        self._page.wait_for_selector(f"{_SETTLED}, #day-dialog[open]")
        if (onward := self._page.locator("#day-dialog[open] button")).count():
            self._click(onward, "dialogs")
            self._settle()

    def _shortcut(self, moves: list[Move]) -> Locator | None:
        name = ""
        if self._game.asking == "cargo":
            name = "Always do such work" if self._always else "Do all"
        elif moves[0].type in _ROUNDS:
            name = "Make the rounds"
        elif [move.type for move in moves] == ["card.discard", "draw.end"]:
            name = f"Discard {self._game.rules.names[moves[0].card]} and end the turn"
        found = self._page.locator("#actions").get_by_role("button", name=name)
        return found.first if name and found.count() else None

    def _control(self, move: Move) -> Locator:
        """What makes this move, once whatever it needs has been picked."""
        if found := next(self._showing(move), None):
            return found
        for offer in self._page.locator(".offer").all():
            if any(self._buttons(offer, move)) or any(self._lit(offer, move)):
                self._click(self._page.locator(f'[data-pick="{offer.get_attribute("data-offer")}"]:visible').first)
                return next(self._showing(move))
        # The move's button is folded away, or hidden by the offer of something else.
        self._click(self._page.locator("[data-unpick]:visible, #actions details:not([open]) summary:visible").first)
        return self._control(move)

    def _showing(self, move: Move) -> Iterator[Locator]:
        for button in self._buttons(self._page.locator("#table"), move):
            if button.is_visible():
                yield self._sorted(move) if move.order else button
        yield from self._lit(self._page.locator(".offer:not([hidden])"), move)

    def _is(self, sent: dict[str, Any], move: Move) -> bool:
        return read_move(sent, self._game.rules)._replace(order=move.order) == move

    def _buttons(self, within: Locator, move: Move) -> Iterator[Locator]:
        found = within.locator("[data-move]")
        sent = found.evaluate_all("buttons => buttons.map(button => JSON.parse(button.dataset.move))")
        return (found.nth(n) for n, each in enumerate(sent) if self._is(each, move))

    def _lit(self, offer: Locator, move: Move) -> Iterator[Locator]:
        looks, spots = (json.loads(offer.locator(part).text_content() or "") for part in (".looks", ".spots"))
        seen = Counter[str]()
        for name, look, own in spots:
            if self._is(looks[look][0] | own, move):
                place = f'[data-spot="{name}"]'
                yield self._page.locator(f"{place} .choice, {place}.lit:not(div):visible").nth(seen[name])
            seen[name] += 1

    def _sorted(self, move: Move) -> Locator:
        """Swap the picked train's vehicles into the move's order, and give the button that confirms it."""
        sorter = self._page.locator(".offer:not([hidden]) .sorter")
        for place, wanted in enumerate(move.order):
            if (vehicle := sorter.locator("[data-place]").nth(place)).get_attribute("data-place") != str(wanted):
                self._click(vehicle)
                self._click(sorter.locator(f'[data-place="{wanted}"]'))
        return sorter.locator("[data-move]")


def in_a_game(site: RunningSite, *, always: bool) -> Counter[str]:
    """The clicks of a game on a fresh seed. With `always`, plain Cargo work is left to the standing order."""
    visitor = Visitor(site.url).as_guest()
    key = visitor.host(game_type="wayFreight")
    with at_table(visitor, key) as page:
        page.evaluate("localStorage.pace = 'instant'")
        page.reload()
        player = _Player(page, visitor, key, always)
        player.play()
    return player.clicks
