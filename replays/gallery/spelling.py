"""The words of a text as search spells them: in lower case, and without accents."""

import re
import unicodedata

from ..models import WORD_LENGTH

# Unicode can't take these apart, and its names for them don't say what they are typed as.
_TYPED_AS = {"æ": "ae", "œ": "oe", "þ": "th", "ð": "d", "\u0131": "i", "ŋ": "n", "ə": "e"}
_ADORNED = re.compile(r"LATIN SMALL LETTER (\w) (?:WITH|BAR)")
_UNSPACED_SCRIPTS = ("THAI", "LAO", "KHMER", "MYANMAR", "TIBETAN")


def _plain_letter(letter: str) -> str:
    if unicodedata.category(letter) in ("Mn", "Mc", "Me", "Cf"):
        return ""
    adorned = _ADORNED.match(unicodedata.name(letter, ""))
    return adorned[1].lower() if adorned else _TYPED_AS.get(letter, letter)


def _runs(text: str) -> list[str]:
    letters = unicodedata.normalize("NFKD", unicodedata.normalize("NFKC", text).casefold())
    return re.findall(r"[^\W_]+", unicodedata.normalize("NFC", "".join(map(_plain_letter, letters))))


def _unspaced(letter: str) -> bool:
    return unicodedata.east_asian_width(letter) == "W" or unicodedata.name(letter, "").startswith(_UNSPACED_SCRIPTS)


def query_words(query: str) -> list[str]:
    return list(dict.fromkeys(run[:WORD_LENGTH] for run in _runs(query)))


def index_words(*texts: str) -> set[str]:
    """The words to index. In a script that is written without spaces, one may begin at any letter."""
    return {
        run[start : start + WORD_LENGTH]
        for run in _runs(" ".join(texts))
        for start in range(len(run))
        if not start or _unspaced(run[start]) or _unspaced(run[start - 1])
    }
