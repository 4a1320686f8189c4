"""What picking a card, or a piece of private track, offers."""

from functools import cache, lru_cache

from stationmaster.drawing import pen, rails, trains
from stationmaster.engine import words
from stationmaster.engine.cards import CARDS, NAMES
from stationmaster.engine.cards.track import RAILS, TRACK
from stationmaster.engine.explain import attempts, cards
from stationmaster.engine.moves import PLAY_KEYS, Move
from stationmaster.engine.refusals import Refusal
from stationmaster.engine.rules import switching
from stationmaster.engine.train import NOWHERE
from stationmaster.given import Given

from . import labels
from .chart import Names
from .choices import Choices, button, buttons
from .districts import spot
from .offer_builder import Offer
from .pieces import Piece, reason, rule_link, text
from .sketches import Sketches
from .sources import Sources


@cache
def _preview(card: str, arc: str) -> str:
    if card in TRACK:
        return pen.picture(rails.BOX, pen.use(rails.name(card, arc)))
    if CARDS[card].group == "industry":
        return pen.picture(rails.BOX, pen.use(rails.name(card, "")) + pen.use(f"art-{card}", 80, 0))
    return pen.picture(rails.BOX, pen.use(f"art-{card}", 40, 18, 1.8))


def _light_placement(offer: Offer, choices: Choices, move: Move, several_hosts: bool) -> None:
    view = choices.view
    label, art = f"Lay the {NAMES[move.card]}", _preview(move.card, move.arc)
    if move.arc:
        label += ", {} to {}".format(*RAILS[move.arc])
    if several_hosts:
        host = NAMES[view.district.layout.facilities[move.host].card]
        label, art = f"{label} for the {host}", f"{art}<span>for the {text(host)}</span>"
    offer.light(spot(view.seat if move.seat == NOWHERE else move.seat, move.at), move, label, art)


def _add_plays(offer: Offer, plays: tuple[Move, ...], choices: Choices, names: Names) -> None:
    view, listed = choices.view, []
    several_hosts = len({move.host for move in plays}) > 1
    for move in plays:
        if move.type == "maneuver.flyingSwitch":
            run = switching.run_of(view, switching.standing(view, move.train)[1], move.route)
            cars = view.trains[move.train].end(run.direction if run else "", move.cars)
            label = words.say("Roll {cars} from {train}", {"cars": cars, "train": move.train})
            offer.light(spot(view.seat, move.route[-1]), move, label, trains.strip(cars, labelled=False))
        elif move.card and "at" in PLAY_KEYS[move.card]:
            _light_placement(offer, choices, move, several_hosts)
        else:
            label = labels.card_play(view, move, names)
            listed.append(button(text(label), move, "primary" * (len(plays) == 1)))
            if move.mainline != NOWHERE:
                offer.light(f"mainline:{move.mainline}", move, label, "<span>Play here</span>")
            elif move.train and move.card != "hotbox":
                offer.light(f"train:{move.train}", move, label)
    offer.body.append(buttons(listed) or '<p class="prompt">Click a lit square on the map.</p>')


def _card(choices: Choices, source: str, card: str, discarding: bool, names: Names) -> Piece:
    view, move_type = choices.view, "card.play" if source == "card" else "supply.lay"
    plays = tuple(choices.plays(move_type, card))
    # With the option already chosen, each attempt needn't choose it on a copy of its own.
    drawing = view if CARDS[card].group == "maneuver" else choices.under("draw")
    refusals = [None if plays else attempts.why_unplayable(drawing, move_type, card)]
    discards = tuple([move for move in choices.of("card.discard") if move.card == card]) if discarding else ()
    if discarding and not discards:
        refusals.append(attempts.why_not(drawing, Move("card.discard", card)))
    # A card that goes on a square is offered alike whenever its moves are alike. Other plays name things on the board.
    alike = not plays or ("at" in PLAY_KEYS[card] and len({move.host for move in plays}) == 1)
    build = _card_offer if alike else _card_offer.__wrapped__
    return build(f"{source}:{card}", plays, discards, tuple(filter(None, refusals)), Given((choices, names), view.seat))


@lru_cache(maxsize=2048)
def _card_offer(
    pick: str,
    plays: tuple[Move, ...],
    discards: tuple[Move, ...],
    refusals: tuple[Refusal, ...],
    table: Given[tuple[Choices, Names]],
) -> Piece:
    card = pick.partition(":")[2]
    offer = Offer(pick, NAMES[card], f"{text(cards.describe(card))} {rule_link(cards.rule_for(card))}")
    choices, names = table.take()
    if plays:
        _add_plays(offer, plays, choices, names)
    offer.body += [f'<p class="why-not">{reason(refusal)}</p>' for refusal in refusals]
    for move in discards:
        offer.light(f"pile:{move.slot}", move, f"Discard onto Department {move.slot + 1}", "<span>Discard here</span>")
    if discards:
        onto = (button(f'<span class="unseen">Discard to Department </span>{move.slot + 1}', move) for move in discards)
        offer.body.append(buttons(['<span aria-hidden="true">Discard to Department</span>', *onto]))
    return offer.piece()


def card_offers(choices: Choices, names: Names, sources: Sources, sketches: Sketches) -> list[Piece]:
    """Drawing or discarding one card changes nothing for the rest."""
    view, discarding = choices.view, bool(choices.of("draw.end", "card.discard"))
    turn = view.viewer, choices.under("draw").asking, view.turn.laid, view.district.supply, discarding, sources
    known: dict[tuple[str, str], Piece] = sketches.of("card offers", turn, dict)
    found = []
    for source, held in (("supply", view.district.supply), ("card", dict.fromkeys(view.hand))):
        for card in held:
            piece = known.get((source, card)) or _card(choices, source, card, discarding and source == "card", names)
            # That one depends on the Moves left, and on whether the turn could still be a Switch turn.
            if card != "flyingSwitch":
                known[source, card] = piece
            found.append(piece)
    return found
