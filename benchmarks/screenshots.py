"""Take the README's pictures: `python -m benchmarks.screenshots FOLDER`."""

import sys
from pathlib import Path

from playwright.sync_api import Page

from stationmaster.engine import words
from stationmaster.engine.game_types import GAME_TYPES, preset
from stationmaster.engine.ruleset import newest
from stationmaster.engine.saves import Save
from tests.support.hosting import hosted
from tests.support.site_process import Visitor

from .browsing import at_table, crowded_table
from .scripts import played_by_quick
from .waits import until

_TYPE, _SEED = "wayFreight", "picture"


def _point(page: Page, train: str, spot: str) -> None:
    page.get_by_role("button", name=f"Switch {words.train(train)}").click()
    page.hover(f'[data-spot="square:{spot}"]')
    page.wait_for_selector("#pointer .strip")


def _way_freight(visitor: Visitor, path: Path) -> None:
    """A bot's solitaire game, as it is about to make the first Move of a Switch turn halfway through."""
    dealt = Save(_SEED, ("",), preset(_TYPE, "solitaire", 1, GAME_TYPES[_TYPE].days, newest()))
    played = played_by_quick(dealt)
    turns = [n for n in played.turns if played.clicks[n].moves[-1]["type"] == "switch.move"]
    turn = turns[len(turns) // 2]
    key = visitor.host(game_type=_TYPE, days=dealt.settings.days, seed=_SEED)
    with visitor.socket(key) as socket:
        for revision, click in enumerate(played.clicks[:turn]):
            until(socket, '"stored"', type="moves", revision=revision, moves=click.moves)
    with at_table(visitor, key) as page:
        first = played.clicks[turn].moves[-1]
        _point(page, first["train"], "0:{},{}".format(*first["route"][-1]))
        page.screenshot(path=path)


def _crowded(visitor: Visitor, path: Path) -> None:
    with at_table(visitor, crowded_table(visitor), color_scheme="dark") as page:
        page.get_by_role("button", name="Why is nothing moving?").click()
        _point(page, "10", "1:2,1")
        page.screenshot(path=path)


def main(folder: Path) -> None:
    with hosted(with_services=False) as (site,):
        visitor = Visitor(site.url).sign_up("You")
        _way_freight(visitor, folder / "table.png")
        _crowded(visitor, folder / "table-dark.png")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
