"""The hand, the private supply and the piles."""

from functools import cache, lru_cache

from stationmaster.drawing import faces
from stationmaster.engine.cards import CARDS, GROUPS, NAMES
from stationmaster.engine.cards.track import TRACK
from stationmaster.engine.cards.trains import TRAINS
from stationmaster.engine.explain import cards
from stationmaster.engine.moves import Move
from stationmaster.engine.rules.hand import hand_limit
from stationmaster.engine.view import SeatView

from .choices import Choices, button
from .pieces import Piece, text


@cache
def card_face(key: str) -> str:
    """The inside of a card."""
    kind = TRAINS[key].title if key in TRAINS else GROUPS[CARDS[key].group].removesuffix(" modifier")
    return f"<small>{kind}</small>{faces.face(key)}<b>{text(NAMES[key])}</b><span>{text(cards.summary(key))}</span>"


@lru_cache(maxsize=1024)
def _card(id: str, key: str, note: str, drawn: bool) -> Piece:
    marks = '<em class="new">New</em>' * drawn + (f"<em>{note}</em>" if note else "")
    kind = f"card {CARDS[key].group}{' idle' * bool(note)}"
    return Piece("button", id, f'class="{kind}" data-pick="card:{key}" data-spot="card:{key}"', card_face(key) + marks)


def hand(choices: Choices) -> Piece:
    view = choices.view
    if view.viewer is None:
        return Piece("section", "hand", "", '<h2>Hands</h2><p id="hand-empty" class="quiet">Every hand is hidden.</p>')
    held, deciding = view.my_hand, choices.acting and view.asking in ("option", "draw")
    just_drawn = len(held) - 1 if view.my_turn and view.asking == "draw" and held[-1:] == (view.turn.drawn,) else -1
    idle = frozenset(key for key in held if deciding and not choices.plays("card.play", key))
    return _hand(held, idle, just_drawn)


@lru_cache(maxsize=1024)
def _hand(held: tuple[str, ...], idle: frozenset[str], just_drawn: int) -> Piece:
    pieces = [
        _card(f"hand-{key}-{held[:place].count(key)}", key, "Not now" * (key in idle), place == just_drawn)
        for place, key in enumerate(held)
    ]
    empty = [Piece("p", "hand-empty", 'class="quiet"', "No cards in hand.")]
    title = Piece("h2", "hand-title", "", f"Your hand <small>{len(held)} held, keep {hand_limit(held)}</small>")
    return Piece(
        "section", "hand", "", (title, Piece("div", "hand-cards", 'class="cards"', tuple(pieces[::-1] or empty)))
    )


def supply(view: SeatView) -> Piece:
    pieces = {} if view.viewer is None else view.districts[view.seat_of(view.viewer)].supply
    laid = view.my_turn and view.asking == "draw" and view.turn.laid
    return _supply(tuple(pieces.items()), laid)


@lru_cache(maxsize=1024)
def _supply(pieces: tuple[tuple[str, int], ...], laid: bool) -> Piece:
    items = tuple(
        Piece(
            "button",
            f"supply-{key}",
            (
                f'class="piece{" idle" * (not count)}" data-pick="supply:{key}" data-spot="supply:{key}" '
                f'aria-label="{NAMES[key]}, {count} left"'
            ),
            f"{faces.face(key)}<i>{TRACK[key].hand.title()}</i><b>{count}</b>",
        )
        for key, count in pieces
    )
    title = Piece("h2", "supply-title", "", f"Your track <small>{'laid' if laid else 'one a turn'}</small>")
    return Piece("section", "supply", "" if pieces else "hidden", (title, Piece("div", "supply-pieces", "", items)))


@lru_cache(maxsize=1024)
def _pile(id: str, where: str, inside: str, kind: str, move: Move) -> Piece:
    return Piece("div", id, f'class="pile" data-spot="{where}"', button(inside, move, f"card {kind}"))


def piles(view: SeatView) -> Piece:
    return _piles(len(view.deck), tuple([pile[-1:] for pile in view.departments]))


@lru_cache(maxsize=512)
def _piles(deck: int, departments: tuple[tuple[str, ...], ...]) -> Piece:
    """Each is a button whoever's turn it is, so that clicking one always draws or says why not."""
    back = f'<span class="unseen">Draw from the </span><b>Home Office</b><span>{deck} cards</span>'
    found = [_pile("pile-deck", "deck", back, "back", Move("draw.deck"))]
    for slot, pile in enumerate(departments):
        told = f'<span class="unseen">Take from Department {slot + 1}: </span>'
        inside, kind = (card_face(pile[-1]), CARDS[pile[-1]].group) if pile else ("<span>Empty</span>", "none")
        found.append(_pile(f"pile-{slot}", f"pile:{slot}", told + inside, kind, Move("draw.department", slot=slot)))
    title = Piece("h2", "piles-title", "", "Draw one <small>deck or Departments</small>")
    return Piece("section", "piles", "", (title, Piece("div", "pile-cards", 'class="cards"', tuple(found))))
