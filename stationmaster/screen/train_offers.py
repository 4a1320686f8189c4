"""What picking a train offers."""

from collections.abc import Iterable
from functools import lru_cache

from stationmaster.drawing import trains
from stationmaster.drawing.trains import Consist
from stationmaster.engine import words
from stationmaster.engine.explain import attempts, cards
from stationmaster.engine.moves import Move
from stationmaster.engine.refusals import Refusal
from stationmaster.engine.rules import switching
from stationmaster.engine.train import Train
from stationmaster.engine.vehicles import Row, Vehicle

from .choices import Choices, button
from .districts import spot
from .offer_builder import Offer
from .pieces import Piece, reason, text

_TO_RUN, _TO_DROP = "Click a lit square to move there.", "Click ✂ to set out the cars beyond it."


def _alone(vehicle: Vehicle, train: Train) -> str:
    return trains.strip((vehicle,), train.id, train.direction)


def _couplings(offer: Offer, train: Train, drops: Iterable[Move]) -> str:
    """The train, with a button at each coupling that can be parted."""
    by_gap = {move.cars if move.end == "west" else len(train.row) - move.cars: move for move in drops}
    parts = []
    for place, vehicle in enumerate(train.row):
        if move := by_gap.get(place):
            label = words.say("Set out {cars}", {"cars": train.end(move.end, move.cars)})
            offer.light(f"cut:{train.id}:{move.end}:{move.cars}", move, label)
            parts.append(button(f'<span aria-hidden="true">✂</span><span class="unseen">{label}</span>', move, "part"))
        parts.append(_alone(vehicle, train))
    return f'<div class="consist">{"".join(parts)}</div>'


def _sorter(train: Train, move: Move) -> str:
    """Script lets the vehicles be rearranged, and sends their order for the engine to check."""
    vehicles = "".join(
        f'<button data-place="{place}">{_alone(vehicle, train)}</button>' for place, vehicle in enumerate(train.row)
    )
    confirm = button("Sort into this order", move._replace(order=tuple(range(len(train.row)))), "sort")
    return (
        '<div class="sorter"><p>To sort it, click two vehicles to swap them.</p>'
        f'<div class="consist">{vehicles}</div>{confirm}</div>'
    )


@lru_cache(maxsize=256)
def _train_offer(
    consist: Consist,
    seat: int,
    runs: tuple[tuple[Move, Row], ...],
    drops: tuple[Move, ...],
    sort: Move | None,
    stuck: Refusal | None,
    no_set_out: Refusal | None,
) -> Piece:
    """Each run comes with the row that it would make."""
    train, name = Train(*consist), words.train(consist.id)
    offer = Offer(
        f"train:{train.id}", f"{name}, {train.direction}bound", text(cards.train_rules(train.card)), keep=True
    )
    for move, row in runs:
        label = f"Move {name}" + (f", making it {words.row(row)}" if row != train.row else "")
        offer.light(spot(seat, move.route[-1]), move, label, trains.strip(row, train.id, train.direction, False))
    offer.body.append(_couplings(offer, train, drops))
    prompts = [prompt for prompt, moves in ((_TO_RUN, runs), (_TO_DROP, drops)) if moves]
    if prompts:
        offer.body.append(f'<p class="prompt">{" ".join(prompts)}</p>')
    if stuck:
        offer.body.append(f'<p class="why-not">{reason(stuck)}</p>')
    if no_set_out:
        offer.body.append(f'<p class="quiet">{text(no_set_out.sentence)}</p>')
    if sort:
        offer.body.append(_sorter(train, sort))
    return offer.piece()


def _train(choices: Choices, train: Train) -> Piece:
    view, id = choices.under("switch"), train.id
    runs, drops, sorts = (
        [move for move in choices.of(*types) if move.train == id]
        for types in (["switch.move"], ["switch.dropCars"], ["switch.sortConsist", "interchange.sort"])
    )
    return _train_offer(
        Consist.of(train),
        view.seat,
        tuple([(move, switching.row_after(view, move)) for move in runs]),
        tuple(drops),
        sorts[0] if sorts else None,
        None if runs or (sorts and train.at is None) else attempts.why_stuck(view, id),
        attempts.why_no_set_out(view, id) if runs and not drops and len(train.row) > 1 else None,
    )


def train_offers(choices: Choices) -> list[Piece]:
    view = choices.view
    ids = {move.train for move in choices.of("interchange.sort")} | {train.id for train in view.trains_in(view.seat)}
    return [_train(choices, view.trains[id]) for id in sorted(ids)]
