"""What a player reads on pointing at something, with or without a card or train picked."""

import re
from typing import NamedTuple

from stationmaster.drawing import squares, trains
from stationmaster.drawing.markup import Markup, html
from stationmaster.engine import words
from stationmaster.engine.explain import attempts, cards, idle
from stationmaster.engine.layout import OFFICE, OPPOSITE, Square
from stationmaster.engine.moves import Move
from stationmaster.engine.refusals import Refusal
from stationmaster.engine.rules import switching
from stationmaster.engine.rules.local_operations import CHOICES
from stationmaster.engine.train import NOWHERE, Train
from stationmaster.engine.view import SeatView

from . import districts
from .boards import Names
from .choices import PLAYED_BY, Choices
from .elements import paragraph, reason, rule_link, with_rule
from .pieces import Piece

_SQUARE = re.compile(r"(\d):(-?\d{1,4}),(-?\d{1,4})", re.ASCII)

IDLE = Piece("div", "pointer", paragraph("Point at anything, or tap it, to read what it is.", "quiet"))


class Note(NamedTuple):
    """What is said of a thing. `blocker` is the square that is in the way of a refused move."""

    title: str
    body: str
    refused: bool = False
    blocker: str = ""


def whereabouts(view: SeatView, train: Train, names: Names) -> str:
    if train.seat != NOWHERE:
        owner = names[view.seating[train.seat]]
        if train.at is None:
            return f"waiting at {owner}'s Limits"
        return f"at {owner}'s Office" if train.at == OFFICE else f"at {words.square(train.at)} in {owner}'s district"
    if train.mainline != NOWHERE:
        card = view.rules.names[view.mainline[train.mainline].card]
        return f"on the {card}, {words.counted(train.left, 'step')} from its end"
    return (
        f"at the {OPPOSITE[train.direction]} Division Point" if train.yard == NOWHERE else "in the Interchange's yard"
    )


def _refused(title: str, refusal: Refusal, seat: int) -> Note:
    return Note(title, reason(refusal), True, districts.spot(seat, refusal.blocker) if refusal.blocker else "")


def _card(view: SeatView, key: str, more: str = "") -> Note:
    about = html("{} {}", cards.describe(key, view.rules), more)
    return Note(view.rules.names[key], with_rule(about, cards.rule_for(key, view.rules)))


def _square(view: SeatView, seat: int, at: Square) -> Note:
    scene = squares.scenes(view, seat).get(at)
    if scene is None:
        return Note(words.square(at), "An empty square.")
    key = scene.facility.card if scene.facility else scene.laid.card
    cars = scene.west + scene.east
    notes = [f"Standing here: {words.row(cars)}."] if cars else []
    notes += [f"{view.rules.names[added]}: {cards.describe(added, view.rules)}" for added in scene.laid.enhancements]
    title = f"{view.rules.names[key]} at {words.square(at)}"
    if scene.facility and (causes := idle.why_idle(view, seat, at)):
        trade = f"{words.capital(cards.trade(key, view.rules))}." if at != OFFICE else ""
        about = html("{} {} <b>Idle.</b> {}", trade, " ".join(notes), " ".join(cause.sentence for cause in causes[:2]))
        return Note(title, with_rule(about, causes[0].rule))
    return _card(view, key, " ".join(notes))._replace(title=title)


def _with_pick(view: SeatView, pick: str, seat: int, at: Square) -> Note | None:
    source, _, key = pick.partition(":")
    if source in PLAYED_BY and key in view.rules.cards:
        if refusal := attempts.card_on_square(view, PLAYED_BY[source], key, seat, at):
            return _refused(f"Not at {words.square(at)}", refusal, seat)
        placed = Note(f"{view.rules.names[key]} at {words.square(at)}", "Click to put it here.")
        return placed if "at" in view.rules.play_fields(key) else None
    train = view.trains.get(key) if source == "train" else None
    if train is None or (train.seat, train.at) == (seat, at):
        return None
    choices = Choices(view)
    runs = [run for run in choices.of("switch.move") if run.train == key and run.route[-1] == at and seat == view.seat]
    if runs:
        cost = switching.run_for(view, runs[0]).cost
        rows = Markup(" or ").join(
            trains.strip(switching.row_after(view, run), key, train.direction) for run in runs[:3]
        )
        about = html("For {}. It will be: {}", words.counted(cost, "Move"), rows)
        return Note(f"{words.train(key)} to {words.square(at)}", about)
    refusal = attempts.train_to_square(view, key, seat, at)
    return _refused(f"Not to {words.square(at)}", refusal, seat) if refusal else None


def _train(view: SeatView, train: Train, names: Names) -> Note:
    hold = idle.why_held(view, train)
    strip = trains.strip(train.row, train.id, train.direction)
    about = f"{words.capital(whereabouts(view, train, names))}. {cards.train_rules(train.card, view.rules)}"
    return Note(words.train(train.id), html("{} {} {}", strip, about, reason(hold) if hold else rule_link("trains")))


def _in_hand(view: SeatView, source: str, key: str) -> Note:
    refusal = attempts.why_unplayable(view, PLAYED_BY[source], key) if view.viewer is not None else None
    return _card(view, key, html('<b class="warn">{}</b>', refusal.sentence) if refusal else "")


def _pile(view: SeatView, pick: str, slot: int) -> Note:
    source, _, key = pick.partition(":")
    if (
        source == "card"
        and key in view.rules.cards
        and (refusal := attempts.why_not(view, Move("card.discard", key, slot=slot)))
    ):
        return _refused("Not this pile", refusal, view.seat)
    pile = view.departments[slot]
    return _card(view, pile[-1]) if pile else Note(f"Department {slot + 1}", "Empty, until someone discards here.")


def _mainline(view: SeatView, pick: str, index: int) -> Note:
    source, _, key = pick.partition(":")
    if (
        source == "card"
        and view.rules.play_fields(key) == ("mainline",)
        and (refusal := attempts.why_not(view, Move("card.play", key, mainline=index)))
    ):
        return _refused("Not this card", refusal, view.seat)
    card = view.mainline[index]
    modifiers = (f"{view.rules.names[key]}: {cards.describe(key, view.rules)}" for key in card.modifiers)
    return _card(view, card.card, " ".join(modifiers))


def _fixture(view: SeatView, kind: str) -> Note | None:
    stages = words.listed(map(str, view.rules.shift_stages))
    floor = view.settings.min_combined_revenue
    goal = (
        f"Everyone loses unless the table has {floor} in all when the last Day ends."
        if floor
        else "This game has no floor."
    )
    fedora = f"Its wearer, the Superintendent, goes first and rules on clearances. It passes after Stages {stages}."
    notes = {
        "deck": Note("Home Office", with_rule("The draw deck. Click it to draw its top card.", "cards")),
        "end": Note("Division Point", with_rule("Trains start here, and end their runs here.", "mainline")),
        "fedora": Note("The Fedora", with_rule(fedora, "clearance")),
        "floor": Note("The Revenue floor", with_rule(goal, "goal")),
    }
    return notes.get(kind)


def _note(view: SeatView, names: Names, spot: str, pick: str) -> Note | None:
    kind, _, which = spot.partition(":")
    number = int(which) if len(which) == 1 and which in "0123456789" else NOWHERE
    if kind == "square" and (found := _SQUARE.fullmatch(which)) and int(found[1]) < view.players:
        seat, at = int(found[1]), (int(found[2]), int(found[3]))
        return _with_pick(view, pick, seat, at) or _square(view, seat, at)
    if kind in ("train", "cut") and (train := view.trains.get(which.partition(":")[0])):
        if kind == "cut":
            about = "Click to leave the cars beyond this coupling here. It costs no Move."
            return Note("Set out", with_rule(about, "switching"))
        return (
            train.at and pick != spot and pick.startswith("train:") and _with_pick(view, pick, train.seat, train.at)
        ) or _train(view, train, names)
    if kind in PLAYED_BY and which in view.rules.cards:
        return _in_hand(view, kind, which)
    if kind == "pile" and 0 <= number < len(view.departments):
        return _pile(view, pick, number)
    if kind == "mainline" and 0 <= number < len(view.mainline):
        return _mainline(view, pick, number)
    if kind == "district" and 0 <= number < view.players:
        title = f"{names[view.seating[number]]}'s district"
        return _card(view, view.districts[number].layout.tier)._replace(title=title)
    if kind == "option" and which in CHOICES and (refusal := attempts.why_not(view, CHOICES[which])):
        return _refused(words.OPTIONS[which], refusal, view.seat)
    return _fixture(view, kind)


def point(view: SeatView, names: Names, spot: str, pick: str) -> Piece:
    """The note on a spot of the page, while `pick` is picked."""
    note = _note(view, names, spot, pick)
    if note is None:
        return IDLE
    body = html("<p><b>{}.</b> {}</p>", note.title, note.body)
    return Piece("div", "pointer", body, class_=note.refused and "refused", data_blocker=note.blocker or None)
