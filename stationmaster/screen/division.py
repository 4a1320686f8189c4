"""The Division map: one row, west on the left."""

from collections import defaultdict
from functools import lru_cache
from html import escape

from stationmaster.drawing import faces
from stationmaster.engine import words
from stationmaster.engine.cards import NAMES
from stationmaster.engine.cards.facilities import OFFICES
from stationmaster.engine.cards.mainline import MAINLINE
from stationmaster.engine.layout import OFFICE, OPPOSITE
from stationmaster.engine.state import MainlineCard
from stationmaster.engine.train import NOWHERE, Train
from stationmaster.engine.view import SeatView

from .chart import Names
from .pieces import Piece, text

_ARROWS = {"west": "◀", "east": "▶"}


@lru_cache(maxsize=1024)
def _chip(id: str, direction: str, cars: int, flagged: bool, note: str) -> str:
    label = f"{words.train(id)}, {direction}bound, {words.counted(cars, 'car')}{', under Red Flags' * flagged}{note}"
    face = f"<b>{id}</b><i>{_ARROWS[direction]}</i><small>{cars}</small>"
    kind = f"chip {direction}{' flagged' * flagged}{' waiting' * bool(note)}"
    return f'<button class="{kind}" data-spot="train:{id}" data-pick="train:{id}" aria-label="{label}">{face}</button>'


def _place(view: SeatView, train: Train) -> tuple[object, ...]:
    if train.seat != NOWHERE:
        return "office" if train.at == OFFICE else "district", train.seat
    if train.mainline != NOWHERE:
        regions = MAINLINE[view.mainline[train.mainline].card].regions
        return "region", train.mainline, regions - train.left if train.direction == "east" else train.left - 1
    return ("end", OPPOSITE[train.direction]) if train.yard == NOWHERE else ("yard", train.yard)


@lru_cache(maxsize=256)
def _division_point(side: str, chips: str) -> Piece:
    body = (
        f'<p class="cell-name">{side.title()}<span class="unseen"> Division Point</span></p>'
        f'<div class="line"></div><div class="below">{chips}</div>'
    )
    return Piece("div", f"end-{side}", f'class="cell end {side}" data-spot="end:{side}"', body)


@lru_cache(maxsize=1024)
def _mainline(index: int, card: MainlineCard, regions: tuple[str, ...], yard: str) -> Piece:
    notes = [f"climbs {card.grade_up} {_ARROWS[card.grade_up]}"] if card.grade_up else []
    notes += [NAMES[key] for key in card.modifiers]
    line = "".join(f"<div>{chips}</div>" for chips in regions)
    body = (
        f'{faces.face(card.card)}<button class="cell-name">{NAMES[card.card]}</button><div class="line">{line}</div>'
        f'<div class="below">{yard}<small>{" · ".join(notes)}</small></div>'
    )
    kind = f"cell mainline regions-{len(regions)} {card.card} up-{card.grade_up}"
    return Piece("div", f"mainline-{index}", f'class="{kind}" data-spot="mainline:{index}"', body)


@lru_cache(maxsize=1024)
def _district(seat: int, player: int, owner: str, tier: str, used: int, at_office: str, others: str) -> Piece:
    tracks = f"{used}/{OFFICES[tier].tracks} A/D"
    label = f"{owner}'s district: {NAMES[tier]}, {used} of {OFFICES[tier].tracks} A/D tracks in use"
    body = (
        f'{faces.face(tier)}<button class="cell-name" data-show="{seat}" aria-label="{escape(label)}">'
        f"<b>{text(owner)}</b>"
        f'<small>{NAMES[tier]} · {tracks}</small></button><div class="line"><div>{at_office}</div></div>'
        f'<div class="below">{others}</div>'
    )
    return Piece("div", f"office-{seat}", f'class="cell office p{player}" data-spot="district:{seat}"', body)


def division(view: SeatView, names: Names) -> Piece:
    chips = defaultdict[tuple[object, ...], str](str)
    for train in view.trains.values():
        note = ", waiting at the Limits" * train.at_limits
        chips[_place(view, train)] += _chip(train.id, train.direction, len(train.row) - 1, train.flagged, note)
    cells = [_division_point("west", chips["end", "west"])]
    for index, card in enumerate(view.mainline):
        regions = tuple([chips["region", index, region] for region in range(MAINLINE[card.card].regions)])
        cells.append(_mainline(index, card, regions, chips["yard", index]))
        if index < view.players:
            player, tier = view.seating[index], view.districts[index].layout.tier
            used, here = len(view.trains_at(index, OFFICE)), (chips["office", index], chips["district", index])
            cells.append(_district(index, player, names[player], tier, used, *here))
    cells.append(_division_point("east", chips["end", "east"]))
    return Piece("section", "division", 'aria-label="Division map"', tuple(cells))
