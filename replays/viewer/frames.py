"""The viewer's screen after one move: the table's own panels, with hands and a caption."""

from dataclasses import replace
from typing import NamedTuple

from stationmaster.drawing.markup import Markup, html, join
from stationmaster.engine import words
from stationmaster.engine.state import Game
from stationmaster.screen import beats, districts, hand, history, panels
from stationmaster.screen.boards import Board
from stationmaster.screen.elements import bullets, paragraph
from stationmaster.screen.event_log import Stage
from stationmaster.screen.pieces import Piece

from ..models import Origin
from ..saves import note_on
from .viewing import Viewing

# Moves that the history has no line for.
_UNTOLD = {"draw.end": "ended the turn", "switch.end": "finished switching", "cargo.end": "finished Cargo"}


class Frame(NamedTuple):
    pieces: tuple[Piece, ...]
    # How stepping on to this move is shown and sounded.
    marks: dict[str, object]


def _revealed(stage: Stage) -> Stage:
    return tuple(
        replace(entry, event=entry.event.seen_by(entry.event.details["player"])) if entry.event.secret else entry
        for entry in stage
    )


def _history(board: Board, seat: int | None, all_hands: bool) -> Piece:
    if all_hands:
        board = replace(board, log=tuple(map(_revealed, board.log[-history.RECENT_STAGES :])))
    return history.recent(board, seat)


def _retitled(section: Piece, title: str) -> Piece:
    """Replace a panel's heading, which at the table speaks to someone who is playing."""
    assert not isinstance(section.content, str)
    heading, *rest = section.content
    return section.holding((heading.holding(title), *rest))


def _card(game: Game, key: str, brief: bool) -> Markup:
    face = html("<small>{}</small>", game.rules.names[key]) if brief else hand.card_face(key, game.rules)
    return html('<button class="card {}" data-spot="card:{}">{}</button>', game.rules.cards[key].group, key, face)


def _hand(game: Game, player: int, name: str, brief: bool) -> Piece:
    cards = join(_card(game, key, brief) for key in reversed(game.hands[player])) or paragraph("No cards.", "quiet")
    body = html('<h2>{}</h2><div class="cards">{}</div>', f"{name}'s hand", cards)
    return Piece("div", f"hand-of-{player}", body, class_=f"p{player}")


def _hands(board: Board, seat: int | None, all_hands: bool) -> Piece:
    shown = [player for player in board.game.seating if all_hands or player == seat]
    hands = tuple(_hand(board.game, player, board.names[player], all_hands) for player in shown)
    return Piece("section", "hand", hands, class_=all_hands and "all-hands")


def _lines(viewing: Viewing, board: Board, seat: int | None, all_hands: bool) -> list[str]:
    if not board.played:
        return ["The game is set up, and nobody has moved."]
    mover, move = viewing.replayed.movers[board.played - 1], viewing.replayed.written(board.played)
    told = [line for beat in board.beats if (line := board.line(beat.entry, mover if all_hands else seat))]
    untold = (
        f"chose {words.OPTIONS[move['option']]}" if move["type"] == "localOps.choose" else _UNTOLD.get(move["type"])
    )
    return [f"{board.names[mover]} {untold or 'let play go on'}.", *told] if untold or not told else told


def _remarks(viewing: Viewing, move: int) -> Markup:
    remarks = []
    if note := viewing.notes.get(move):
        remarks.append(html('<p class="remark noted"><b>Note</b> <span id="note-text">{}</span></p>', note))
    if move and not viewing.secret and (reason := note_on(viewing.replayed.written(move))):
        label = "The file says" if viewing.origin == Origin.UPLOAD else "Why"
        remarks.append(html('<p class="remark"><b>{}</b> <span>{}</span></p>', label, reason))
    return join(remarks)


def _caption(viewing: Viewing, board: Board, lines: list[str]) -> Piece:
    stops = board.played == viewing.replayed.last and not (board.game.result or board.roster.abandoned)
    ending = viewing.ending or "The game is unfinished: it has gone no further than this."
    body = (
        bullets(lines[:1], "first")
        + _remarks(viewing, board.played)
        + bullets(lines[1:])
        + paragraph(ending, "notice") * stops
    )
    return Piece("div", "caption", body)


def frame(viewing: Viewing, move: int, seat: int | None) -> Frame:
    """Draw the screen after `move` for the player `seat`, or with None all that the visitor may see."""
    board, all_hands = viewing.replayed.board(move), seat is None and not viewing.secret
    pieces = {piece.id: piece for piece in panels.shared(board) + panels.watching(board, board.view(seat))}
    pieces["history"] = _history(board, seat, all_hands)
    if not viewing.secret:
        pieces["district-tabs"] = districts.tabs(board.view(None), board)
    pieces["supply"] = _retitled(pieces["supply"], "Track supply")
    pieces["piles"] = _retitled(pieces["piles"], "Deck and Departments")
    lines = _lines(viewing, board, seat, all_hands)
    shown = [beats.marks(beat, board, None) for beat in board.beats]
    marks = {name: beat[name] for beat in shown for name in ("sound", "run") if beat.get(name)}
    mover = viewing.replayed.movers[move - 1] if move else board.game.player
    wrecks = (beat["seat"] for beat in shown if beat["sound"] == "collision" and beat["seat"] is not None)
    marks |= {"say": lines[0], "seat": str(next(wrecks, board.game.seat_of(mover))), "over": bool(board.game.result)}
    marks["actor"] = board.game.player
    return Frame((*pieces.values(), _hands(board, seat, all_hands), _caption(viewing, board, lines)), marks)


def outline(viewing: Viewing) -> dict[str, object]:
    """Where the viewer's buttons stop."""
    replayed = viewing.replayed
    return {"last": replayed.last, "stage": replayed.stages, "day": replayed.days}
