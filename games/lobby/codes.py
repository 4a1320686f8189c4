"""Lobby codes that can be read aloud, such as RAIL-4471."""

import re
import secrets
import unicodedata

_WORDS = (
    "RAIL", "COAL", "DEPOT", "YARD", "TRACK", "STEAM", "SPUR", "CARGO", "COACH", "BRAKE", "CREW", "TOWER", "LAMP",
    "BELL", "GRADE", "SPIKE", "TRAIN", "CLOCK", "FLAG", "SMOKE", "HOPPER", "SIGNAL", "ENGINE", "TUNNEL", "BRIDGE",
    "TICKET", "PORTER", "BOILER", "PISTON", "CINDER", "SWITCH", "WAGON",
)  # fmt: skip


def new_code() -> str:
    return f"{secrets.choice(_WORDS)}-{secrets.randbelow(9000) + 1000}"


def as_printed(typed: str) -> str:
    """A typed code in its printed form. Case, spaces and the hyphen don't matter."""
    plain = re.sub(r"[^A-Z0-9]", "", unicodedata.normalize("NFKC", typed).upper())
    return f"{plain[:-4]}-{plain[-4:]}"
