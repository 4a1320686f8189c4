"""Uploading a save, and watching it being checked."""

from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache

from accounts.guests import person
from stationmaster.server.limits import limited
from stationmaster.server.sizes import UPLOAD_BYTES

from .. import offload, tasks
from ..models import Upload
from .forms import TOO_LARGE, UploadForm


def _form_page(request: HttpRequest, form: UploadForm, refused: Upload | None = None) -> HttpResponse:
    limit = {"most_bytes": UPLOAD_BYTES, "megabytes": UPLOAD_BYTES // 2**20, "too_large": TOO_LARGE}
    return render(request, "replays/upload.html", {"form": form, "refused": refused} | limit)


@login_required
@limited("uploads")
def upload(request: HttpRequest) -> HttpResponse:
    owner = person(request)
    if request.method != "POST":
        return _form_page(request, UploadForm())
    if owner.is_guest:
        raise PermissionDenied("Uploading needs an account, and you are playing as a guest. Sign in or sign up first.")
    with offload.one_at_a_time():
        form = UploadForm(request.POST, request.FILES)
        fields = form.is_valid() and form.upload_fields()
    if not fields:
        return _form_page(request, form)
    stored = Upload.objects.create(owner=owner, **fields)
    owner.uploads.filter(key=form.cleaned_data["replaces"], state=Upload.State.FAILED).delete()
    tasks.queue("check_upload", stored.pk)
    return redirect(stored)


@login_required
@never_cache
def progress(request: HttpRequest, key: str) -> HttpResponse:
    """Show how far an upload has got. Posting removes one that was refused."""
    same = person(request).uploads.filter(key=key)
    if request.method == "POST":
        same.filter(state=Upload.State.FAILED).delete()
        return redirect("my-replays")
    stored = get_object_or_404(same.defer("save_text"))
    if request.headers.get("HX-Request"):
        if stored.state != Upload.State.CHECKING:
            return HttpResponse(headers={"HX-Refresh": "true"})
        return render(request, "replays/_progress.html", {"upload": stored})
    if stored.state == Upload.State.FAILED:
        again = UploadForm(initial={**vars(stored), "pasted": stored.save_text, "replaces": key})
        return _form_page(request, again, refused=stored)
    return render(request, "replays/checked.html", {"upload": stored, "replay": stored.replay})
