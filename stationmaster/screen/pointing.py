"""What a player reads on pointing at something, with or without a card or train picked."""

import re
from typing import NamedTuple

from stationmaster.drawing import squares, trains
from stationmaster.engine import words
from stationmaster.engine.cards import CARDS, NAMES
from stationmaster.engine.cards.numbers import SHIFT_STAGES
from stationmaster.engine.explain import attempts, cards, idle
from stationmaster.engine.layout import OFFICE, OPPOSITE, Square
from stationmaster.engine.moves import PLAY_KEYS, Move
from stationmaster.engine.refusals import Refusal
from stationmaster.engine.rules import switching
from stationmaster.engine.rules.local_operations import CHOICES
from stationmaster.engine.train import NOWHERE, Train
from stationmaster.engine.view import SeatView

from .chart import Names
from .choices import Choices
from .districts import spot as square_spot
from .pieces import Piece, reason, rule_link, text

_SQUARE = re.compile(r"(\d):(-?\d{1,4}),(-?\d{1,4})", re.ASCII)
_SOURCES = {"card": "card.play", "supply": "supply.lay"}

IDLE = Piece("div", "pointer", "", '<p class="quiet">Point at anything, or tap it, to read what it is.</p>')


class Note(NamedTuple):
    title: str
    markup: str
    refused: bool = False
    blocker: str = ""


def whereabouts(view: SeatView, train: Train, names: Names) -> str:
    if train.seat != NOWHERE:
        owner = names[view.seating[train.seat]]
        if train.at is None:
            return f"waiting at {owner}'s Limits"
        return f"at {owner}'s Office" if train.at == OFFICE else f"at {words.square(train.at)} in {owner}'s district"
    if train.mainline != NOWHERE:
        return f"on the {NAMES[view.mainline[train.mainline].card]}, {words.counted(train.left, 'step')} from its end"
    return (
        f"at the {OPPOSITE[train.direction]} Division Point" if train.yard == NOWHERE else "in the Interchange's yard"
    )


def _refused(title: str, refusal: Refusal, seat: int) -> Note:
    return Note(title, reason(refusal), True, square_spot(seat, refusal.blocker) if refusal.blocker else "")


def _card(key: str, more: str = "") -> Note:
    return Note(NAMES[key], f"{text(cards.describe(key))} {more} {rule_link(cards.rule_for(key))}")


def _square(view: SeatView, seat: int, at: Square) -> Note:
    scene = squares.scenes(view, seat).get(at)
    if scene is None:
        return Note(words.square(at), "An empty square.")
    key = scene.facility.card if scene.facility else scene.laid.card
    cars = scene.west + scene.east
    notes = [f"Standing here: {words.row(cars)}."] if cars else []
    notes += [f"{NAMES[added]}: {cards.describe(added)}" for added in scene.laid.enhancements]
    title = f"{NAMES[key]} at {words.square(at)}"
    if scene.facility and (causes := idle.why_idle(view, seat, at)):
        about = f"{words.capital(cards.trade(key))}." if at != OFFICE else ""
        return Note(
            title,
            (
                f"{about} {text(' '.join(notes))} <b>Idle.</b> {' '.join(text(c.sentence) for c in causes[:2])} "
                f"{rule_link(causes[0].rule)}"
            ),
        )
    return _card(key, text(" ".join(notes)))._replace(title=title)


def _with_pick(view: SeatView, pick: str, seat: int, at: Square) -> Note | None:
    source, _, key = pick.partition(":")
    if source in _SOURCES and key in CARDS:
        if refusal := attempts.card_on_square(view, _SOURCES[source], key, seat, at):
            return _refused(f"Not at {words.square(at)}", refusal, seat)
        return Note(f"{NAMES[key]} at {words.square(at)}", "Click to put it here.") if "at" in PLAY_KEYS[key] else None
    train = view.trains.get(key) if source == "train" else None
    if train is None or (train.seat, train.at) == (seat, at):
        return None
    choices = Choices(view)
    runs = [run for run in choices.of("switch.move") if run.train == key and run.route[-1] == at and seat == view.seat]
    if runs:
        cost = switching.run_for(view, runs[0]).cost
        rows = " or ".join(trains.strip(switching.row_after(view, run), key, train.direction) for run in runs[:3])
        return Note(
            f"{words.train(key)} to {words.square(at)}", f"For {words.counted(cost, 'Move')}. It will be: {rows}"
        )
    refusal = attempts.train_to_square(view, key, seat, at)
    return _refused(f"Not to {words.square(at)}", refusal, seat) if refusal else None


def _train(view: SeatView, train: Train, names: Names) -> Note:
    hold = idle.why_held(view, train)
    strip = trains.strip(train.row, train.id, train.direction)
    about = f"{words.capital(whereabouts(view, train, names))}. {cards.train_rules(train.card)}"
    return Note(words.train(train.id), f"{strip} {text(about)} {reason(hold) if hold else rule_link('trains')}")


def _in_hand(view: SeatView, source: str, key: str) -> Note:
    refusal = attempts.why_unplayable(view, _SOURCES[source], key) if view.viewer is not None else None
    return _card(key, f'<b class="warn">{text(refusal.sentence)}</b>' if refusal else "")


def _pile(view: SeatView, pick: str, slot: int) -> Note:
    source, _, key = pick.partition(":")
    if source == "card" and key in CARDS and (refusal := attempts.why_not(view, Move("card.discard", key, slot=slot))):
        return _refused("Not this pile", refusal, view.seat)
    pile = view.departments[slot]
    return _card(pile[-1]) if pile else Note(f"Department {slot + 1}", "Empty, until someone discards here.")


def _mainline(view: SeatView, pick: str, index: int) -> Note:
    source, _, key = pick.partition(":")
    if (
        source == "card"
        and PLAY_KEYS.get(key) == ("mainline",)
        and (refusal := attempts.why_not(view, Move("card.play", key, mainline=index)))
    ):
        return _refused("Not this card", refusal, view.seat)
    card = view.mainline[index]
    return _card(card.card, text(" ".join(f"{NAMES[key]}: {cards.describe(key)}" for key in card.modifiers)))


def _fixture(view: SeatView, kind: str) -> Note | None:
    stages = words.listed(map(str, SHIFT_STAGES))
    floor = view.settings.min_combined_revenue
    goal = (
        f"Everyone loses unless the table has {floor} in all when the last Day ends."
        if floor
        else "This game has no floor."
    )
    notes = {
        "deck": Note("Home Office", f"The draw deck. Click it to draw its top card. {rule_link('cards')}"),
        "end": Note("Division Point", f"Trains start here, and end their runs here. {rule_link('mainline')}"),
        "fedora": Note(
            "The Fedora",
            (
                "Its wearer, the Superintendent, goes first and rules on clearances. "
                f"It passes after Stages {stages}. {rule_link('clearance')}"
            ),
        ),
        "floor": Note("The Revenue floor", f"{goal} {rule_link('goal')}"),
    }
    return notes.get(kind)


def _note(view: SeatView, names: Names, spot: str, pick: str) -> Note | None:
    kind, _, which = spot.partition(":")
    number = int(which) if which in ("0", "1", "2", "3", "4") else NOWHERE
    if kind == "square" and (found := _SQUARE.fullmatch(which)) and int(found[1]) < view.players:
        seat, at = int(found[1]), (int(found[2]), int(found[3]))
        return _with_pick(view, pick, seat, at) or _square(view, seat, at)
    if kind in ("train", "cut") and (train := view.trains.get(which.partition(":")[0])):
        if kind == "cut":
            return Note(
                "Set out",
                f"Click to leave the cars beyond this coupling here. It costs no Move. {rule_link('switching')}",
            )
        return (
            train.at and pick != spot and pick.startswith("train:") and _with_pick(view, pick, train.seat, train.at)
        ) or _train(view, train, names)
    if kind in _SOURCES and which in CARDS:
        return _in_hand(view, kind, which)
    if kind == "pile" and 0 <= number < len(view.departments):
        return _pile(view, pick, number)
    if kind == "mainline" and 0 <= number < len(view.mainline):
        return _mainline(view, pick, number)
    if kind == "district" and 0 <= number < view.players:
        return _card(view.districts[number].layout.tier)._replace(title=f"{names[view.seating[number]]}'s district")
    if kind == "option" and which in CHOICES and (refusal := attempts.why_not(view, CHOICES[which])):
        return _refused(words.OPTIONS[which], refusal, view.seat)
    return _fixture(view, kind)


def point(view: SeatView, names: Names, spot: str, pick: str) -> Piece:
    note = _note(view, names, spot, pick)
    if note is None:
        return IDLE
    marks = 'class="refused"' * note.refused + (f' data-blocker="{note.blocker}"' if note.blocker else "")
    return Piece("div", "pointer", marks, f"<p><b>{text(note.title)}.</b> {note.markup}</p>")
