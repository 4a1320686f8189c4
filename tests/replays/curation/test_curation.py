import json
import re

import pytest

from replays.gallery import listing
from replays.models import Audience, Decision, Recording, Replay, Report, Status
from replays.publishing import publish
from tests.support.replays import as_file, bots_game, client_of, member, published, titles

REPLAYS, REPORTS, LOG = (f"/admin/replays/{model}/" for model in ("replay", "report", "decision"))


def act(client, action, *chosen, at=REPLAYS, **fields):
    return client.post(at, {"action": action, "_selected_action": [row.pk for row in chosen]} | fields, follow=True)


def opened(client, at=REPLAYS):
    """The fields that a browser would send back from the list as it is now."""
    return dict(re.findall(r'name="(opened|\d+-seen|\d+-place)" value="([^"]*)"', client.get(at).text))


def save_places(client, page, places):
    typed = {f"{replay.pk}-place": place for replay, place in places.items()}
    return client.post(REPLAYS, page | typed | {"_save": "Save"}, follow=True).text


def log():
    return list(Decision.objects.order_by("pk").values_list("curator__username", "action", "replay__title"))


def shelf():
    return [replay.title for replay in listing.shelf()]


def test_the_queue_shows_what_waits_with_all_of_its_words(as_curator):
    waiting = published(title="Waiting", description="Its story", status=Status.WAITING)
    waiting.notes.create(move=3, text="Its note")
    published(title="Private", status=Status.WAITING, audience=Audience.LINK)
    published(title="Done")
    page = as_curator.get(REPLAYS, {"attention": "queue"})
    assert list(page.context["cl"].result_list) == [waiting]
    for shown in ("Its story", "Its note", "1 waiting", f"{waiting.key}/review/thumbnail.svg"):
        assert shown in page.text


def test_approving_in_bulk_from_the_queue_lists_and_logs(client, as_curator):
    waiting = [published(title=title, status=Status.WAITING) for title in "ABC"]
    act(as_curator, "approve", *waiting[:2], at=f"{REPLAYS}?attention=queue")
    assert titles(client) == ["B", "A"]
    assert sorted(log()) == [("Curator", "approved", "A"), ("Curator", "approved", "B")]
    assert "approved" in as_curator.get(LOG).text


def test_rejecting_takes_a_reason_which_only_the_owner_sees(client, ada, as_ada, as_curator):
    replay = published(ada, featured=1)
    assert "Nothing was rejected" in act(as_curator, "reject", replay, reason=" ").text
    assert shelf() == ["A game"]
    act(as_curator, "reject", replay, reason="The title says nothing")
    assert titles(client) == shelf() == []
    for address in ("/replays/mine/", f"{replay.get_absolute_url()}edit/"):
        assert "The title says nothing" in as_ada.get(address).text
    page = client.get(replay.get_absolute_url())
    assert (page.status_code, "says nothing" in page.text) == (200, False)


def test_rejecting_does_not_bring_back_what_is_hidden(as_curator):
    act(as_curator, "reject", published(status=Status.HIDDEN), reason="No")
    assert Replay.objects.get().status == Status.HIDDEN


def test_featuring_and_ordering(as_curator):
    a, b, waiting = published(title="A"), published(title="B"), published(status=Status.WAITING)
    act(as_curator, "feature", b)
    assert "Only public, approved" in act(as_curator, "feature", a, waiting).text
    assert shelf() == ["B", "A"]
    save_places(as_curator, opened(as_curator), {b: 5})
    assert shelf() == ["A", "B"]
    act(as_curator, "unfeature", a)
    assert shelf() == ["B"]
    assert [entry[1:] for entry in log()] == [
        ("featured", "B"),
        ("featured", "A"),
        ("featured", "B"),
        ("unfeatured", "A"),
    ]


def test_anyone_reports_and_a_curator_dismisses_or_hides(client, as_curator):
    fine, rude = published(title="Fine"), published(title="Rude")
    for replay in (fine, rude, rude):
        client.post(f"{replay.get_absolute_url()}report/", {"complaint": "Look at this"})
    assert as_curator.get(REPORTS).text.count("Look at this") == 3
    act(as_curator, "dismiss", fine.reports.get(), at=REPORTS)
    act(as_curator, "hide", rude.reports.first(), at=f"{REPORTS}?handled__exact=0", reason="Rude")
    assert titles(client) == ["Fine"]
    assert not Report.objects.filter(handled=False).exists()
    assert log() == [("Curator", "dismissed a report", "Fine"), ("Curator", "hid", "Rude")]


def test_a_recheck_takes_out_what_no_longer_replays_and_puts_it_back_when_it_does(client, as_curator):
    published(title="Sound")
    spoilt = published(title="Spoilt")
    address, moves, good = spoilt.get_absolute_url(), bots_game().moves, spoilt.recording.save_text
    recording = Recording.objects.filter(replay=spoilt)
    recording.update(save_text=as_file(bots_game(), moves=[moves[0], {"type": "cargo.end"}, *moves[2:]]))
    as_curator.post(f"{REPLAYS}recheck/")
    assert titles(client) == ["Sound"]
    assert f"move 2 of {len(moves)}" in client.get(address).text
    assert len(json.loads(client.get(f"{address}save/").text)["moves"]) == len(moves)
    recording.update(save_text=good)
    act(as_curator, "recheck", spoilt)
    assert titles(client) == ["Spoilt", "Sound"]
    assert [action for _, action, _ in log()][1::2] == ["failed a re-check", "passed a re-check"]


def test_a_recheck_notices_a_different_result(as_curator):
    published()
    Replay.objects.update(revenue=999)
    as_curator.post(f"{REPLAYS}recheck/")
    assert "ends differently" in Replay.objects.get().fault


@pytest.mark.parametrize("is_staff", [False, True])
def test_nobody_else_curates(gallery, is_staff):
    replay, other = published(status=Status.WAITING), client_of(member("Other", is_staff=is_staff))
    act(other, "approve", replay)
    other.post(f"{REPLAYS}recheck/")
    save_places(other, {}, {published(): 1})
    assert log() == []
    assert other.get(f"{replay.get_absolute_url()}review/thumbnail.svg").status_code == 404


def test_a_curator_cannot_reword_a_replay_or_change_the_log(as_curator):
    replay = published()
    assert as_curator.get(f"{REPLAYS}{replay.pk}/change/").status_code == 200
    assert as_curator.post(f"{REPLAYS}{replay.pk}/change/", {"title": "Changed"}).status_code == 403
    act(as_curator, "feature", replay)
    entry = Decision.objects.get()
    for way in ("change", "delete"):
        assert as_curator.post(f"{LOG}{entry.pk}/{way}/", {"post": "yes"}).status_code == 403


@pytest.mark.parametrize("action", ["approve", "reject"])
@pytest.mark.parametrize("change", ["title", "note", "hidden"])
def test_a_curator_judges_only_what_the_page_showed(as_curator, action, change):
    changed, same = (published(title=title, status=Status.WAITING) for title in ("Changed", "Same"))
    page = opened(as_curator)
    if change == "title":
        publish.revise(changed, "Rude", "", Audience.PUBLIC)
    elif change == "note":
        publish.annotate(changed, 1, "Rude")
    else:
        act(as_curator, "hide", changed, reason="Rude")
    status = Replay.objects.get(pk=changed.pk).status
    for _ in range(2):
        assert "Left 1 replay alone" in act(as_curator, action, changed, same, reason="No", **page).text
    assert (Replay.objects.get(pk=changed.pk).status, same.decisions.count()) == (status, 1)
    act(as_curator, "approve", changed, **opened(as_curator))
    assert changed in Replay.objects.listed()


def test_acting_on_all_rows_leaves_those_that_came_since(client, as_curator):
    seen = published(title="Seen", status=Status.WAITING)
    seen.reports.create(complaint="Seen")
    queue, reports = opened(as_curator), opened(as_curator, REPORTS)
    published(title="Unseen", status=Status.WAITING).reports.create(complaint="Unseen")
    act(as_curator, "approve", seen, select_across=1, **queue)
    act(as_curator, "dismiss", seen.reports.get(), at=REPORTS, select_across=1, **reports)
    assert (titles(client), Report.objects.get(handled=False).complaint) == (["Seen"], "Unseen")


def test_saving_places_keeps_another_curators_changes(as_curator):
    a, b, c = published(title="A", featured=1), published(title="B", featured=2), published(title="C")
    page = opened(as_curator)
    act(as_curator, "feature", c)
    act(as_curator, "unfeature", b)
    assert "Moved 1 replay" in save_places(as_curator, page, {a: 9})
    assert shelf() == ["C", "A"]
    assert "“B” has changed since" in save_places(as_curator, page, {b: 4})
    assert "whole number" in save_places(as_curator, opened(as_curator), {a: 1, c: -1})
    waiting = published(status=Status.WAITING)
    assert "not in the gallery" in save_places(as_curator, opened(as_curator), {a: 1, waiting: 2})
    assert shelf() == ["C", "A"]


def test_the_shelf_refuses_a_seventh_until_there_is_room(as_curator):
    extra = published(title="Extra")
    six = [published(featured=place) for place in range(1, 7)]
    assert "The shelf holds 6" in act(as_curator, "feature", extra).text
    assert "The shelf holds 6" in save_places(as_curator, opened(as_curator), {extra: 1})
    assert log() == []
    save_places(as_curator, opened(as_curator), {extra: 1, six[0]: ""})
    publish.withdraw(six[1])
    act(as_curator, "feature", six[0])
    assert shelf() == ["Extra"] + ["A game"] * 5


def test_hiding_takes_a_reason(as_curator):
    replay = published()
    report = replay.reports.create(complaint="Rude")
    assert "Nothing was hidden" in act(as_curator, "hide", replay, reason="\u200b").text
    assert "Nothing was hidden" in act(as_curator, "hide", report, at=REPORTS).text
    assert Replay.objects.listed().exists()
