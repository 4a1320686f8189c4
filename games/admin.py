from django.contrib import admin
from django.http import HttpRequest

from .models import Seat, Table


class SeatInline(admin.TabularInline):  # type: ignore[type-arg]
    model = Seat
    fields = readonly_fields = ("player", "name", "user", "bot")
    can_delete = False
    max_num = 0


@admin.register(Table)
class TableAdmin(admin.ModelAdmin):  # type: ignore[type-arg]
    """Fields are listed by name, so that a seed, a set hand or a bot's reason can't turn up here."""

    list_display = ("key", "status", "size", "day", "stage", "updated")
    list_filter = ("status", "size")
    search_fields = ("=key",)
    fields = readonly_fields = (*list_display, "host", "rule_settings", "revision", "created")
    inlines = (SeatInline,)
    list_per_page = 20
    show_full_result_count = False

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        # Otherwise ?seed__startswith= would give a seed away, letter by letter.
        return lookup.split("__")[0] in self.list_filter
