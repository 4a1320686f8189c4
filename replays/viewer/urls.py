"""The addresses that every watchable game has."""

from django.urls import URLPattern, path

from . import downloads, views
from .finders import Finder


def viewer_paths(address: str, name: str, find: Finder) -> list[URLPattern]:
    """The viewer at `address`, with its frames, forks and downloads below it."""
    found = {"find": find}
    return [
        path(address, views.watch, found, name=name),
        path(f"{address}frame/", views.frame, found),
        path(f"{address}point/", views.pointed_at, found),
        path(f"{address}fork/", views.fork, found),
        path(f"{address}save/", downloads.save, found),
        path(f"{address}export/", downloads.offline_file, found),
        path(f"{address}link/", downloads.link, found, name=f"{name}-link"),
    ]
