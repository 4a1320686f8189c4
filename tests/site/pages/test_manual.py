import re
from html import unescape

import pytest

from stationmaster.engine.cards import CARDS, NAMES, numbers
from stationmaster.engine.refusals import RULES
from stationmaster.site.pages import manual


def text_of(page):
    return unescape(re.sub(r"<svg.*?</svg>|<[^>]+>", " ", page.text, flags=re.DOTALL))


def test_every_rule_that_a_refusal_links_to_has_its_section(client):
    assert re.findall(r'<section id="([\w-]+)"', client.get("/rules/").text) == list(RULES)


def test_the_card_reference_has_every_card(client):
    text = text_of(client.get("/rules/cards/"))
    assert [card.name for card in CARDS.values() if card.name not in text] == []
    assert "143 cards, or 121" in text


@pytest.mark.parametrize("path", ["/rules/", "/rules/cards/", "/rules/credits/"])
def test_no_key_and_no_unfilled_number_reaches_a_reader(client, settings, path):
    options = settings.TEMPLATES[0]["OPTIONS"] | {"string_if_invalid": "UNFILLED %s"}
    settings.TEMPLATES = [settings.TEMPLATES[0] | {"OPTIONS": options}]
    text = text_of(client.get(path))
    assert [key for key in ("UNFILLED", *NAMES) if not key.islower() and key in text] == []


def test_a_number_changed_in_the_card_tables_changes_the_manual(client, monkeypatch):
    monkeypatch.setattr(numbers, "COLLISION_FINE", 77)
    monkeypatch.setattr(manual, "_facts", manual._facts.__wrapped__)
    assert "77 Revenue" in client.get("/rules/").text


def test_pages_come_with_a_strict_policy(client):
    policy = client.get("/").headers["Content-Security-Policy"]
    assert ("default-src 'self'" in policy, "frame-ancestors 'none'" in policy, "unsafe" in policy) == (
        True,
        True,
        False,
    )
