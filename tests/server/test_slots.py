"""Pages keep to the same one-way order as imports."""

import re
from importlib import import_module

from django.conf import settings
from django.template import Context, Template

from stationmaster.server import slots

# From the lowest up: each layer's folders of templates, its package, and its URLs.
LAYERS = [
    (("", "screen"), "stationmaster/server", ()),
    (("accounts",), "accounts", ("accounts.urls",)),
    (("games",), "games", ("games.urls",)),
    (("replays", "admin"), "replays", ("replays.urls",)),
    (("site", "learn"), "stationmaster/site", ("stationmaster.site.pages.urls", "stationmaster.site.learn.urls")),
]
TEMPLATES = settings.ASSETS / "templates"
NAMED = re.compile(r"""(?:\{% url |\b(?:reverse|reverse_lazy|redirect)\()['"]([\w-]+)|['"](\w+/)[\w/]+\.html['"]""")


def files_of(folders, package):
    for folder in folders:
        yield from (TEMPLATES / folder).glob("**/*.*" if folder else "*.*")
    yield from (settings.ASSETS / package).rglob("*.py")


def names_of(folders, urls):
    patterns = [pattern for module in urls for pattern in import_module(module).urlpatterns]
    return {f"{folder}/" for folder in folders} | {getattr(pattern, "name", None) for pattern in patterns}


def test_no_template_or_view_names_a_template_or_url_of_a_higher_app():
    assert {each.name for each in TEMPLATES.iterdir() if each.is_dir()} <= {f for layer in LAYERS for f in layer[0]}
    for height, (folders, package, _) in enumerate(LAYERS):
        above = {name for higher, _, urls in LAYERS[height + 1 :] for name in names_of(higher, urls)}
        for file in files_of(folders, package):
            assert not above & {url or folder for url, folder in NAMED.findall(file.read_text())}, file


def test_every_slot_is_filled_and_every_fragment_has_a_slot():
    marked = {name for file in TEMPLATES.rglob("*.html") for name in re.findall(r'{% slot "(.+?)"', file.read_text())}
    assert marked == {name for name, fragments in slots.fragments.items() if fragments}


def test_fragments_come_in_their_order_with_the_pages_context():
    page = Template('{% slot "nav" %}').render(Context({"user": {"is_staff": True}}))
    assert re.findall(r">(\w+)<", page) == ["Host", "Join", "Learn", "Puzzles", "Daily", "Replays", "Rules", "Admin"]
