"""Admin lists that stay quick however many rows there are."""

from typing import Any

from django.contrib import admin
from django.contrib.admin.views.main import PAGE_VAR
from django.core.paginator import Paginator
from django.db.models import QuerySet
from django.http import HttpRequest

PAGES_AHEAD = 100


class _AtLeast(int):
    def __str__(self) -> str:
        return f"{self:d}+"


class LongList(admin.ModelAdmin):  # type: ignore[type-arg]
    """Counting a million rows takes ten times as long as the rest of the page, so this counts only some way ahead."""

    list_per_page = 20
    show_full_result_count = False

    def get_paginator(
        self, request: HttpRequest, queryset: QuerySet[Any], per_page: int, *more: Any, **named: Any
    ) -> "Paginator[Any]":
        page = request.GET.get(PAGE_VAR, "")
        most = per_page * (PAGES_AHEAD + (int(page) if page.isdecimal() and len(page) < 10 else 0))
        paginator = Paginator(queryset, per_page, *more, **named)
        counted = queryset.order_by()[: most + 1].count()
        paginator.count = _AtLeast(most) if counted > most else counted
        return paginator
