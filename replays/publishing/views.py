"""Publishing a game from its table, and looking after one's own replays."""

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache

from accounts.guests import person
from stationmaster.server.limits import limited

from .. import offload, saves
from ..gallery.listing import PAGE_SIZE
from ..models import Replay, Upload
from ..viewer.viewing import Viewing
from ..viewer.views import with_viewing
from . import publish
from .forms import NoteForm, PublishForm, ReviseForm


def _own(request: HttpRequest, key: str, *, lock: bool = False) -> Replay:
    """The person's replay. Lock it to check a form against what that will replace."""
    replays = Replay.objects.select_for_update() if lock else Replay.objects.all()
    return get_object_or_404(replays, key=key, owner=person(request))


@login_required
@limited("publishing")
@with_viewing
def publish_game(request: HttpRequest, viewing: Viewing) -> HttpResponse:
    assert viewing.table is not None
    replayed, owner = viewing.replayed, person(request)
    if not replayed.last_game.result:
        messages.error(request, "A game can be published once it has ended.")
        return redirect(viewing.address)
    if first := publish.already_published(owner, replayed.digest):
        messages.info(request, "You have published this game already.")
        return redirect("replay-edit", first.key)
    form = PublishForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        prepared = offload.if_long(owner.pk, saves.prepare, replayed.lazy_save(), replayed.last_game)
        replay = publish.publish_table(viewing.table, prepared, owner, **form.cleaned_data)
        messages.success(request, "Your replay is published.")
        return redirect("replay-edit", replay.key)
    context = {"form": form, "viewing": viewing, "need_approval": settings.REPLAYS_NEED_APPROVAL}
    return render(request, "replays/publish.html", context)


@login_required
@never_cache
def mine(request: HttpRequest) -> HttpResponse:
    owner = person(request)
    page = Paginator(Replay.objects.filter(owner=owner).order_by("-pk"), PAGE_SIZE).get_page(request.GET.get("page"))
    pending = owner.uploads.filter(state__in=[Upload.State.CHECKING, Upload.State.FAILED]).defer("save_text")
    return render(request, "replays/mine.html", {"page": page, "uploads": pending.order_by("-pk")[:PAGE_SIZE]})


@login_required
@never_cache
@limited("replay changes")
def edit(request: HttpRequest, key: str) -> HttpResponse:
    if request.method == "POST":
        with transaction.atomic():
            replay = _own(request, key, lock=True)
            form = ReviseForm(request.POST, initial=vars(replay))
            if form.is_valid():
                publish.revise(replay, **form.cleaned_data)
                messages.success(request, "Your changes are saved.")
                return redirect("replay-edit", key)
    else:
        replay = _own(request, key)
        form = ReviseForm(initial=vars(replay))
    context = {"form": form, "replay": replay, "need_approval": settings.REPLAYS_NEED_APPROVAL}
    return render(request, "replays/edit.html", context)


@login_required
def withdraw(request: HttpRequest, key: str) -> HttpResponse:
    replay = _own(request, key)
    if request.method == "POST":
        publish.withdraw(replay)
    return redirect("replay-edit", key)


@login_required
@never_cache
@limited("replay changes")
def note(request: HttpRequest, key: str) -> HttpResponse:
    if request.method != "POST":
        return redirect(_own(request, key))
    with transaction.atomic():
        replay = _own(request, key, lock=True)
        form = NoteForm(request.POST, replay)
        if form.is_valid():
            publish.annotate(replay, **form.cleaned_data)
            return redirect(f"{replay.get_absolute_url()}?move={form.cleaned_data['move']}")
    page = {"form": form, "heading": "Your note isn't saved yet", "action": "Save the note", "replay": replay}
    return render(request, "replays/note.html", page, status=400)
