"""The hand, the private supply and the piles."""

from functools import lru_cache

from stationmaster.drawing import faces
from stationmaster.drawing.markup import Markup, html
from stationmaster.engine.cards import GROUPS
from stationmaster.engine.explain import cards
from stationmaster.engine.moves import Move
from stationmaster.engine.rules.hand import hand_limit
from stationmaster.engine.ruleset import Ruleset
from stationmaster.engine.view import SeatView

from .choices import Choices
from .elements import move_button, unseen
from .pieces import Piece

_HIDDEN = Piece("section", "hand", Markup('<h2>Hands</h2><p id="hand-empty" class="quiet">Every hand is hidden.</p>'))
_NO_CARDS = Piece("p", "hand-empty", "No cards in hand.", class_="quiet")
_PILES_TITLE = Piece("h2", "piles-title", Markup("Draw one <small>deck or Departments</small>"))


def card_face(key: str, rules: Ruleset) -> Markup:
    """The inside of a card."""
    card = rules.cards[key]
    kind = rules.trains[key].title if key in rules.trains else GROUPS[card.group].removesuffix(" modifier")
    return html(
        "<small>{}</small>{}<b>{}</b><span>{}</span>",
        kind,
        faces.face(key, rules),
        card.name,
        cards.summary(key, rules),
    )


@lru_cache(maxsize=1024)  # Saves 30 µs a move.
def _card(rules: Ruleset, key: str, copy: int, idle: bool, drawn: bool) -> Piece:
    body = card_face(key, rules) + Markup('<em class="new">New</em>') * drawn + Markup("<em>Not now</em>") * idle
    kind, pick = f"card {rules.cards[key].group}{' idle' * idle}", f"card:{key}"
    return Piece("button", f"hand-{key}-{copy}", body, class_=kind, data_pick=pick, data_spot=pick)


def hand(choices: Choices) -> Piece:
    view = choices.view
    if view.viewer is None:
        return _HIDDEN
    held, deciding = view.my_hand, choices.acting and view.asking in ("option", "draw")
    just_drawn = len(held) - 1 if view.my_turn and view.asking == "draw" and held[-1:] == (view.turn.drawn,) else -1
    idle = frozenset([key for key in held if not choices.plays("card", key)] if deciding else ())
    return _hand(view.rules, held, idle, just_drawn)


@lru_cache(maxsize=1024)  # Saves 44 µs a move.
def _hand(rules: Ruleset, held: tuple[str, ...], idle: frozenset[str], just_drawn: int) -> Piece:
    shown = [
        _card(rules, key, held[:place].count(key), key in idle, place == just_drawn) for place, key in enumerate(held)
    ]
    title = html("Your hand <small>{} held, keep {}</small>", len(held), hand_limit(held, rules))
    row = Piece("div", "hand-cards", tuple(shown[::-1] or [_NO_CARDS]), class_="cards")
    return Piece("section", "hand", (Piece("h2", "hand-title", title), row))


def supply(view: SeatView) -> Piece:
    pieces = {} if view.viewer is None else view.districts[view.seat_of(view.viewer)].supply
    laid = view.my_turn and view.asking == "draw" and view.turn.laid
    return _supply(view.rules, tuple(pieces.items()), laid)


def _supply_piece(rules: Ruleset, key: str, count: int) -> Piece:
    body = html("{}<i>{}</i><b>{}</b>", faces.face(key, rules), rules.track[key].hand.title(), count)
    kind, pick, label = "piece" if count else "piece idle", f"supply:{key}", f"{rules.names[key]}, {count} left"
    return Piece("button", f"supply-{key}", body, class_=kind, data_pick=pick, data_spot=pick, aria_label=label)


@lru_cache(maxsize=1024)  # Saves 160 µs a move.
def _supply(rules: Ruleset, pieces: tuple[tuple[str, int], ...], laid: bool) -> Piece:
    title = Piece("h2", "supply-title", html("Your track <small>{}</small>", "laid" if laid else "one a turn"))
    row = Piece("div", "supply-pieces", tuple(_supply_piece(rules, *piece) for piece in pieces))
    return Piece("section", "supply", (title, row), hidden=not pieces)


@lru_cache(maxsize=512)  # Saves 15 µs a move.
def _deck(rules: Ruleset, size: int) -> Piece:
    back = html("{}<b>Home Office</b><span>{} cards</span>", unseen("Draw from the "), size)
    return Piece(
        "div", "pile-deck", move_button(back, Move("draw.deck"), rules, "card back"), class_="pile", data_spot="deck"
    )


@lru_cache(maxsize=512)  # Saves 100 µs a move.
def _department(rules: Ruleset, slot: int, top: str) -> Piece:
    face, kind = (card_face(top, rules), rules.cards[top].group) if top else (Markup("<span>Empty</span>"), "none")
    label = unseen(f"Take from Department {slot + 1}: ") + face
    button = move_button(label, Move("draw.department", slot=slot), rules, f"card {kind}")
    return Piece("div", f"pile-{slot}", button, class_="pile", data_spot=f"pile:{slot}")


def piles(view: SeatView) -> Piece:
    """The deck and the Departments. Each is a button whoever's turn it is, so a click always draws or says why not."""
    tops = [_department(view.rules, slot, pile[-1] if pile else "") for slot, pile in enumerate(view.departments)]
    row = Piece("div", "pile-cards", (_deck(view.rules, len(view.deck)), *tops), class_="cards")
    return Piece("section", "piles", (_PILES_TITLE, row))
