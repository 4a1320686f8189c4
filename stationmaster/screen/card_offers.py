"""What picking a card, or a piece of private track, offers."""

from functools import lru_cache
from typing import NamedTuple

from stationmaster.drawing import pen, rails, sprite, trains
from stationmaster.drawing.markup import EMPTY, Markup, html
from stationmaster.engine import labels, words
from stationmaster.engine.cards.track import RAILS
from stationmaster.engine.explain import attempts, cards
from stationmaster.engine.moves import Move
from stationmaster.engine.refusals import Refusal
from stationmaster.engine.rules import switching
from stationmaster.engine.ruleset import Ruleset
from stationmaster.engine.train import NOWHERE
from stationmaster.engine.view import SeatView

from .boards import Names
from .choices import PLAYED_BY, Choices
from .districts import spot
from .elements import buttons, move_button, paragraph, reason, unseen, with_rule
from .offer_builder import OfferBuilder
from .pieces import Piece

_DISCARD_TO = Markup('<span aria-hidden="true">Discard to Department</span>')


class _Play(NamedTuple):
    """A way to play a card: its words, the place that lights up for it, and whether it has a button too."""

    move: Move
    label: str
    where: str = ""
    art: Markup = EMPTY
    has_button: bool = True


class _Placements(NamedTuple):
    """The ways to lay a card on a square. There are many, so they are worded only if the cache misses."""

    moves: tuple[Move, ...]
    seat: int
    # The name of each move's host, if there are several.
    hosts: tuple[str, ...]


def _play(view: SeatView, card: str, move: Move, names: Names) -> _Play:
    if move.route and move.cars:
        run = switching.run_of(view, switching.standing(view, move.train)[1], move.route)
        cars = view.trains[move.train].end(run.direction if run else "", move.cars)
        label = words.say(
            "{card}: {cars} from {train}", {"card": card, "cars": cars, "train": move.train, "rules": view.rules}
        )
        return _Play(move, label, spot(view.seat, move.route[-1]), trains.strip(cars, labelled=False), False)
    label = labels.label(view, move, names)
    if move.mainline != NOWHERE:
        return _Play(move, label, f"mainline:{move.mainline}", Markup("<span>Play here</span>"))
    return _Play(move, label, f"train:{move.train}" if move.train else "")


def _preview(rules: Ruleset, card: str, arc: str) -> Markup:
    if card in rules.track:
        return pen.picture(rails.BOX, pen.use(rails.name(card, arc, rules)))
    if card in rules.industries:
        return pen.picture(rails.BOX, pen.use(rails.name(card, "", rules)) + pen.use(sprite.art(card, rules), 80, 0))
    return pen.picture(rails.BOX, pen.use(sprite.art(card, rules), 40, 18, 1.8))


def _light_placements(offer: OfferBuilder, rules: Ruleset, card: str, placements: _Placements) -> None:
    for place, move in enumerate(placements.moves):
        label, art = f"Lay the {rules.names[card]}", _preview(rules, card, move.arc)
        if move.arc:
            label += ", {} to {}".format(*RAILS[move.arc])
        if placements.hosts:
            host = placements.hosts[place]
            label, art = f"{label} for the {host}", html("{}<span>for the {}</span>", art, host)
        offer.light(spot(placements.seat if move.seat == NOWHERE else move.seat, move.at), move, label, art)


@lru_cache(maxsize=2048)  # Saves 310 µs a move.
def _offer(
    rules: Ruleset,
    pick: str,
    placements: _Placements | None,
    plays: tuple[_Play, ...],
    discards: tuple[Move, ...],
    refusals: tuple[Refusal, ...],
) -> Piece:
    card = pick.partition(":")[2]
    offer = OfferBuilder(
        rules, pick, rules.names[card], with_rule(cards.describe(card, rules), cards.rule_for(card, rules))
    )
    if placements:
        _light_placements(offer, rules, card, placements)
    places = [play.where for play in plays]
    for play in plays:
        # A train can't hold a choice of several plays, as a square can.
        if play.where and not (play.has_button and places.count(play.where) > 1):
            offer.light(play.where, play.move, play.label, play.art)
    if placements or plays:
        kind = "primary" * (len(plays) == 1)
        listed = buttons(move_button(play.label, play.move, rules, kind) for play in plays if play.has_button)
        offer.body.append(listed or paragraph("Click a lit square on the map.", "prompt"))
    offer.body += [paragraph(reason(refusal), "why-not") for refusal in refusals]
    onto = []
    for move in discards:
        offer.light(
            f"pile:{move.slot}", move, f"Discard onto Department {move.slot + 1}", Markup("<span>Discard here</span>")
        )
        onto.append(move_button(unseen("Discard to Department ") + str(move.slot + 1), move, rules))
    if onto:
        offer.body.append(buttons([_DISCARD_TO, *onto]))
    return offer.piece()


def _card_offer(choices: Choices, source: str, card: str, names: Names) -> Piece:
    view, rules, moves = choices.view, choices.rules, tuple(choices.plays(source, card))
    # With the option already chosen, each attempt needn't choose it on a copy of its own.
    drawing = view if card in rules.maneuvers else choices.under("draw")
    refusals = [None if moves else attempts.why_unplayable(drawing, PLAYED_BY[source], card)]
    discards: tuple[Move, ...] = ()
    if source == "card" and drawing.asking in ("option", "draw") and choices.of("draw.end", "card.discard"):
        discards = tuple([move for move in choices.of("card.discard") if move.card == card])
        refusals.append(None if discards else attempts.why_not(drawing, Move("card.discard", card)))
    placements, plays = None, []
    if moves and "at" in rules.play_fields(card):
        several, facilities = len({move.host for move in moves}) > 1, view.district.layout.facilities
        hosts = tuple([rules.names[facilities[move.host].card] for move in moves]) if several else ()
        placements = _Placements(moves, view.seat, hosts)
    else:
        plays = [_play(view, card, move, names) for move in moves]
    return _offer(rules, f"{source}:{card}", placements, tuple(plays), discards, tuple(filter(None, refusals)))


def card_offers(choices: Choices, names: Names) -> list[Piece]:
    """An offer for each piece of the acting player's supply, and for each card in their hand."""
    view = choices.view
    held = ("supply", view.district.supply), ("card", dict.fromkeys(view.hand))
    return [_card_offer(choices, source, card, names) for source, keys in held for card in keys]
