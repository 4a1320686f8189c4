import re
import struct
import subprocess
from html import escape
from html.parser import HTMLParser
from xml.etree import ElementTree

import pytest

from accounts.models import User
from replays.gallery import pictures
from replays.saves import digest
from replays.viewer import downloads, export
from stationmaster.engine.saves import read_save
from tests.support.replays import MARKUP, as_file, bots_game, client_of, frame, published
from tests.support.site_process import COMMAND


class Tags(HTMLParser):
    def __init__(self, page):
        super().__init__()
        self.found = []
        self.feed(page)

    def handle_starttag(self, tag, attributes):
        self.found.append({"tag": tag, **dict(attributes)})


def test_markup_stays_text_everywhere(as_curator):
    owner, save = User.objects.create_guest("<img src=x onerror=a>\"'"), bots_game(2)
    save = save._replace(moves=[move | {"note": MARKUP} for move in save.moves])
    replay = published(owner, save, title=MARKUP, description=MARKUP, reason=MARKUP, featured=1)
    replay.notes.create(move=0, text=MARKUP)
    replay.reports.create(complaint=MARKUP)
    address, client = replay.get_absolute_url(), client_of(owner)
    pages = [client.get(address + way).text for way in ("", "?move=999", "embed/", "export/", "edit/", "report/")]
    pages += [client.get(page).text for page in ("/replays/", "/replays/mine/")]
    pages += [as_curator.get(f"/admin/replays/{model}/").text for model in ("replay", "report")]
    pages += ["".join(frame(client, address, move=move).values()) for move in (0, 1, replay.moves)]
    for page in pages:
        assert "&lt;img src=x" in page
        assert not [tag for tag in Tags(page).found if "onerror" in tag]
    assert {"tag": "meta", "property": "og:title", "content": MARKUP} in Tags(pages[0]).found
    assert "onerror" not in client.get(f"{address}thumbnail.svg").text


def test_the_download_is_the_same_game_with_its_reasons(client, ada):
    answer = client.get(f"{published(ada).get_absolute_url()}save/")
    save = read_save(answer.content)
    assert answer["Content-Disposition"].startswith("attachment")
    assert (digest(save), save.players, save.moves) == (digest(bots_game()), ("Ada",), bots_game().moves)


def test_a_thumbnail_holds_all_of_the_art_that_it_uses(client, gallery):
    address = f"{published(save=bots_game(days=2)).get_absolute_url()}thumbnail.svg"
    answer = client.get(address)
    elements = list(ElementTree.fromstring(answer.content).iter())
    used = {element.get("href")[1:] for element in elements if element.get("href")}
    assert used
    assert used == {element.get("id") for element in elements if element.get("id")}
    assert client.get(address, headers={"If-None-Match": answer["ETag"]}).status_code == 304


def test_links_are_built_from_the_sites_own_address(settings, ada, as_ada):
    settings.PUBLIC_URL = "http://rail.example:8443"
    address = published(ada).get_absolute_url()
    for way, links in (("", 4), ("edit/", 1), ("link/", 1)):
        page = as_ada.get(address + way).text
        assert (page.count("http://rail.example:8443/replays/"), "testserver" in page) == (links, False)


def test_a_curators_preview_shares_only_what_visitors_can_open(as_curator):
    shown, hidden = published(), published(status="hidden")
    assert (
        f'data-address="http://testserver/replays/{shown.key}/"' in as_curator.get(f"/replays/{shown.key}/review/").text
    )
    page = as_curator.get(f"/replays/{hidden.key}/review/").text
    assert ("data-address" in page, "iframe" in page, "no link that others can open" in page) == (False, False, True)


def test_the_page_names_a_preview_picture(client, gallery):
    tags = Tags(client.get(published().get_absolute_url()).text).found
    picture = client.get(next(tag["content"] for tag in tags if tag.get("property") == "og:image"))
    assert picture["Content-Type"] == "image/png"
    assert struct.unpack(">II", picture.content[16:24]) == (1200, 630)


def test_a_preview_is_lettered_without_the_systems_fonts():
    assert pictures.preview("", "Short Line", "Won") != pictures.preview("", "Short Line", "Lost")


def test_five_days_export_to_under_500_kb_that_refer_to_nothing_else():
    page = export.html(bots_game(days=5), "Five Days")
    assert len(page.encode()) < 500_000
    fetched = [tag.get("src") or tag["href"] for tag in Tags(page).found if "src" in tag or tag["tag"] == "link"]
    assert all(address.startswith("data:") for address in fetched + re.findall(r'url\("?([^)]*)', page))


def test_the_site_leaves_a_very_long_export_to_the_command(client, gallery, monkeypatch):
    monkeypatch.setattr(downloads, "EXPORT_MOVES", 10)
    assert "stationmaster export-html" in client.get(f"{published().get_absolute_url()}export/", follow=True).text


@pytest.fixture
def saved(tmp_path):
    path = tmp_path / "game.json"
    path.write_text(as_file(bots_game()))
    return path


def test_the_command_writes_beside_the_save(saved):
    subprocess.run([*COMMAND, "export-html", saved, "--title", MARKUP], check=True, capture_output=True)
    assert f"<h2>{escape(MARKUP)}</h2>" in saved.with_suffix(".html").read_text()


def test_the_command_replaces_only_a_file_that_it_is_told_to(saved, capsys):
    page = saved.with_suffix(".html")
    page.write_text("Precious")
    assert export.command(str(saved), None, None) == export.command(str(saved), str(saved), None) == 1
    assert capsys.readouterr().err.count("is already there") == 2
    assert (page.read_text(), saved.read_text()) == ("Precious", as_file(bots_game()))
    assert export.command(str(saved), str(page), None) == 0


def test_the_command_says_what_is_wrong_and_writes_nothing(saved, capsys):
    saved.write_text(as_file(bots_game(), moves=[{"type": "cargo.end"}]))
    assert export.command(str(saved), None, None) == export.command(f"{saved}x", None, None) == 1
    assert re.search("move 1 of 1.*\n.*No such file", capsys.readouterr().err)
    assert list(saved.parent.iterdir()) == [saved]
