"""A person: a member with an account, or a guest."""

import secrets
from typing import Any, ClassVar

from django.contrib.auth.models import AbstractUser, UserManager
from django.core.exceptions import ValidationError
from django.db import models

from . import names
from .names import NAME_LENGTH as NAME_LENGTH
from .names import folded as folded

_REFUSAL_LENGTH = 200


class People(UserManager["User"]):
    def get_by_natural_key(self, username: str | None) -> "User":
        return self.get(folded_name=folded(username or ""))

    def create_user(self, username: str, email: str | None = None, password: str | None = None, **more: Any) -> "User":
        """An address that the host gives, in a shell or by `createsuperuser`, needs no confirming."""
        return super().create_user(username, email, password, **{"confirmed_email": email or ""} | more)

    def create_superuser(
        self, username: str, email: str | None = None, password: str | None = None, **more: Any
    ) -> "User":
        self.check_name(username)
        return self.create_user(username, email, password, **{"is_staff": True, "is_superuser": True} | more)

    def create_guest(self, name: str = "") -> "User":
        return self.create_user(f"guest-{secrets.token_hex(8)}", guest_name=name or names.UNNAMED)

    def members_like(self, name: str) -> models.QuerySet["User"]:
        return self.filter(models.Q(likeness=names.likeness(name), guest_name="") | models.Q(folded_name=folded(name)))

    def check_name(self, name: str, own: int | None = None) -> None:
        """Refuse a name by which someone could pass for a bot, or for any member but `own`."""
        names.check_form(name)
        if member := self.members_like(name).exclude(pk=own or 0).first():
            if member.folded_name == folded(name):
                raise ValidationError("That name is taken by a member. Choose another.")
            raise ValidationError(f"That name is too like that of a member, {member.name}. Choose another.")

    def confirmed(self) -> models.QuerySet["User"]:
        return self.filter(is_active=True, email__gt="", email=models.F("confirmed_email"))

    def mailable(self) -> models.QuerySet["User"]:
        """Those who may be sent mail that they didn't just ask for."""
        return self.confirmed().filter(mail_refusal="")


class User(AbstractUser):
    folded_name = models.CharField(max_length=450, unique=True, editable=False)
    likeness = models.TextField(
        blank=True, editable=False, help_text="Empty for a member who took a look-alike name before those were refused."
    )
    guest_name = models.CharField(max_length=NAME_LENGTH, blank=True, help_text="Set only for a guest.")
    show_name = models.BooleanField("Show my name in replays that others publish", default=False)
    turn_mail = models.BooleanField("Mail me when a game has been waiting on me", default=True)
    confirmed_email = models.EmailField(blank=True, editable=False, help_text="The last address proved to be theirs.")
    mail_refusal = models.CharField(
        max_length=_REFUSAL_LENGTH, blank=True, editable=False, help_text="Why mail to them was refused for good."
    )

    objects: ClassVar[People] = People()

    class Meta(AbstractUser.Meta):
        indexes = [models.Index(fields=["likeness"], name="people_by_likeness")]
        constraints = [
            models.UniqueConstraint(
                fields=["likeness"], condition=models.Q(guest_name="", likeness__gt=""), name="one_member_a_likeness"
            )
        ]

    def save(self, **options: Any) -> None:
        if self.is_guest or self._renamed:
            self.folded_name, self.likeness = folded(self.username), names.likeness(self.name)
        self.email, self.confirmed_email = self.email.strip().lower(), self.confirmed_email.strip().lower()
        super().save(**options)

    def clean(self) -> None:
        super().clean()
        if self.username and self._renamed:
            try:
                User.objects.check_name(self.username, self.pk)
            except ValidationError as problem:
                raise ValidationError({"username": problem.messages}) from None

    @property
    def _renamed(self) -> bool:
        return folded(self.username) != self.folded_name

    @property
    def is_guest(self) -> bool:
        return bool(self.guest_name)

    @property
    def name(self) -> str:
        return self.guest_name or self.username

    @property
    def mail_address(self) -> str:
        """Their address, if it is confirmed and hasn't been refused."""
        return self.email if self.email == self.confirmed_email and not self.mail_refusal else ""

    def refuse_address(self, reason: str) -> None:
        """Stop mail to this address, until they confirm it again or give another. Their account page says why."""
        self.mail_refusal = names.tidied(reason)[:_REFUSAL_LENGTH] or "No reason was given."
        User.objects.filter(pk=self.pk, email=self.email).update(mail_refusal=self.mail_refusal)
