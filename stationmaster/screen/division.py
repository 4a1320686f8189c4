"""The Division map: one row, west on the left."""

from collections import defaultdict
from functools import lru_cache

from stationmaster.drawing import faces
from stationmaster.drawing.markup import Markup, html, join
from stationmaster.engine import words
from stationmaster.engine.layout import OFFICE, OPPOSITE
from stationmaster.engine.ruleset import Ruleset
from stationmaster.engine.state import Game, MainlineCard
from stationmaster.engine.train import NOWHERE, Train

from .boards import Names
from .cache import PanelCache
from .pieces import Piece

_ARROWS = {"west": "◀", "east": "▶"}


@lru_cache(maxsize=1024)  # Saves 60 µs a move.
def _chip(id: str, direction: str, cars: int, flagged: bool, waiting: bool) -> Markup:
    notes = ", under Red Flags" * flagged + ", waiting at the Limits" * waiting
    return html(
        '<button class="{kind}" data-spot="train:{id}" data-pick="train:{id}" aria-label="{label}">'
        "<b>{id}</b><i>{arrow}</i><small>{cars}</small></button>",
        kind=f"chip {direction}{' flagged' * flagged}{' waiting' * waiting}",
        label=f"{words.train(id)}, {direction}bound, {words.counted(cars, 'car')}{notes}",
        id=id,
        arrow=_ARROWS[direction],
        cars=cars,
    )


def _place(game: Game, train: Train) -> tuple[object, ...]:
    if train.seat != NOWHERE:
        return "office" if train.at == OFFICE else "district", train.seat
    if train.mainline != NOWHERE:
        regions = game.rules.mainline[game.mainline[train.mainline].card].regions
        return "region", train.mainline, regions - train.left if train.direction == "east" else train.left - 1
    return ("end", OPPOSITE[train.direction]) if train.yard == NOWHERE else ("yard", train.yard)


def _division_point(side: str, chips: list[Markup]) -> Piece:
    body = html(
        '<p class="cell-name">{}<span class="unseen"> Division Point</span></p>'
        '<div class="line"></div><div class="below">{}</div>',
        side.title(),
        join(chips),
    )
    return Piece("div", f"end-{side}", body, class_=f"cell end {side}", data_spot=f"end:{side}")


def _mainline(rules: Ruleset, index: int, card: MainlineCard, regions: list[list[Markup]], yard: list[Markup]) -> Piece:
    notes = [f"climbs {card.grade_up} {_ARROWS[card.grade_up]}"] if card.grade_up else []
    body = html(
        '{face}<button class="cell-name">{name}</button><div class="line">{line}</div>'
        '<div class="below">{yard}<small>{notes}</small></div>',
        face=faces.face(card.card, rules),
        name=rules.names[card.card],
        line=join(html("<div>{}</div>", join(chips)) for chips in regions),
        yard=join(yard),
        notes=" · ".join(notes + [rules.names[key] for key in card.modifiers]),
    )
    kind = f"cell mainline regions-{len(regions)} {card.card} up-{card.grade_up}"
    return Piece("div", f"mainline-{index}", body, class_=kind, data_spot=f"mainline:{index}")


def _district(
    rules: Ruleset, seat: int, player: int, owner: str, tier: str, at_office: list[Markup], others: list[Markup]
) -> Piece:
    office, used = rules.offices[tier], len(at_office)
    body = html(
        '{face}<button class="cell-name" data-show="{seat}" aria-label="{label}"><b>{owner}</b><small>{about}</small>'
        '</button><div class="line"><div>{at_office}</div></div><div class="below">{others}</div>',
        face=faces.face(tier, rules),
        seat=seat,
        label=f"{owner}'s district: {office.name}, {used} of {office.tracks} A/D tracks in use",
        owner=owner,
        about=f"{office.name} · {used}/{office.tracks} A/D",
        at_office=join(at_office),
        others=join(others),
    )
    return Piece("div", f"office-{seat}", body, class_=f"cell office p{player}", data_spot=f"district:{seat}")


def division(game: Game, names: Names, cache: PanelCache) -> Piece:
    rules, chips = game.rules, defaultdict[tuple[object, ...], list[Markup]](list)
    for train in game.trains.values():
        chips[_place(game, train)].append(
            _chip(train.id, train.direction, len(train.row) - 1, train.flagged, train.at_limits)
        )
    cells = [cache.call(_division_point, "west", chips["end", "west"])]
    for index, card in enumerate(game.mainline):
        regions = [chips["region", index, region] for region in range(rules.mainline[card.card].regions)]
        cells.append(cache.call(_mainline, rules, index, card, regions, chips["yard", index], slot=index))
        if index < game.players:
            player, tier = game.seating[index], game.districts[index].layout.tier
            here = chips["office", index], chips["district", index]
            cells.append(cache.call(_district, rules, index, player, names[player], tier, *here, slot=index))
    cells.append(cache.call(_division_point, "east", chips["end", "east"], slot=1))
    return Piece("section", "division", tuple(cells), aria_label="Division map")
