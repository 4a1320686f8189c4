from typing import Any
from urllib.parse import urlsplit

from django.conf import settings
from django.contrib import messages
from django.contrib.auth import login
from django.contrib.auth.decorators import login_required
from django.contrib.auth.forms import PasswordResetForm
from django.contrib.auth.views import LoginView, PasswordChangeView, PasswordResetConfirmView
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse_lazy
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.debug import sensitive_post_parameters
from django.views.generic import FormView
from django_ratelimit.decorators import ratelimit

from .forms import PreferencesForm, SignInForm, SignUpForm
from .guests import person
from .mail import unsubscriber
from .models import User, folded
from .signals import guest_signed_up, shut_out


@sensitive_post_parameters()
@ratelimit(key="ip", rate="60/h", method="POST")
def sign_up(request: HttpRequest) -> HttpResponse:
    onward = request.POST.get("next") or request.GET.get("next", "")
    if not url_has_allowed_host_and_scheme(onward, {request.get_host()}):
        onward = ""
    if isinstance(request.user, User) and not request.user.is_guest:
        return redirect(onward or settings.LOGIN_REDIRECT_URL)
    if not settings.REGISTRATION_OPEN:
        raise PermissionDenied("This site isn't taking new accounts. You can still join a game by its link.")
    # A guest becomes the new account, and so keeps their games.
    guest = User.objects.filter(pk=request.user.pk).first() if request.user.pk else None
    form = SignUpForm(request.POST or None, instance=guest, initial={"username": ""})
    if form.is_valid():
        form.instance.guest_name = ""
        login(request, form.save())
        if guest:
            guest_signed_up.send(User, user=guest)
            # Their open tables belong to the session that has just ended, and signing out would miss them.
            shut_out.send(User, user_id=guest.pk)
        return redirect(onward or settings.LOGIN_REDIRECT_URL)
    return render(request, "accounts/sign_up.html", {"form": form, "next": onward})


def _name_tried(group: str, request: HttpRequest) -> str:
    return f"{request.META.get('REMOTE_ADDR')} {folded(request.POST.get('username', ''))}"


@ratelimit(key="ip", rate="60/m", method="POST")
@ratelimit(key=_name_tried, rate="10/m", method="POST")
def sign_in(request: HttpRequest) -> HttpResponse:
    view = LoginView.as_view(template_name="accounts/sign_in.html", authentication_form=SignInForm)
    response = view(request)
    assert isinstance(response, HttpResponse)
    return response


@login_required
def preferences(request: HttpRequest) -> HttpResponse:
    form = PreferencesForm(request.POST if request.method == "POST" else None, instance=person(request))
    if not person(request).is_guest and form.is_valid():
        form.save()
        messages.success(request, "Your preferences are saved.")
        return redirect("account")
    return render(request, "accounts/account.html", {"form": form, "mail_works": settings.MAIL_WORKS})


@ratelimit(key="ip", rate="20/h", method="POST")
@ratelimit(key=lambda group, request: folded(request.POST.get("email", "")), rate="3/h", method="POST")
def forgot_password(request: HttpRequest) -> HttpResponse:
    form = PasswordResetForm(request.POST or None)
    sent = settings.MAIL_WORKS and form.is_valid()
    if sent:
        # The link is made from the site's own address, never from the request's Host header.
        form.save(
            domain_override=urlsplit(settings.PUBLIC_URL).netloc,
            use_https=settings.PUBLIC_URL.startswith("https:"),
            subject_template_name="accounts/reset_subject.txt",
            email_template_name="accounts/reset.txt",
        )
    return render(request, "accounts/forgot.html", {"form": form, "mail_works": settings.MAIL_WORKS, "sent": sent})


class _NewPassword(FormView):  # type: ignore[type-arg]
    template_name: str | None = "accounts/new_password.html"
    success_url = reverse_lazy("my-games")

    def form_valid(self, form: Any) -> HttpResponse:
        response = super().form_valid(form)
        shut_out.send(User, user_id=form.user.pk)
        messages.success(self.request, "Your password is changed.")
        return response


class ChangePassword(_NewPassword, PasswordChangeView):
    pass


class ResetPassword(_NewPassword, PasswordResetConfirmView):
    post_reset_login = True


@csrf_exempt
def unsubscribe(request: HttpRequest, token: str) -> HttpResponse:
    """The signed link is the proof, so that a mail program's own button can post to it. Opening it changes nothing."""
    user_id = unsubscriber(token)
    if user_id is None:
        raise Http404
    if request.method == "POST":
        User.objects.filter(pk=user_id).update(turn_mail=False)
    return render(request, "accounts/unsubscribe.html", {"done": request.method == "POST"})
