"""What a name may be, and when two names could be taken for each other."""

import re
import unicodedata

from confusable_homoglyphs.confusables import confusables_data
from django.core.exceptions import ValidationError

NAME_LENGTH = 30
UNNAMED = "Guest"
_GUEST_MARK = " (guest)"

# Unicode classes these as letters, marks or symbols, but they are drawn as nothing.
_BLANK = re.compile("[\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u2800\u3164\ufe00-\ufe0f\uffa0\U000e0100-\U000e01ef]")
_ACCENT = re.compile("[\u0300-\u036f\u1ab0-\u1aff\u1dc0-\u1dff\u20d0-\u20ff\ufe20-\ufe2f]")


def folded(name: str) -> str:
    """What two names that differ only in case or spacing have in common. SQLite folds only ASCII by itself."""
    return unicodedata.normalize("NFKC", name).strip().casefold()


def tidied(typed: str) -> str:
    """The name with single spaces, and with nothing in it that can't be seen."""
    spaced = re.sub(r"\s", " ", _BLANK.sub("", unicodedata.normalize("NFC", typed)))
    return " ".join("".join(filter(str.isprintable, spaced)).split())


def _prototype(letter: str) -> str:
    """Unicode's table pairs each look-alike with one prototype, and the library lists each pair both ways."""
    pairs = confusables_data.get(letter, ())
    if len(pairs) != 1:
        return letter
    other: str = pairs[0]["c"]
    return _ACCENT.sub("", other if len(confusables_data[other]) > 1 else min(letter, other))


def _shape(letter: str) -> str:
    shapes = [_prototype(case) for case in (letter, letter.upper(), letter.lower())]
    shape = next(filter(str.isascii, shapes), shapes[-1]).casefold()
    # A capital I looks like an l, and case doesn't count.
    return "".join(map(_prototype, shape)).casefold().replace("i", "l")


def likeness(name: str) -> str:
    """What is left of a name without its case, spacing, punctuation, accents and choice of look-alike letters."""
    letters = _ACCENT.sub("", unicodedata.normalize("NFKD", tidied(name)))
    return "".join(part for part in "".join(map(_shape, letters)) if unicodedata.category(part)[0] in "LMN")


def alike(one: str, other: str) -> bool:
    return likeness(one) == likeness(other) or folded(one) == folded(other)


def marked_as_guest(name: str) -> str:
    """What a guest is called once a member has their name."""
    return name[: NAME_LENGTH - len(_GUEST_MARK)].rstrip() + _GUEST_MARK


def given_by_site(name: str) -> bool:
    return name == UNNAMED or name.endswith(_GUEST_MARK)


_RESERVED = {likeness(name) for name in (UNNAMED, "Bot", "Player")}
_RESERVED_ANYWHERE = [likeness(name) for name in ("Quick Bot", "Strong Bot", "Former player")]


def check_form(name: str) -> None:
    """Refuse a name that nobody may choose, whoever else is on the site."""
    if len(name) > NAME_LENGTH:
        raise ValidationError(f"A name can have at most {NAME_LENGTH} characters.")
    if not any(map(str.isalnum, tidied(name))) or not likeness(name):
        raise ValidationError("A name needs at least one letter or digit.")
    unnumbered = likeness(re.sub(r"[\d\W_]+$", "", folded(name)))
    if (
        {likeness(name), unnumbered} & _RESERVED
        or any(reserved in likeness(name) for reserved in _RESERVED_ANYWHERE)
        or folded(name).endswith(_GUEST_MARK.strip())
    ):
        raise ValidationError("The site keeps that name for bots and unnamed players. Choose another.")
