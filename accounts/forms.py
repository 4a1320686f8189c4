from typing import Any

from django import forms
from django.contrib.auth.forms import AuthenticationForm, BaseUserCreationForm, UsernameField

from .models import NAME_LENGTH, User


class SignUpForm(BaseUserCreationForm):  # type: ignore[type-arg]
    username = UsernameField(
        label="Name", max_length=NAME_LENGTH, help_text="Other players see it. Letters, digits and . + - _ @ only."
    )

    class Meta:
        model = User
        fields = ("username",)

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self.fields["password1"].help_text = "At least 8 characters, and not a common one."
        self.fields["password2"].label = "Password again"
        self.fields["password2"].help_text = ""


class SignInForm(AuthenticationForm):
    username = UsernameField(label="Name", widget=forms.TextInput(attrs={"autofocus": True}))
    error_messages = AuthenticationForm.error_messages | {
        "invalid_login": "That name and password don't match an account. Check both, or sign up."
    }
