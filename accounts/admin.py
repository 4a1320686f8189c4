"""The admin's list of people: suspending, reinstating, and making a reset link."""

from typing import Any

from django.contrib import admin
from django.contrib.auth.admin import GroupAdmin, UserAdmin
from django.contrib.auth.models import Group
from django.db import transaction
from django.db.models import QuerySet
from django.forms import BaseForm
from django.http import HttpRequest

from stationmaster.server.links import absolute_url
from stationmaster.server.stale_forms import EditForm

from .guests import person, yield_name_to
from .mail import reset_path
from .models import User
from .signals import renamed, shut_out
from .views import sign_in, sign_out

admin.site.login, admin.site.logout = sign_in, sign_out  # type: ignore[method-assign,assignment]


class EditAdmin(admin.ModelAdmin):  # type: ignore[type-arg]
    """Saves only what was changed on a row's page, so that an old tab can't lift a suspension or give back a right."""

    def get_form(self, request: HttpRequest, obj: Any = None, change: bool = False, **options: Any) -> Any:
        form = super().get_form(request, obj, change=change, **options)
        return type(form.__name__, (EditForm, form), {}) if obj else form

    def get_object(self, request: HttpRequest, object_id: str, from_field: str | None = None) -> Any:
        found = super().get_object(request, object_id, from_field)
        if found and request.method == "POST" and transaction.get_connection().in_atomic_block:
            found.refresh_from_db(from_queryset=self.model.objects.select_for_update())
        return found


admin.site.unregister(Group)


@admin.register(Group)
class GroupsAdmin(EditAdmin, GroupAdmin):
    pass


@admin.register(User)
class PeopleAdmin(EditAdmin, UserAdmin):  # type: ignore[type-arg]
    list_per_page, show_full_result_count = 20, False
    list_display = ("username", "guest_name", "is_active", "is_staff", "date_joined")
    actions = ("suspend", "reinstate", "make_reset_link")

    def has_delete_permission(self, request: HttpRequest, obj: User | None = None) -> bool:
        # A seat must be handed on before its player goes, which deleting one's own account does.
        return False

    def save_model(self, request: HttpRequest, obj: User, form: BaseForm | None, change: bool) -> None:
        obj.save()
        if form and "username" in form.changed_data:
            yield_name_to(obj)
            renamed.send(User, user=obj)
        if not obj.is_active:
            shut_out.send(User, user_id=obj.pk)

    def _below(self, request: HttpRequest, people: QuerySet[User]) -> QuerySet[User]:
        others = people.exclude(pk=person(request).pk)
        return others if person(request).is_superuser else others.filter(is_staff=False, is_superuser=False)

    @admin.action(description="Suspend the selected people", permissions=["change"])
    def suspend(self, request: HttpRequest, people: QuerySet[User]) -> None:
        for user in self._below(request, people):
            user.is_active = False
            self.save_model(request, user, None, change=True)
            self.log_change(request, user, "Suspended.")

    @admin.action(description="Reinstate the selected people", permissions=["change"])
    def reinstate(self, request: HttpRequest, people: QuerySet[User]) -> None:
        self._below(request, people).update(is_active=True)

    @admin.action(description="Make a password reset link to hand over", permissions=["change"])
    def make_reset_link(self, request: HttpRequest, people: QuerySet[User]) -> None:
        for user in self._below(request, people).filter(guest_name=""):
            link = absolute_url(request, reset_path(user))
            self.log_change(request, user, "Made a password reset link.")
            self.message_user(request, f"For {user.name}, good once and for three days: {link}")
