from typing import Any

from django import forms
from django.conf import settings
from django.contrib.auth.forms import AuthenticationForm, BaseUserCreationForm, UsernameField
from django.utils.crypto import constant_time_compare

from .models import NAME_LENGTH, User, folded

_MAIL_USE = "Optional, and never shown. It is for resetting your password, and for hearing that it is your turn."


def _check_invitation(code: str) -> None:
    if not constant_time_compare(folded(code), folded(settings.INVITATION_CODE)):
        raise forms.ValidationError("That isn't this site's invitation code. Ask whoever runs it.")


class SignUpForm(BaseUserCreationForm):  # type: ignore[type-arg]
    username = UsernameField(
        label="Name", max_length=NAME_LENGTH, help_text="Other players see it. Letters, digits and . + - _ @ only."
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


class PreferencesForm(forms.ModelForm):  # type: ignore[type-arg]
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
