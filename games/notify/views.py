"""The page on which a host sets, changes or removes a table's webhook."""

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.crypto import salted_hmac
from django.views.decorators.cache import never_cache

from accounts.guests import person
from stationmaster.server import limits

from ..models import Table
from . import channels
from .models import ADDRESS_LENGTH, Channel
from .webhooks import check_address


class WebhookForm(forms.Form):
    webhook = forms.CharField(
        label="Discord or Slack webhook",
        max_length=ADDRESS_LENGTH,
        validators=[check_address],
        help_text="In Discord: Edit Channel, Integrations, Webhooks, Copy Webhook URL. In Slack: an incoming webhook.",
        widget=forms.TextInput({"autocomplete": "off", "spellcheck": "false"}),
    )


def _fingerprint(channel: Channel | None) -> str:
    """Tells one webhook from another without giving its address away."""
    return salted_hmac("webhook page", channel.address if channel else "", algorithm="sha256").hexdigest()


def _set_webhook(request: HttpRequest, table: Table, address: str) -> bool:
    """Test a webhook, show the host its answer on the next page, and say whether it worked."""
    try:
        limits.count(request, "webhook tests")
    except limits.TooMany as too_many:
        messages.error(request, f"The webhook wasn't set. {too_many}")
        return False
    if problem := channels.connect(table, person(request), address).problem:
        messages.error(request, f"The webhook's test message didn't go. {problem}")
    else:
        messages.success(request, "The webhook works: the channel took a test message.")
    return not problem


def on_to_new_table(request: HttpRequest, table: Table, address: str) -> HttpResponse:
    """Redirect to a new table, or to its channel's page if its webhook failed or no lobby can show the answer."""
    if address and not (_set_webhook(request, table, address) and table.size > 1):
        return redirect("channel", table.key)
    return redirect(table)


@login_required
@never_cache
def page(request: HttpRequest, key: str) -> HttpResponse:
    table, user = get_object_or_404(Table, key=key, home=""), person(request)
    if not table.seats.filter(user=user).exists():
        raise PermissionDenied("Only those with a seat at this table can see where it posts.")
    channel = Channel.objects.filter(table=table).first()
    host_plays = table.host_id is not None and table.seats.filter(user=table.host_id, resigned=False).exists()
    in_charge = not host_plays or user.pk == table.host_id
    owns = channel is not None and channel.owner_id == user.pk
    form = WebhookForm(label_suffix="")
    if request.method == "POST":
        action = request.POST.get("action")
        if not (in_charge or (owns and action == "remove")):
            raise PermissionDenied("Only the host can change where the table posts.")
        if channel and request.POST.get("seen") not in (None, _fingerprint(channel)):
            messages.error(
                request,
                "Another webhook was set after you opened the page, and is kept. Try again if you mean to change it.",
            )
            form = WebhookForm(initial=request.POST.dict(), label_suffix="")
        elif action == "remove":
            channels.disconnect(table, user)
            return redirect("channel", key)
        elif action == "test":
            if channel:
                _set_webhook(request, table, channel.address)
            return redirect("channel", key)
        else:
            form = WebhookForm(request.POST, label_suffix="")
            if form.is_valid() and _set_webhook(request, table, form.cleaned_data["webhook"]):
                return redirect("channel", key)
            channel = Channel.objects.filter(table=table).first()
    context = {"table": table, "channel": channel, "form": form, "in_charge": in_charge, "owns": owns}
    return render(request, "games/channel.html", context | {"seen": _fingerprint(channel)})
