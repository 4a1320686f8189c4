"""Signing up, in and out, passwords, and the account page."""

from typing import Any

from django.conf import settings
from django.contrib import messages
from django.contrib.auth import login
from django.contrib.auth.decorators import login_required
from django.contrib.auth.views import LoginView, PasswordChangeView, PasswordResetConfirmView
from django.core.exceptions import PermissionDenied
from django.db import IntegrityError, transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse_lazy
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_POST
from django.views.generic import FormView

from stationmaster.server import limits

from . import guests, mail, merging
from .forms import ForgotForm, GuestForm, PreferencesForm, SignInForm, SignUpForm
from .guests import guest_of, person
from .models import User
from .signals import renamed, shut_out


@sensitive_post_parameters()
@limits.limited("sign-up")
def sign_up(request: HttpRequest) -> HttpResponse:
    onward = request.POST.get("next") or request.GET.get("next", "")
    if not url_has_allowed_host_and_scheme(onward, {request.get_host()}):
        onward = ""
    if guests.is_member(request):
        return redirect(onward or settings.LOGIN_REDIRECT_URL)
    if not settings.REGISTRATION_OPEN:
        raise PermissionDenied("This site isn't taking new accounts. You can still join a game by its link.")
    # A guest becomes the new account, and so keeps their games.
    guest = None if request.POST.get("leave_guest") else User.objects.filter(pk=request.user.pk or 0).first()
    form = SignUpForm(request.POST or None, instance=guest, initial={"username": ""})
    if form.is_bound and settings.INVITATION_CODE:
        take_back = limits.count(request, "invitation code")
        if not form.has_error("invitation", "wrong"):
            take_back()
    if form.is_valid() and _make_account(request, form):
        return redirect(onward or settings.LOGIN_REDIRECT_URL)
    return render(request, "accounts/sign_up.html", {"form": form, "next": onward})


def _make_account(request: HttpRequest, form: SignUpForm) -> bool:
    user = form.save(commit=False)
    was_guest, user.guest_name = user.is_guest, ""
    try:
        with transaction.atomic():
            if was_guest and not User.objects.select_for_update().filter(pk=user.pk).exclude(guest_name=""):
                form.add_error("username", "You have just signed up or in from another tab. Reload this page.")
                return False
            user.save()
    except IntegrityError:
        form.add_error("username", "That name has just been taken. If that was you, sign in. If not, choose another.")
        return False
    guests.yield_name_to(user)
    if was_guest:
        login(request, user)
        # Their open tables belong to the session that has just ended, and signing out would miss them.
        shut_out.send(User, user_id=user.pk)
        renamed.send(User, user=user)
    else:
        with merging.signing_in(request, user):
            login(request, user)
    _ask_to_confirm(request, user)
    return True


def _ask_to_confirm(request: HttpRequest, user: User) -> None:
    if not settings.MAIL_WORKS or not user.email or user.mail_address:
        return
    try:
        limits.count(request, "confirmation")
        limits.count(request, "confirmation address")
    except limits.TooMany as problem:
        messages.error(request, f"No link to confirm {user.email} was sent. {problem}")
        return
    if mail.send_confirmation(user):
        messages.info(request, f"A link is on its way to {user.email}. Open it to confirm that address.")
    else:
        messages.error(
            request,
            f"No link to confirm {user.email} was sent: the mail server couldn't be reached, or wouldn't take it. "
            "Check the address in your account, and ask for a link there.",
        )


def confirm_address(request: HttpRequest, user_id: int, token: str) -> HttpResponse:
    owner = User.objects.filter(pk=user_id).first()
    if owner is None or not mail.confirms(owner, token):
        return render(request, "accounts/confirm.html", status=404)
    if request.method == "POST":
        User.objects.filter(pk=owner.pk, email=owner.email).update(confirmed_email=owner.email, mail_refusal="")
        return redirect(request.path)
    # Opening the link confirms nothing, since mail filters open links too.
    return render(request, "accounts/confirm.html", {"owner": owner})


class _SignIn(LoginView):
    template_name = "accounts/sign_in.html"
    authentication_form = SignInForm

    def form_valid(self, form: Any) -> HttpResponse:
        with merging.signing_in(self.request, form.get_user()):
            return super().form_valid(form)


sign_in = limits.limited("sign-in")(limits.limited("sign-in name")(_SignIn.as_view()))


@require_POST
def sign_out(request: HttpRequest) -> HttpResponse:
    # A member's button in an old tab mustn't sign out the guest who has the browser now, and could never come back.
    if not (guest_of(request) and "member" in request.POST):
        merging.sign_out(request)
    return redirect("/")


@login_required
def preferences(request: HttpRequest) -> HttpResponse:
    posted = request.POST if request.method == "POST" else None
    form: GuestForm | PreferencesForm
    if guest := guest_of(request):
        form = GuestForm(posted, guest)
        if form.is_valid():
            guests.rename(guest, form.cleaned_data["name"])
            messages.success(request, f"Your name is now {guest.name}.")
            return redirect("account")
    elif posted is None:
        form = PreferencesForm(instance=person(request))
    else:
        with transaction.atomic():
            # A copy, so that the page around a refused form shows what is stored.
            user = User.objects.select_for_update().get(pk=person(request).pk)
            form = PreferencesForm(posted, instance=user)
            if form.is_valid():
                new_address = user.email.lower() != form.initial["email"]
                user.mail_refusal = "" if new_address else user.mail_refusal
                user.save(update_fields=[*form.fields, "mail_refusal"])
        if form.is_valid():
            messages.success(request, "Your preferences are saved.")
            if new_address or request.POST.get("resend"):
                _ask_to_confirm(request, user)
            return redirect("account")
    return render(request, "accounts/account.html", {"form": form, "mail_works": settings.MAIL_WORKS})


def forgot_password(request: HttpRequest) -> HttpResponse:
    form = ForgotForm(request.POST or None)
    context: dict[str, object] = {"form": form, "mail_works": settings.MAIL_WORKS}
    if settings.MAIL_WORKS and form.is_valid():
        limits.count(request, "reset")
        take_back = limits.count(request, "reset address")
        sent = mail.send_reset(form.cleaned_data["email"])
        if not sent:
            take_back()
        context |= {"sent": sent, "refused": not sent}
    return render(request, "accounts/forgot.html", context)


class _NewPassword(FormView):  # type: ignore[type-arg]
    template_name: str | None = "accounts/new_password.html"
    success_url = reverse_lazy(settings.LOGIN_REDIRECT_URL)

    def form_valid(self, form: Any) -> HttpResponse:
        response = super().form_valid(form)
        shut_out.send(User, user_id=form.user.pk)
        messages.success(self.request, "Your password is changed.")
        return response


class _ChangePassword(_NewPassword, PasswordChangeView):
    pass


change_password = limits.limited("password")(_ChangePassword.as_view())


class ResetPassword(_NewPassword, PasswordResetConfirmView):
    post_reset_login = True

    def form_valid(self, form: Any) -> HttpResponse:
        if not form.user.is_active:
            raise PermissionDenied("That account is suspended, so it can't sign in.")
        with merging.signing_in(self.request, form.user):
            return super().form_valid(form)


@csrf_exempt
def unsubscribe(request: HttpRequest, token: str) -> HttpResponse:
    """Stop turn mail, on a POST. The signed link is the proof, so that a mail program's own button works."""
    user_id = mail.unsubscriber(token)
    if user_id is None:
        raise Http404
    if request.method == "POST":
        User.objects.filter(pk=user_id).update(turn_mail=False)
    return render(request, "accounts/unsubscribe.html", {"done": request.method == "POST"})
