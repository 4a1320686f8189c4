"""The admin's read-only list of tables."""

from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest

from .lobby.defaults import SIZES
from .models import Seat, Table


class SeatInline(admin.TabularInline):  # type: ignore[type-arg]
    model = Seat
    fields = readonly_fields = ("player", "name", "user", "bot")
    can_delete = False
    max_num = 0


class Size(admin.SimpleListFilter):
    """Filters by the number of players. Django's own filter would read every table to find its choices."""

    title = parameter_name = "size"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [(size, size) for size in SIZES]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Table]) -> QuerySet[Table]:
        size = SIZES.get(self.value() or "")
        return queryset.filter(size=size) if size else queryset


@admin.register(Table)
class TableAdmin(admin.ModelAdmin):  # type: ignore[type-arg]
    """Fields are listed by name, so that a seed, a set hand or a bot's reason can't turn up here."""

    list_display = ("key", "status", "size", "day", "stage", "updated")
    list_filter = ("status", Size)
    search_fields = ("key__exact",)
    fields = readonly_fields = (*list_display, "host", "rule_settings", "revision", "created")
    list_per_page, show_full_result_count = 20, False
    inlines = (SeatInline,)

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Table], search_term: str
    ) -> tuple[QuerySet[Table], bool]:
        # Keys are in lower case, and only an exact match uses their index.
        return super().get_search_results(request, queryset, search_term.lower())

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        # Otherwise ?seed__startswith= would give a seed away, letter by letter.
        return lookup.split("__")[0] in ("status", "size")
