import json

import pytest

from replays import gallery as pages
from replays.models import Audience, Decision, Recording, Replay, Report, Status
from tests.replays.kit import as_file, bots_game, client_of, member, published, titles

REPLAYS, REPORTS, LOG = (f"/admin/replays/{model}/" for model in ("replay", "report", "decision"))


def act(client, action, *chosen, at=REPLAYS, **fields):
    return client.post(at, {"action": action, "_selected_action": [row.pk for row in chosen]} | fields, follow=True)


def log():
    return list(Decision.objects.order_by("pk").values_list("curator__username", "action", "replay__title"))


def shelf():
    return [replay.title for replay in pages.shelf()]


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
    rows = {"form-TOTAL_FORMS": 1, "form-INITIAL_FORMS": 1, "form-0-id": b.pk, "form-0-featured": 5, "_save": "Save"}
    as_curator.post(REPLAYS, rows)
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
    assert log() == []
    assert other.get(f"{replay.get_absolute_url()}review/thumbnail.svg").status_code == 404


def test_a_curator_cannot_reword_a_replay_or_change_the_log(as_curator):
    replay = published()
    assert as_curator.get(f"{REPLAYS}{replay.pk}/change/").status_code == 200
    as_curator.post(f"{REPLAYS}{replay.pk}/change/", {"title": "Changed", "status": "hidden", "featured": 3})
    assert shelf() == ["A game"]
    entry = Decision.objects.get()
    for way in ("change", "delete"):
        assert as_curator.post(f"{LOG}{entry.pk}/{way}/", {"post": "yes"}).status_code == 403
