"""What picking a card or a train offers. It is all sent ahead, so the board lights with no wait."""

from collections.abc import Iterable
from functools import cache, lru_cache
from typing import Any

from stationmaster.drawing import pen, rails, trains
from stationmaster.engine import words
from stationmaster.engine.cards import CARDS, NAMES
from stationmaster.engine.cards.track import RAILS, TRACK
from stationmaster.engine.explain import attempts, cards
from stationmaster.engine.layout import OPPOSITE, Laid
from stationmaster.engine.moves import PLAY_KEYS, Move
from stationmaster.engine.play import OPTION_OF
from stationmaster.engine.rules import cargo, freight_agent, switching
from stationmaster.engine.train import NOWHERE, Train
from stationmaster.engine.vehicles import Vehicle
from stationmaster.given import Given

from . import labels
from .chart import Names
from .choices import Choices, button, buttons
from .districts import spot
from .pieces import Piece, data, reason, rule_link, text

# A card's words and looks are alike at many tables, which can then hold one copy.
_part = lru_cache(maxsize=2048)(Piece)


class Offer:
    """Words and buttons for the panel, and choices to light on the board."""

    def __init__(
        self, pick: str, title: str = "", about: str = "", *, keep: bool = False, ends_turn: bool = False
    ) -> None:
        self.pick = pick
        self.head = (
            f'<h3>{text(title)}</h3><button class="back" data-unpick>Back</button><p>{about}</p>' if title else ""
        )
        self.body: list[str] = []
        self.flags = " data-keep" * keep + " data-ends-turn" * ends_turn
        self.looks: list[tuple[dict[str, Any], str, str, str]] = []
        self.spots: list[tuple[str, int, dict[str, Any]]] = []

    def light(self, where: str, move: Move, label: str, art: str = "") -> None:
        """A look is what many choices share: all of the move but its place, its option, and how it is shown."""
        shared = move.to_json()
        own: dict[str, Any] = {key: shared.pop(key) for key in ("at", "route", "slot") if key in shared}
        look = (shared, OPTION_OF.get(move.type, ""), label, art)
        if look not in self.looks:
            self.looks.append(look)
        self.spots.append((where, self.looks.index(look), own))

    def piece(self) -> Piece:
        id = f"offer-{self.pick.replace(':', '-')}"
        parts = (
            _part("header", f"{id}-head", "", self.head),
            _part("div", f"{id}-body", "", "".join(self.body)),
            _part("div", f"{id}-looks", 'class="looks" hidden', data(self.looks)),
            Piece("div", f"{id}-spots", 'class="spots" hidden', data(self.spots)),
        )
        return Piece("div", id, f'class="offer" data-offer="{self.pick}"{self.flags} hidden', parts)


@cache
def _preview(card: str, arc: str) -> str:
    if card in TRACK:
        return pen.picture(rails.BOX, pen.use(rails.name(card, arc)))
    if Laid(card).shape == "industry":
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


def _card(choices: Choices, source: str, card: str, names: Names) -> Piece:
    view, move_type = choices.view, "card.play" if source == "card" else "supply.lay"
    plays = tuple(plays_of(choices, move_type, card))
    # With the option already chosen, each attempt needn't choose it on a copy of its own.
    drawing = view if CARDS[card].group == "maneuver" else choices.under("draw")
    refusals = [None if plays else attempts.why_unplayable(drawing, move_type, card)]
    discards = tuple(move for move in choices.of("card.discard") if move.card == card and source == "card")
    if source == "card" and not discards and choices.of("draw.end", "card.discard"):
        refusals.append(attempts.why_not(drawing, Move("card.discard", card)))
    # A card that goes on a square is offered alike whenever its moves are alike. Other plays name things on the board.
    alike = not plays or ("at" in PLAY_KEYS[card] and len({move.host for move in plays}) == 1)
    build = _card_offer if alike else _card_offer.__wrapped__
    return build(
        f"{source}:{card}",
        plays,
        discards,
        tuple(map(reason, filter(None, refusals))),
        Given((choices, names), view.seat),
    )


@lru_cache(maxsize=2048)
def _card_offer(
    pick: str,
    plays: tuple[Move, ...],
    discards: tuple[Move, ...],
    reasons: tuple[str, ...],
    table: Given[tuple[Choices, Names]],
) -> Piece:
    card = pick.partition(":")[2]
    offer = Offer(pick, NAMES[card], f"{text(cards.describe(card))} {rule_link(cards.rule_for(card))}")
    choices, names = table.take()
    if plays:
        _add_plays(offer, plays, choices, names)
    offer.body += [f'<p class="why-not">{why}</p>' for why in reasons]
    for move in discards:
        offer.light(f"pile:{move.slot}", move, f"Discard onto Department {move.slot + 1}", "<span>Discard here</span>")
    if discards:
        onto = (button(f'<span class="unseen">Discard to Department </span>{move.slot + 1}', move) for move in discards)
        offer.body.append(buttons(['<span aria-hidden="true">Discard to Department</span>', *onto]))
    return offer.piece()


def plays_of(choices: Choices, move_type: str, card: str) -> list[Move]:
    return [move for move in choices.of(move_type) if move.card == card] + choices.of(f"maneuver.{card}")


def _alone(vehicle: Vehicle, train: Train) -> str:
    return trains.strip((vehicle,), train.id, train.direction)


def _couplings(offer: Offer, train: Train, drops: list[Move]) -> str:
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


def _train(choices: Choices, train: Train) -> Offer:
    view = choices.view
    offer = Offer(
        f"train:{train.id}",
        f"{words.train(train.id)}, {train.direction}bound",
        text(cards.train_rules(train.card)),
        keep=True,
    )
    runs, drops, sorts = (
        [move for move in choices.of(*types) if move.train == train.id]
        for types in (["switch.move"], ["switch.dropCars"], ["switch.sortConsist", "interchange.sort"])
    )
    for move in runs:
        row = switching.row_after(view, move)
        label = f"Move {words.train(train.id)}" + (f", making it {words.row(row)}" if row != train.row else "")
        offer.light(spot(view.seat, move.route[-1]), move, label, trains.strip(row, train.id, train.direction, False))
    offer.body.append(_couplings(offer, train, drops))
    prompts = ["Click a lit square to move there."] * bool(runs) + ["Click ✂ to set out the cars beyond it."] * bool(
        drops
    )
    if prompts:
        offer.body.append(f'<p class="prompt">{" ".join(prompts)}</p>')
    if not (runs or (sorts and train.at is None)):
        refusal = attempts.why_stuck(view, train.id)
        offer.body.append(f'<p class="why-not">{reason(refusal)}</p>' if refusal else "")
    if runs and not drops and len(train.row) > 1 and (refusal := attempts.why_no_set_out(view, train.id)):
        offer.body.append(f'<p class="quiet">{text(refusal.sentence)}</p>')
    if sorts:
        offer.body.append(_sorter(train, sorts[0]))
    return offer


def work_buttons(choices: Choices, acts: Iterable[Move], *, ends_turn: bool = False) -> str:
    """Acts grouped under their facilities."""
    view, groups = choices.view, dict[str, list[str]]()
    for move in acts:
        name = NAMES[view.district.layout.facilities[move.at].card]
        groups.setdefault(name, []).append(button(text(labels.work(view, move)), move, ends_turn=ends_turn))
    return "".join(f"<h4>{text(name)}</h4>{buttons(group)}" for name, group in groups.items())


def _light_work(offer: Offer, choices: Choices, acts: Iterable[Move]) -> Offer:
    for move in acts:
        label = labels.work(choices.view, move)
        offer.light(spot(choices.view.seat, move.at), move, label, f"<span>{text(label)}</span>")
    return offer


def _agent(choices: Choices) -> Offer:
    acts = choices.of(*freight_agent.RULES)
    offer = Offer(
        "agent", "Freight Agent", f"One act, which ends your turn. {rule_link('freight-agent')}", ends_turn=True
    )
    offer.body.append(work_buttons(choices, acts, ends_turn=True))
    return _light_work(offer, choices, acts)


def _now(choices: Choices, names: Names) -> Offer:
    """What is lit while nothing is picked."""
    offer = _light_work(Offer("now"), choices, choices.of(*cargo.ACTS))
    for move in choices.of("newTrain.startExtra"):
        where = f"end:{OPPOSITE[move.direction]}" if move.mainline == NOWHERE else f"mainline:{move.mainline}"
        art = f"<span>{'◀ West' if move.direction == 'west' else 'East ▶'}</span>"
        offer.light(
            where if move.seat == NOWHERE else f"district:{move.seat}",
            move,
            labels.extra_start(choices.view, move, names),
            art,
        )
    return offer


def _picks(choices: Choices, names: Names) -> tuple[Piece, ...]:
    view = choices.view
    sortable = {move.train for move in choices.of("interchange.sort")}
    mine = [train for train in view.trains.values() if train.id in sortable or (train.seat == view.seat and train.at)]
    return (
        _agent(choices).piece(),
        *(_card(choices, "supply", card, names) for card in view.district.supply),
        *(_card(choices, "card", card, names) for card in dict.fromkeys(view.hand)),
        *(_train(choices, train).piece() for train in sorted(mine, key=lambda train: train.id)),
    )


NO_PICKS = Piece("div", "picks", "", "")
_NOTHING_LIT = Piece("div", "offers", "", (Piece("div", "openers", "hidden", "{}"), Offer("now").piece()))


def offers(choices: Choices, names: Names) -> tuple[Piece, ...]:
    """Between a player's turns their picks are left on the page, shut, so that the next turn sends only changes."""
    if not choices.acting:
        return (_NOTHING_LIT, NO_PICKS) if choices.view.viewer is None else (_NOTHING_LIT,)
    picking = choices.view.phase == "localOps"
    openers = Piece("div", "openers", "hidden data-picking" if picking else "hidden", data(choices.openers()))
    lit = Piece("div", "offers", "", (openers, _now(choices, names).piece()))
    return (lit, Piece("div", "picks", "", _picks(choices, names))) if picking else (lit,)
