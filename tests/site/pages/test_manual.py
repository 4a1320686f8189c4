import re
from html import unescape

import pytest

from stationmaster.engine.edition1 import EDITION_1
from stationmaster.engine.game_types import LEVELS, preset
from stationmaster.engine.refusals import RULES
from tests.support import edition2


def text_of(page):
    return unescape(re.sub(r"<svg.*?</svg>|<[^>]+>", " ", page.text, flags=re.DOTALL))


def test_every_rule_that_a_refusal_links_to_has_its_section(client):
    first, *others = RULES
    assert re.findall(r'<section id="([\w-]+)"', client.get("/rules/").text) == [first, "way-freight", *others]


def test_every_house_rule_is_explained_and_credited_and_each_level_has_its_floors(client):
    chapter = re.search(r'<section id="way-freight".*?</section>', client.get("/rules/").text, re.DOTALL)[0]
    credits = text_of(client.get("/rules/credits/"))
    for key in [key for key, setting in EDITION_1.settings.items() if setting.house_rule]:
        assert (EDITION_1.meaning(key) in unescape(chapter), EDITION_1.meaning(key) in credits) == (True, True)
    for key, level in LEVELS.items():
        floor = preset("wayFreight", "solitaire", 1, 2, EDITION_1, key).min_combined_revenue
        assert f"{level.name}</th><td>{floor}</td>" in chapter


def test_the_card_reference_has_every_card(client):
    text = text_of(client.get("/rules/cards/"))
    assert [card.name for card in EDITION_1.cards.values() if card.name not in text] == []
    assert "143 cards, or 121" in text


@pytest.mark.parametrize("path", ["/rules/", "/rules/cards/", "/rules/credits/"])
def test_no_key_and_no_unfilled_number_reaches_a_reader(client, settings, path):
    options = settings.TEMPLATES[0]["OPTIONS"] | {"string_if_invalid": "UNFILLED %s"}
    settings.TEMPLATES = [settings.TEMPLATES[0] | {"OPTIONS": options}]
    text = text_of(client.get(path))
    assert [key for key in ("UNFILLED", *EDITION_1.names) if not key.islower() and key in text] == []


def test_the_manual_follows_the_newest_edition(client):
    def manual():
        return text_of(client.get("/rules/")) + text_of(client.get("/rules/cards/"))

    new = ("at fault  8 Revenue", "gives you 7 ", "Moves for Overtime", "more than its 7 Moves", "155 cards")
    with edition2.registered():
        second = manual()
    first = manual()
    assert [(words in first, words in second) for words in new] == [(False, True)] * len(new)


def test_pages_come_with_a_strict_policy(client):
    policy = client.get("/").headers["Content-Security-Policy"]
    assert ("default-src 'self'" in policy, "frame-ancestors 'none'" in policy, "unsafe" in policy) == (
        True,
        True,
        False,
    )
