import secrets
import unicodedata
from typing import Any, ClassVar

from django.contrib.auth.models import AbstractUser, UserManager
from django.core.exceptions import ValidationError
from django.db import models

NAME_LENGTH = 30


def folded(name: str) -> str:
    """What two names that differ only in case or spacing have in common. SQLite folds only ASCII by itself."""
    return unicodedata.normalize("NFKC", name).strip().casefold()


class People(UserManager["User"]):
    def get_by_natural_key(self, username: str | None) -> "User":
        return self.get(folded_name=folded(username or ""))

    def create_guest(self, name: str = "") -> "User":
        return self.create_user(f"guest-{secrets.token_hex(8)}", guest_name=name or "Guest")


class User(AbstractUser):
    folded_name = models.CharField(max_length=450, unique=True, editable=False)
    guest_name = models.CharField(max_length=NAME_LENGTH, blank=True, help_text="Set only for a guest.")
    show_name = models.BooleanField("Show my name in replays that others publish", default=False)
    turn_mail = models.BooleanField("Mail me when a game has been waiting on me", default=True)

    objects: ClassVar[People] = People()

    def save(self, **options: Any) -> None:
        self.folded_name, self.email = folded(self.username), self.email.strip().lower()
        super().save(**options)

    def clean(self) -> None:
        super().clean()
        if User.objects.filter(folded_name=folded(self.username or "")).exclude(pk=self.pk).exists():
            raise ValidationError({"username": "That name is taken. Choose another."})

    @property
    def is_guest(self) -> bool:
        return bool(self.guest_name)

    @property
    def name(self) -> str:
        return self.guest_name or self.username
