from django.conf import settings
from django.contrib.auth import login
from django.contrib.auth.views import LoginView
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.debug import sensitive_post_parameters
from django_ratelimit.decorators import ratelimit

from .forms import SignInForm, SignUpForm
from .models import User, folded


@sensitive_post_parameters()
@ratelimit(key="ip", rate="60/h", method="POST")
def sign_up(request: HttpRequest) -> HttpResponse:
    onward = request.POST.get("next") or request.GET.get("next", "")
    if not url_has_allowed_host_and_scheme(onward, {request.get_host()}):
        onward = ""
    if isinstance(request.user, User) and not request.user.is_guest:
        return redirect(onward or settings.LOGIN_REDIRECT_URL)
    # A guest becomes the new account, and so keeps their games.
    guest = User.objects.filter(pk=request.user.pk).first() if request.user.pk else None
    form = SignUpForm(request.POST or None, instance=guest, initial={"username": ""})
    if form.is_valid():
        form.instance.guest_name = ""
        login(request, form.save())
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
