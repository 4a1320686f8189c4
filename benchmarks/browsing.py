"""The table and the replay viewer in real Chromium: how long a click or a seek takes to show."""

import json
import random
import shutil
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from statistics import median
from typing import Any

from playwright.sync_api import Page, sync_playwright

from tests.support.site_process import RunningSite, Visitor

from .scripts import script
from .showcase import LATE_GAME
from .waits import published

# From the click until the frame after the page has changed.
_TIMED_CLICK = """([selector, done]) => new Promise((resolve) => {
    const began = performance.now();
    const painted = () => requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - began)));
    if (done) document.addEventListener(done, painted, { once: true });
    document.querySelector(selector).dispatchEvent(new MouseEvent("click", { bubbles: true, detail: 1 }));
    if (!done) painted();
})"""
# From the scrubber's event until the new board has been painted.
_TIMED_SEEK = """(move) => new Promise((resolve) => {
    const began = performance.now(), scrubber = document.getElementById("scrubber");
    const painted = () => requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - began)));
    document.addEventListener("table:moved", painted, { once: true });
    scrubber.value = move;
    scrubber.dispatchEvent(new Event("input", { bubbles: true }));
})"""


@contextmanager
def _opened(visitor: Visitor, path: str, ready: str, **options: Any) -> Iterator[Page]:
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        context = browser.new_context(viewport={"width": 1366, "height": 768}, **options)
        context.add_cookies(
            [{"name": name, "value": value, "url": visitor.url} for name, value in visitor.cookies.items()]
        )
        page = context.new_page()
        page.goto(visitor.url + path)
        page.wait_for_selector(ready)
        yield page


def at_table(visitor: Visitor, key: str, **options: Any) -> AbstractContextManager[Page]:
    visitor.post("/learn/notes/", notes="off")
    return _opened(visitor, f"/games/{key}/", "#table[data-connected]", **options)


def crowded_table(visitor: Visitor) -> str:
    return visitor.host("quick", "quick", "quick", position=json.dumps(LATE_GAME), seed="crowded")


def click_times(site: RunningSite, rounds: int = 20) -> dict[str, float]:
    visitor = Visitor(site.url).as_guest()
    clicks = {
        "pick a piece of track": ("#supply-turnoutLeft", ""),
        "lay it": (".square .choice", "table:frame"),
        "undo": ("#tools button", "table:frame"),
    }
    taken: dict[str, list[float]] = {name: [] for name in clicks}
    with at_table(visitor, crowded_table(visitor)) as page:
        for name in list(clicks) * rounds:
            taken[name].append(page.evaluate(_TIMED_CLICK, clicks[name]))
            page.wait_for_timeout(50)
    return {name: median(times) for name, times in taken.items()}


def seek_times(site: RunningSite, seeks: int = 100) -> list[float]:
    """Milliseconds to reach random moves of a 30-Day, four-player game."""
    visitor, save = Visitor(site.url).sign_up("watcher"), script(4, 30).save()
    with _opened(visitor, published(visitor, save), "[data-ready]") as page:
        return [page.evaluate(_TIMED_SEEK, move) for move in random.sample(range(1, len(save.moves)), seeks)]
