"""Uploading a save, and watching it being checked."""

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt, csrf_protect

from accounts.guests import person
from stationmaster.server.limits import limited

from .. import tasks
from ..forms import TOO_LARGE, UPLOAD_BYTES, UploadForm
from ..models import Upload

# The rest of the form, and the wrapping around each field.
_FORM_BYTES = 64 * 1024


def _form_page(request: HttpRequest, form: UploadForm, status: int = 200, problem: str = "") -> HttpResponse:
    context = {"form": form, "problem": problem, "megabytes": UPLOAD_BYTES // 2**20}
    return render(request, "replays/upload.html", context, status=status)


@csrf_protect
@limited("uploads")
def _upload(request: HttpRequest) -> HttpResponse:
    if request.method != "POST" or person(request).is_guest:
        return _form_page(request, UploadForm(), 403 if request.method == "POST" else 200)
    form = UploadForm(request.POST, request.FILES)
    if not form.is_valid():
        return _form_page(request, form)
    stored = Upload.objects.create(owner=person(request), **form.upload_fields())
    tasks.queue("check_upload", stored.pk)
    return redirect(stored)


@csrf_exempt
@login_required
def upload(request: HttpRequest) -> HttpResponse:
    """The size is checked ahead of the CSRF token, since looking for the token would read the whole body."""
    length = request.META.get("CONTENT_LENGTH", "")
    if length.isdecimal() and int(length) > UPLOAD_BYTES + _FORM_BYTES:
        return _form_page(request, UploadForm(), 413, TOO_LARGE)
    response: HttpResponse = _upload(request)
    return response


@login_required
@never_cache
def progress(request: HttpRequest, key: str) -> HttpResponse:
    stored = get_object_or_404(Upload.objects.defer("save_text"), key=key, owner=person(request))
    if request.headers.get("HX-Request"):
        if stored.state != Upload.State.CHECKING:
            return HttpResponse(headers={"HX-Refresh": "true"})
        return render(request, "replays/_progress.html", {"upload": stored})
    if stored.state == Upload.State.FAILED:
        again = UploadForm(initial={**vars(stored), "pasted": stored.save_text})
        return _form_page(request, again, problem=f"“{stored.title}” was not published. {stored.problem}")
    return render(request, "replays/checked.html", {"upload": stored, "replay": stored.replay})
