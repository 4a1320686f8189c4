"""The passenger trade: what the coming trains offer, and how to be ready for them."""

from typing import NamedTuple

from ...engine.cards.trains import TrainCard
from ...engine.layout import OFFICE, Layout
from ...engine.rules import clearance, mainline
from ...engine.state import Game
from ...engine.vehicles import EMPTY, LOADED
from .traffic import running_time, stages_away, stages_left
from .weights import weights_for

LOADED_COACH, EMPTY_COACH = LOADED["coach"], EMPTY["coach"]
# An Extra in hand counts as a train this many Stages away.
_EXTRA_IN_HAND = 2


class Call(NamedTuple):
    """A passenger train's stop. Coaches that aren't `loaded` or `empty` yet are still to be `chosen`."""

    stages_away: int
    loaded: int
    empty: int
    chosen: int


def works(card: TrainCard, layout: Layout) -> bool:
    """Whether this Office's Porters can expect anything of the train."""
    return bool(card.coaches) and not card.no_passenger_work and (layout.tier == "terminal" or not card.terminals_only)


def acts_for(card: TrainCard, layout: Layout) -> int:
    """The Porters' acts in one stop."""
    return min(layout.facilities[OFFICE].workers, 2 * card.coaches) if works(card, layout) else 0


def ready_for(game: Game, card: TrainCard) -> int:
    """The acts that the Porters could do if this train were made up at the Office now."""
    layout, boxes = game.district.layout, game.district.boxes_at(OFFICE)
    if not game.yard[EMPTY_COACH]:
        return 0
    can_detrain = game.yard[LOADED_COACH] and len(boxes.red) < layout.facilities[OFFICE].red
    return min(
        acts_for(card, layout) + card.speeches * bool(layout.office.porters), bool(can_detrain) + bool(boxes.green)
    )


def timetabled_acts(game: Game, seat: int) -> int:
    layout = game.districts[seat].layout
    return sum([acts_for(game.rules.trains_by_number[number], layout) for number in game.timetable.values()])


def fares_in_yard(game: Game) -> int:
    """The fares that the Division Yard's coaches allow.

    Every fare takes a loaded coach. An empty one serves for two, if it replaces a detrained coach and is boarded.
    """
    return min(game.yard[LOADED_COACH], 2 * game.yard[EMPTY_COACH])


def coaches_a_day(game: Game) -> float:
    """One player's share of the passenger acts that the coaches allow."""
    # A coach boarded at one Office can be detrained at the next.
    share = min(1, 1.5 / game.players)
    if game.settings.yard_return == "daily":
        return game.rules.rolling_stock["coach"] * share
    return share * fares_in_yard(game) * game.rules.stages / max(game.rules.stages, stages_left(game))


def wants_sections(game: Game, seat: int) -> bool:
    return timetabled_acts(game, seat) < coaches_a_day(game) * weights_for(game).section_passengers


def calls(game: Game) -> list[Call]:
    """The passenger trains due at the acting player's Office within about a Day, soonest first."""
    seat, layout, found = game.seat, game.district.layout, []
    for train in game.trains.values():
        if works(train.card, layout):
            away = stages_away(game, train, seat)
            if away is None and train.seat == seat and _stays(game, train.id):
                away = 0
            if away is not None:
                loaded = sum([car.unmarked is LOADED_COACH and car.mark != seat for car in train.row])
                found.append(Call(away, loaded, train.row.count(EMPTY_COACH), 0))
    in_yard = game.yard[LOADED_COACH] + game.yard[EMPTY_COACH]
    for stage, number in game.timetable.items():
        card = game.rules.trains_by_number[number]
        if works(card, layout):
            wait = 0 if number in game.due else (stage - game.stage) % game.rules.stages
            if in_yard or (game.settings.yard_return == "daily" and game.stage + wait > game.rules.stages):
                first = 0 if card.direction == "east" else game.players
                away = wait + (running_time(game.rules, game.mainline, first, seat, card.direction, card.fast) or 0)
                found.append(Call(away, 0, 0, card.coaches))
                if wants_sections(game, seat):
                    found.append(Call(away + 1, 0, 0, card.coaches))
    for key in game.hand:
        extra = game.rules.trains.get(key)
        if extra and extra.extra and works(extra, layout) and in_yard:
            found.append(Call(_EXTRA_IN_HAND, 0, 0, extra.coaches))
    left = stages_left(game)
    return sorted([call for call in found if call.stages_away < left])


def _stays(game: Game, id: str) -> bool:
    """Whether a train in the district will still be at the Office for this Stage's Cargo."""
    train = game.trains[id]
    if train.at != OFFICE:
        return False
    if mainline.hold_in_district(game, train):
        return True
    ruling = clearance.clearance_for(game, train)
    return bool(ruling.hold or ruling.ahead)


def slack(game: Game) -> tuple[int | None, int | None]:
    """How many Stages stocking the Office, and clearing it, can wait before a fare is lost. None if it wouldn't pay."""
    office, boxes = game.district.layout.facilities[OFFICE], game.district.boxes_at(OFFICE)
    waiting, room = len(boxes.green), office.red - len(boxes.red)
    can_stock, can_clear = waiting < office.green and game.yard[LOADED_COACH], bool(boxes.red)
    if not (can_stock or can_clear):
        return None, None
    daily = game.settings.yard_return == "daily"
    stock = clear = None
    short = reserved = 0
    for away, loaded, empty, chosen in calls(game):
        refilled = daily and game.stage + away > game.rules.stages
        empties = game.rules.rolling_stock["coach"] if refilled else game.yard[EMPTY_COACH]
        arriving = min(loaded + (chosen if refilled else min(chosen, game.yard[LOADED_COACH])), empties, office.red)
        detrained = min(arriving, room, office.workers)
        seats = min(empty + max(detrained, min(chosen, empties)), office.green)
        boarded = min(seats, waiting, office.workers - detrained)
        reserved += detrained if chosen and not refilled else 0
        waiting, room = waiting - boarded, room - detrained
        idle = min(office.workers - detrained - boarded, 2 * (arriving - detrained) + seats - boarded)
        if idle:
            short += idle
            spare = max(0, away + 1 - short)
            if can_stock and boarded < seats and (stock is None or spare < stock):
                stock = spare
            if can_clear and detrained < arriving and (clear is None or spare < clear):
                clear = spare
    # Stocking that can wait mustn't take the loaded coaches that trains still to be made up will bring.
    return None if stock and game.yard[LOADED_COACH] <= reserved else stock, clear
