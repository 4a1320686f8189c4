"""The forms for signing up, signing in and an account's preferences."""

from typing import Any

from django import forms
from django.conf import settings
from django.contrib.auth.forms import AuthenticationForm, BaseUserCreationForm, UsernameField
from django.utils.crypto import constant_time_compare

from stationmaster.server.stale_forms import EditForm

from .guests import checked_name, chosen_name
from .models import NAME_LENGTH, User, folded

_MAIL_USE = "Optional, and never shown. It is for resetting your password, and for hearing that it is your turn."
_NAME_USE = "Other players see it."


def _check_invitation(code: str) -> None:
    if not constant_time_compare(folded(code), folded(settings.INVITATION_CODE)):
        raise forms.ValidationError("That isn't this site's invitation code. Ask whoever runs it.", "wrong")


class SignUpForm(BaseUserCreationForm):  # type: ignore[type-arg]
    username = UsernameField(
        label="Name", max_length=NAME_LENGTH, help_text=f"{_NAME_USE} Letters, digits and . + - _ @ only."
    )

    class Meta:
        model = User
        fields = ("username", "email")
        labels = {"email": "Mail address"}
        help_texts = {"email": _MAIL_USE}

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self.fields["password1"].help_text = "At least 8 characters, and not a common one."
        self.fields["password2"].label = "Password again"
        self.fields["password2"].help_text = ""
        if settings.INVITATION_CODE:
            self.fields["invitation"] = forms.CharField(label="Invitation code", validators=[_check_invitation])


class GuestNameField(forms.CharField):
    def __init__(self, guest: User, *, required: bool) -> None:
        super().__init__(
            label="Your name",
            help_text=_NAME_USE,
            initial=chosen_name(guest),
            required=required,
            max_length=NAME_LENGTH,
        )

    def to_python(self, value: Any) -> str:
        return checked_name(super().to_python(value) or "")


class GuestForm(EditForm, forms.Form):
    def __init__(self, data: Any, guest: User) -> None:
        super().__init__(data)
        self.fields["name"] = GuestNameField(guest, required=True)


class ForgotForm(forms.Form):
    email = forms.EmailField(label="Mail address", max_length=254)


class PreferencesForm(EditForm, forms.ModelForm):  # type: ignore[type-arg]
    class Meta:
        model = User
        fields = ("email", "turn_mail", "show_name")
        labels = {"email": "Mail address"}
        help_texts = {"email": _MAIL_USE}


class SignInForm(AuthenticationForm):
    username = UsernameField(label="Name", widget=forms.TextInput(attrs={"autofocus": True}))
    error_messages = AuthenticationForm.error_messages | {
        "invalid_login": "That name and password don't match an account. Check both. A suspended account can't sign in."
    }
