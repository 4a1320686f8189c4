"""Take the README's pictures: `python -m benchmarks.screenshots FOLDER`."""

import json
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from stationmaster.bots.self_play import play_out
from stationmaster.engine.game_types import preset
from stationmaster.engine.position.write import write_position
from stationmaster.engine.ruleset import newest
from stationmaster.engine.saves import Save, replay
from tests.support.site_process import RunningSite, Visitor

from .browsing import at_table, crowded_table


def _solitaire_position() -> str:
    """The start of a turn, some way into a bot's game."""
    save, _ = play_out(Save("picture", ("",), preset("shortLine", "solitaire", 1, 5, newest())), ["quick"], "picture")
    turns = [n for n, move in enumerate(save.moves) if move["type"] == "localOps.choose"]
    return json.dumps(write_position(replay(save._replace(moves=save.moves[: turns[16]])).game))


def main(folder: Path) -> None:
    with TemporaryDirectory() as data, RunningSite(Path(data)) as site:
        visitor = Visitor(site.start().url).sign_up("You")
        with at_table(visitor, crowded_table(visitor)) as page:
            page.get_by_role("button", name="Why is nothing moving?").click()
            page.get_by_role("button", name="Switch Train 10").click()
            page.hover('[data-spot="square:1:2,1"]')
            page.wait_for_selector("#pointer .strip")
            page.screenshot(path=folder / "table.png")
        with at_table(
            visitor, visitor.host(position=_solitaire_position(), seed="picture"), color_scheme="dark"
        ) as page:
            page.get_by_role("button", name="Timetable").click()
            page.locator(".piece:not(.idle)").last.click()
            page.wait_for_selector("#pointer b")
            page.screenshot(path=folder / "table-dark.png")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
