"""What picking a train offers."""

from collections.abc import Iterable
from functools import lru_cache

from stationmaster.drawing import trains
from stationmaster.drawing.markup import Markup, html, join
from stationmaster.drawing.trains import Consist
from stationmaster.engine import labels, words
from stationmaster.engine.explain import attempts, cards
from stationmaster.engine.layout import DIRECTIONS
from stationmaster.engine.moves import Move
from stationmaster.engine.refusals import Refusal
from stationmaster.engine.rules import switching
from stationmaster.engine.ruleset import Ruleset
from stationmaster.engine.train import Train
from stationmaster.engine.vehicles import Row, Vehicle

from .choices import Choices
from .districts import spot
from .elements import move_button, paragraph, reason, unseen
from .offer_builder import OfferBuilder
from .pieces import Piece

_TO_RUN, _TO_DROP = "Click a lit square to move there.", "Click ✂ to set out the cars beyond it."

# A set-out, its label, and the place in the row of the coupling that it parts.
_Drop = tuple[Move, str, int]


def _alone(vehicle: Vehicle, train: Consist) -> Markup:
    return trains.strip((vehicle,), train.id, train.direction)


def _couplings(offer: OfferBuilder, rules: Ruleset, train: Consist, drops: Iterable[_Drop]) -> Markup:
    """The train, with a button at each coupling that can be parted."""
    parts = [_alone(vehicle, train) for vehicle in train.row]
    for move, label, gap in drops:
        offer.light(trains.coupling(train, gap), move, label)
        cut = move_button(html('<span aria-hidden="true">✂</span>{}', unseen(label)), move, rules, "part")
        parts[gap] = cut + parts[gap]
    return html('<div class="consist">{}</div>', join(parts))


def _sorter(rules: Ruleset, train: Consist, move: Move) -> Markup:
    """The vehicles as buttons. Script lets them be rearranged, and sends their order for the engine to check."""
    vehicles = join(
        html('<button data-place="{}">{}</button>', place, _alone(vehicle, train))
        for place, vehicle in enumerate(train.row)
    )
    confirm = move_button("Sort into this order", move._replace(order=tuple(range(len(train.row)))), rules, "sort")
    about = paragraph("To sort it, click two vehicles to swap them.")
    return html('<div class="sorter">{}<div class="consist">{}</div>{}</div>', about, vehicles, confirm)


@lru_cache(maxsize=512)  # Saves 13 µs a move.
def _offer(
    rules: Ruleset,
    train: Consist,
    seat: int,
    runs: tuple[tuple[Move, Row], ...],
    drops: tuple[_Drop, ...],
    sort: Move | None,
    stuck: Refusal | None,
    no_set_out: Refusal | None,
) -> Piece:
    """Draw a train's offer. Each run comes with the row that it would make."""
    name, about = words.train(train.id), cards.train_rules(rules.trains_by_id[train.id], rules)
    offer = OfferBuilder(rules, f"train:{train.id}", f"{name}, {train.direction}bound", about, keep=True)
    for move, row in runs:
        label = f"Move {name}" + (f", making it {words.row(row)}" if row != train.row else "")
        offer.light(spot(seat, move.route[-1]), move, label, trains.strip(row, train.id, train.direction, False))
    offer.body.append(_couplings(offer, rules, train, drops))
    if prompts := [prompt for prompt, moves in ((_TO_RUN, runs), (_TO_DROP, drops)) if moves]:
        offer.body.append(paragraph(" ".join(prompts), "prompt"))
    if stuck:
        offer.body.append(paragraph(reason(stuck), "why-not"))
    if no_set_out:
        offer.body.append(paragraph(no_set_out.sentence, "quiet"))
    if sort:
        offer.body.append(_sorter(rules, train, sort))
    return offer.piece()


def _train_offer(choices: Choices, train: Train) -> Piece:
    view, id = choices.under("switch"), train.id
    runs, drops, sorts = (
        [move for move in choices.of(*types) if move.train == id]
        for types in (["switch.move"], ["switch.dropCars"], ["switch.sortConsist", "interchange.sort"])
    )
    return _offer(
        view.rules,
        Consist.of(train),
        view.seat,
        tuple([(move, switching.row_after(view, move)) for move in runs]),
        tuple([(move, labels.label(view, move), train.parting(move.end, move.cars)) for move in drops]),
        sorts[0] if sorts else None,
        None if runs or (sorts and train.at is None) else attempts.why_stuck(view, id),
        attempts.why_no_set_out(view, id) if runs and not drops and any(map(train.spare, DIRECTIONS)) else None,
    )


def train_offers(choices: Choices) -> list[Piece]:
    """An offer for each train in the acting player's district, and each that they may sort at the Interchange."""
    view = choices.view
    ids = {move.train for move in choices.of("interchange.sort")} | {train.id for train in view.trains_in(view.seat)}
    return [_train_offer(choices, view.trains[id]) for id in sorted(ids)]
