import json

import pytest

from games.lobby.host_form import HostForm
from games.models import Table
from stationmaster.engine.edition1 import EDITION_1
from stationmaster.engine.game_types import GAME_TYPES, full_name, preset
from tests.support import edition2
from tests.support.boards import district, siding
from tests.support.tables import someone


def changed(form, **changes):
    """The form as it comes back after a person changes these fields."""
    form = HostForm({**form.data, **changes})
    assert form.is_valid(), form.errors
    return form


def kind(form):
    return full_name(form.settings, form.cleaned_data["size"])


def test_it_opens_on_way_freight_and_has_every_setting():
    form = changed(HostForm({}))
    assert (kind(form), form.settings.days) == ("Way Freight (Trainee)", 2)
    assert set(EDITION_1.settings) <= set(form.fields)


@pytest.mark.parametrize("key", GAME_TYPES)
def test_each_type_sets_its_own_defaults(key):
    form = changed(HostForm({}), game_type=key)
    assert (kind(form).partition(" (")[0], form.settings.days) == (GAME_TYPES[key].name, GAME_TYPES[key].days)


def test_an_edited_length_outlasts_a_change_of_type_and_a_link_means_all_that_it_names():
    assert changed(changed(HostForm({}), days="3"), game_type="shortLine").settings.days == 3
    assert changed(changed(HostForm({}), game_type="shortLine"), game_type="wayFreight").settings.days == 2
    linked = HostForm({"game_type": "solitaire", "days": "2", "startingOffice": "depot"})
    assert linked.is_valid()
    assert (linked.settings.days, linked.settings.starting_office) == (2, "depot")


def test_choosing_a_level_sets_the_floor_even_if_it_was_edited():
    edited = changed(HostForm({}), minCombinedRevenue="7")
    form = changed(edited, level="trainmaster")
    assert (kind(edited), kind(form)) == ("Custom", "Way Freight (Trainmaster)")
    assert changed(form, size="3").settings == preset("wayFreight", "competitive", 3, 2, EDITION_1, "trainmaster")


@pytest.mark.django_db
def test_play_now_deals_the_first_level_and_a_lobby_names_its_level_and_pace(client):
    assert "<title>Way Freight (Trainee)" in client.post("/play/", follow=True).text
    lobby = client.post("/host/", {"level": "conductor", "pace": "slow", "listed": "on"}, follow=True).text
    for page in (lobby, client.get("/join/").text):
        assert ("Way Freight (Conductor)" in page, "a turn a day" in page.lower()) == (True, True)


def test_size_and_days_move_the_floor_until_it_is_edited():
    form = changed(HostForm({}), game_type="shortLine", size="4", days="3")
    assert form.settings.min_combined_revenue == 24
    form = changed(changed(form, minCombinedRevenue=" 7 "), size="3")
    assert (form.settings.min_combined_revenue, kind(form)) == (7, "Custom")


def test_the_answer_just_changed_wins_a_clash():
    alone = changed(changed(HostForm({}), game_type="competitive"), size="1")
    assert (kind(alone), alone.cleaned_data["hints"]) == ("Solitaire", True)
    together = changed(alone, game_type="coop")
    assert (together.cleaned_data["size"], together.cleaned_data["hints"]) == (2, False)
    assert kind(changed(together, mode="competitive")) == "Competitive"


def test_the_deck_editor_stores_only_what_it_changed():
    typed = {"deck_radio": "2", "deck_train1": "0", "deck_train7": "1"}
    assert changed(HostForm({}), game_type="shortLine", **typed).settings.deck == (("radio", 2), ("train1", 0))
    # Way Freight's opening has taken both trains out of the deck.
    assert changed(HostForm({}), **typed).settings.deck == (("radio", 2), ("train7", 1))


def test_a_pasted_report_or_marked_text_reads_like_a_clean_position():
    for text in ('{"stage": 4}', '\ufeff\r\n {"stage": 4}\r\n', '{"ok": true, "position": {"stage": 4}}'):
        assert changed(HostForm({}), position=text).cleaned_data["position"] == {"stage": 4}


def sidings(**more):
    return json.dumps(
        {"districts": [district(*(c for n in range(16) for c in siding(1 + 3 * n, **more)), limits=(-1, 50))]}
    )


def test_sixteen_clear_sidings_can_be_played_live():
    assert changed(HostForm({}), size="1", position=sidings()).settings


@pytest.mark.parametrize(
    ("fields", "field", "says"),
    [
        ({"days": "31"}, "days", "30"),
        ({"deck_train1": "2"}, "deck_train1", "less than or equal to 1"),
        ({"position": '{"stage": '}, "position", "cut short"),
        ({"position": '{"stage": 13}'}, "position", "position.stage"),
        ({"position": '{"deck": "\\u0000"}'}, "position", "null character"),
        ({"position": "{}", "listed": "on"}, "position", "private"),
        (
            {"position": sidings(cars=["tank:empty"]).replace("tank:empty", "boxcar:empty", 10), "size": "1"},
            "position",
            "limit of 5,000",
        ),
        ({"webhook": "http://discord.com/api/webhooks/1/a"}, "webhook", "only by HTTPS"),
        ({"webhook": "https://discord.com@example.org/a"}, "webhook", "only by HTTPS"),
        ({"webhook": "https://discord.com.example.org/a"}, "webhook", "only by HTTPS"),
    ],
)
def test_bad_input_names_its_cause_and_keeps_what_was_typed(fields, field, says):
    form = HostForm(fields)
    assert says in form.errors[field][0]
    assert form[field].value() == fields[field]


@pytest.mark.django_db
def test_a_hopeless_floor_is_said_to_be_and_a_fair_one_offered(client):
    client.force_login(someone("Ada"))
    assert "Use a fair floor" in client.get("/host/", {"game_type": "competitive", "size": "4"}).text
    friendly = client.get("/host/", {"size": "1"}).text
    assert ("reached this floor" in friendly, "Use a fair floor" in friendly) == (True, False)


@pytest.mark.django_db
def test_a_new_table_has_the_newest_edition_and_an_old_one_keeps_its_own(client):
    client.force_login(someone("Ada"))
    old = client.post("/host/", {"game_type": "competitive"}).url
    with edition2.registered():
        form = client.get("/host/").text
        assert ('name="overtimeMoves"' in form, 'name="deck_overtime"' in form) == (True, True)
        new = client.post("/host/", {"game_type": "competitive", "overtimeMoves": "3", "deck_overtime": "4"}).url
        table = Table.objects.latest("pk")
        assert (table.rules, table.rule_settings["overtimeMoves"]) == (2, 3)
        assert ("Overtime × 4" in client.get(new).text, "Overtime" in client.get(old).text) == (True, False)
