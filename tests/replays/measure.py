"""The figures in docs/replays.md: `python -m tests.replays.measure seeking|sizes|gallery`."""

import os
import re
import shutil
import sys
import tempfile
import time
from pathlib import Path
from random import Random
from statistics import median, quantiles

import django

os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
django.setup()

SEEKS = 200
REPLAYS = 100_000
# From the scrubber's event until the new board has been laid out and painted.
SEEK = """move => new Promise(done => {
    const began = performance.now(), scrubber = document.getElementById("scrubber");
    const painted = () => requestAnimationFrame(() => setTimeout(() => done(performance.now() - began)));
    document.addEventListener("table:moved", painted, { once: true });
    scrubber.value = move;
    scrubber.dispatchEvent(new Event("input", { bubbles: true }));
})"""
QUERIES = (
    "",
    "sort=watched",
    "sort=revenue",
    "type=Co-op&players=3&days=5&outcome=won&sort=watched",
    "type=Solitaire&players=4&days=30&outcome=unfinished",
    "page=3000",
    "q=word0",
    "q=word0+word1&sort=watched",
    "q=word300x",
    "q=word4000x+word0",
    "q=nothing",
    "q=word0&days=30",
)


def longest_game():
    from stationmaster.bots.self_play import play_out
    from stationmaster.engine.game_types import preset
    from stationmaster.engine.saves import Save

    settings = preset("shortLine", "competitive", 4, 30)._replace(max_collisions_per_day=0, max_collisions_total=0)
    return play_out(Save("1", tuple("ABCD"), settings), ["quick"] * 4, "bots")[0]


def processor_seconds(site, browser):
    """The server's and all of Chromium's, which a busy machine doesn't stretch as it does the clock's. Linux only."""
    ticks = Path(f"/proc/{site.processes[0].pid}/stat").read_text().rpartition(")")[2].split()[11:13]
    processes = browser.new_browser_cdp_session().send("SystemInfo.getProcessInfo")["processInfo"]
    return sum(map(int, ticks)) / os.sysconf("SC_CLK_TCK") + sum(process["cpuTime"] for process in processes)


def seek_about(site, address, last):
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 1366, "height": 768})
        page.goto(site.url + address)
        page.wait_for_selector("[data-ready]")
        before = processor_seconds(site, browser)
        times = [page.evaluate(SEEK, move) for move in Random(1).sample(range(last + 1), SEEKS)]
        print(f"processor time a seek: {(processor_seconds(site, browser) - before) / SEEKS * 1000:.0f} ms")
        return times


def seeking():
    from tests.support.replays import as_file
    from tests.support.site_process import RunningSite, Visitor

    save = longest_game()
    with tempfile.TemporaryDirectory() as data:
        site = RunningSite(Path(data)).start()
        try:
            visitor = Visitor(site.url).sign_up("Ada")
            progress = visitor.post("/replays/upload/", title="Long", audience="link", pasted=as_file(save)).url
            while not (found := re.search(r'href="([^"]+)">Watch it', visitor.get(progress).text)):
                time.sleep(0.5)
            began = time.perf_counter()
            visitor.get(found[1])
            print(f"{len(save.moves):,} moves; first page {(time.perf_counter() - began) * 1000:.0f} ms")
            times = seek_about(site, found[1], len(save.moves))
        finally:
            site.kill()
    print(f"seek: median {median(times):.0f} ms, 95% {quantiles(times, n=20)[-1]:.0f} ms, worst {max(times):.0f} ms")


def sizes():
    from replays.viewer import export, links
    from tests.support.replays import bots_game

    games = [bots_game(days=5, seed=f"{seed:020x}") for seed in (Random(n).getrandbits(80) for n in range(30))]
    for name, found in (
        ("moves", [len(save.moves) for save in games]),
        ("link, characters", [len(links.pack(save)) for save in games]),
        ("export, KB", [len(export.html(save, "A game").encode()) // 1000 for save in games]),
    ):
        print(f"{name}: median {median(found):.0f}, most {max(found)}")
    save, began = longest_game(), time.process_time()
    print(f"30 Days: {len(export.html(save, 'Long').encode()) // 1000:,} KB in {time.process_time() - began:.0f} s")


def fill_gallery():
    """Titles and descriptions have twelve words from 5,000, the nth commonest being 1/n as common as the first."""
    from replays.models import Player, Replay, Word

    rng, vocabulary = Random(1), [f"word{n}x" for n in range(5000)]
    drawn = iter(rng.choices(vocabulary, [1 / n for n in range(1, 5001)], k=12 * REPLAYS))
    for _ in range(REPLAYS // 5000):
        texts = [[next(drawn) for _ in range(12)] for _ in range(5000)]
        replays = Replay.objects.bulk_create(
            Replay(
                title=" ".join(text[:4]),
                description=" ".join(text[4:]),
                status="approved" if rng.random() < 0.9 else "waiting",
                featured=1 if rng.random() < 0.0001 else None,
                origin="played",
                watched=int(rng.paretovariate(1)) % 10**6,
                ranked=rng.random() < 0.5,
                game_type=rng.choice(["Short Line", "Solitaire", "Co-op", "Competitive", "Custom"]),
                mode=rng.choice(["solitaire", "coop", "competitive"]),
                size=rng.randint(1, 4),
                days=rng.randint(1, 10),
                outcome=rng.choice(["won", "floor", "collisions"]),
                revenue=rng.randint(0, 120),
                moves=300,
                from_position=False,
            )
            for text in texts
        )
        Player.objects.bulk_create(Player(replay=one, number=n) for one in replays for n in range(one.size))
        Word.objects.bulk_create(
            Word(replay=one, word=word) for one, text in zip(replays, texts, strict=True) for word in set(text)
        )


def gallery():
    from django.db import connection
    from django.test import Client
    from django.test.utils import CaptureQueriesContext, setup_databases, teardown_databases

    databases, client = setup_databases(0, interactive=False), Client(SERVER_NAME="localhost")
    try:
        fill_gallery()
        if connection.vendor == "postgresql":
            # As autovacuum would have, on a site that grew this large.
            connection.cursor().execute("VACUUM ANALYZE")
        for query in QUERIES:
            times = []
            for _ in range(21):
                with CaptureQueriesContext(connection) as made:
                    began = time.perf_counter()
                    assert client.get(f"/replays/?{query}").status_code == 200
                    times.append((time.perf_counter() - began) * 1000)
            print(f"median {median(times):4.0f} ms, best {min(times):4.0f} ms, {len(made)} queries  ?{query}")
    finally:
        teardown_databases(databases, 0)


if __name__ == "__main__":
    {"seeking": seeking, "sizes": sizes, "gallery": gallery}[sys.argv[1]]()
