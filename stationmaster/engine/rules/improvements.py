"""Cards played on the Mainline: grade cards, Realignment, ABS Signals and Red Flags."""

from collections.abc import Iterable, Sequence

from ..moves import Move, cached_move
from ..refusals import Reason, Refusal
from ..ruleset import Ruleset
from ..state import Game, MainlineCard
from ..train import NOWHERE
from . import hand
from .enhancements import ALREADY_THERE
from .rule import ANY_POINT, CardRule, MoveType, by_name

NOT_MAINLINE = Reason(
    "NO_PLACEMENT", "enhancements", "The {card} card goes on a Mainline card. Pick one on the Division."
)
NOT_A_GRADE = Reason(
    "NOT_A_GRADE", "enhancements", "The {card} card works only on a Heavy Grade. Pick one, or discard it."
)
TRAIN_ON_CARD = Reason("TRAIN_ON_CARD", "enhancements", "{train} is on that card. Wait until it has left.")
NEEDS_BRAKEMAN = Reason(
    "NEEDS_BRAKEMAN", "enhancements", "{card} go on a grade after the {other_card}. Play that first."
)
NOT_REALIGNED = Reason(
    "NO_PLACEMENT", "enhancements", "Only {cards} can be realigned. Pick one of those, or discard it."
)
NOT_ON_MAINLINE = Reason(
    "NO_PLACEMENT",
    "enhancements",
    "Red Flags protect a train on a Mainline card. Pick one, or keep them to stop a collision at your Office.",
)
ALREADY_FLAGGED = Reason("NO_PLACEMENT", "enhancements", "{train} is already under Red Flags. Pick another train.")
NO_SUCH_TRAIN = Reason("NO_SUCH_TRAIN", "trains", "That train is not on the Division. Pick one that is.")


def sites(game: Game, card: str) -> Iterable[Move]:
    return [cached_move("card.play", card, mainline=index) for index in range(len(game.mainline))]


def check_suits(target: MainlineCard, card: str, rules: Ruleset) -> Refusal | None:
    if card == "realignment":
        realignable = [key for key, terrain in rules.mainline.items() if terrain.realigns_to]
        return None if target.card in realignable else NOT_REALIGNED(cards=realignable, rules=rules)
    if card in target.modifiers:
        return ALREADY_THERE(card=card, rules=rules)
    if modifier := rules.mainline_modifiers.get(card):
        if target.card != "heavyGrade":
            return NOT_A_GRADE(card=card, rules=rules)
        if modifier.needs and modifier.needs not in target.modifiers:
            return NEEDS_BRAKEMAN(card=card, other_card=modifier.needs, rules=rules)
    return None


def check_improve(game: Game, move: Move) -> Refusal | None:
    if not 0 <= move.mainline < len(game.mainline):
        return NOT_MAINLINE(card=move.card, rules=game.rules)
    if refusal := check_suits(game.mainline[move.mainline], move.card, game.rules):
        return refusal
    trains = game.trains_on(move.mainline)
    return TRAIN_ON_CARD(train=trains[0].id) if trains and move.card != "absSignals" else None


def improve(game: Game, move: Move) -> None:
    old = game.mainline[move.mainline]
    if move.card == "realignment":
        new = old._replace(card=game.rules.mainline[old.card].realigns_to)
        hand.salvage(game, move.card)
    else:
        new = old._replace(modifiers=(*old.modifiers, move.card))
    game.mainline = (*game.mainline[: move.mainline], new, *game.mainline[move.mainline + 1 :])
    if move.card == "realignment":
        game.tell("realigned", player=game.player, card=old.card, other_card=new.card)
    else:
        game.tell("improved", player=game.player, card=move.card, other_card=old.card)


def trains_to_flag(game: Game) -> Iterable[Move]:
    if "redFlags" not in game.hands[game.seating[game.seat]]:
        return ()
    return [cached_move("maneuver.redFlags", train=id) for id in game.trains]


def check_flag(game: Game, move: Move) -> Refusal | None:
    if refusal := hand.check_holds(game, "redFlags"):
        return refusal
    train = game.trains.get(move.train)
    if train is None:
        return NO_SUCH_TRAIN()
    if train.mainline == NOWHERE:
        return NOT_ON_MAINLINE()
    return ALREADY_FLAGGED(train=train.id) if train.flagged else None


def flag(game: Game, move: Move) -> None:
    hand.give_up(game, "redFlags")
    hand.salvage(game, "redFlags")
    game.trains[move.train].flagged = True
    game.tell("flagged", player=game.player, train=move.train)


def _label(game: Game, move: Move, names: Sequence[str]) -> str:
    return f"On the {game.rules.names[game.mainline[move.mainline].card]} (card {move.mainline + 1} from the west)"


GROUP_RULES = {"mainline": CardRule(("mainline",), sites, check_improve, improve, _label)}
OWN_RULES = {"absSignals": GROUP_RULES["mainline"]}
MOVE_TYPES = by_name(
    MoveType(
        "maneuver.redFlags", ANY_POINT, ("train",), trains_to_flag, check_flag, flag, "Protect {train}",
        "Play Red Flags. ", keeps_turn=True, spends="redFlags",
    )
)  # fmt: skip
