"""What a player can do about their seat and their table, apart from moves."""

from functools import lru_cache

from stationmaster.engine import words

from .. import agreements
from ..live import Live
from ..orders import STANDING_ORDERS
from . import counsel
from .choices import Choices, buttons, sender
from .pieces import Piece, text

_UNDO, _ASK_TO_UNDO = sender("Undo", type="undo"), sender("Ask to undo", type="undo")
_TAKE_BACK = sender("Take my railroad back", "primary", type="seat", what="return")


def standing_by(table: Live, viewer: int | None, next_here: bool) -> tuple[str, str] | None:
    """A title and words, when the viewer isn't simply playing or waiting."""
    if table.sitting.abandoned:
        return "Abandoned", "<p>The table agreed to stop here.</p>"
    if table.actor is None:
        return None
    name = table.board.names[table.actor]
    if next_here and not table.bot_to_act:
        show = sender(f"I am {text(name)}: show my hand", "primary", type="reveal")
        return f"Pass the device to {name}", f"<p>Every hand is hidden until then.</p>{buttons([show])}"
    if viewer is None:
        return None
    chair = table.sitting.chairs[viewer]
    if chair.bot:
        return "A bot has your railroad", "<p>You resigned, and may watch.</p>" if chair.resigned else buttons(
            [_TAKE_BACK]
        )
    if table.actor == viewer and table.bot_to_act:
        return "Following your standing order", "<p>You can cancel it in the Menu.</p>"
    return None


def _tools(table: Live, viewer: int, choices: Choices) -> str:
    tools = []
    if agreements.check_undo(table, viewer) is None and not table.sitting.chairs[viewer].bot:
        tools.append(_UNDO if agreements.undo_is_free(table, viewer) else _ASK_TO_UNDO)
    if choices.acting and table.sitting.hints:
        tools.append(sender("Hint", type="hint"))
    return "".join(tools)


def _proposal(table: Live, viewer: int) -> str:
    proposal, names, chairs = table.sitting.proposal, table.board.names, table.sitting.chairs
    if proposal is None or table.actor is None or chairs[viewer].resigned:
        return ""
    wish = {"undo": "to take back a move, and all that has followed it", "abandon": "to abandon the game"}.get(
        proposal["what"]
    )
    asks = f"{names[proposal['by']]} asks {wish or 'to give a bot the seat of ' + names[proposal['about']]}."
    waiting = agreements.still_to_agree(table, proposal)

    def answer(label: str, agree: bool) -> str:
        return sender(label, "primary" * agree, type="answer", proposal=proposal["id"], agree=agree)

    if chairs[viewer].user in waiting:
        return f"<p>{text(asks)}</p>{answer('Agree', True)}{answer('Refuse', False)}"
    others = words.listed(name for name, chair in zip(names, chairs, strict=True) if chair.user in waiting)
    withdraw = answer("Withdraw" if proposal["by"] == viewer else "Refuse", False)
    return f"<p>{text(asks)} Waiting for {text(others)}.</p>{withdraw}"


def _menu(table: Live, viewer: int) -> str:
    chair = table.sitting.chairs[viewer]
    if table.actor is None or chair.resigned:
        return ""
    has_a_say = agreements.check_has_a_say(table, viewer) is None
    return _menu_of(chair.orders, has_a_say, bool(chair.bot), len(table.sitting.people) > 1)


@lru_cache(maxsize=256)
def _menu_of(given: tuple[str, ...], has_a_say: bool, lent: bool, in_company: bool) -> str:
    orders = (
        sender(
            f"{label}: {'on' if order in given else 'off'}",
            "primary" * (order in given),
            type="order",
            order=order,
            on=order not in given,
        )
        for order, label in STANDING_ORDERS.items()
    )
    menu = f"<h3>Standing orders</h3><p>Only you see these. Nothing else ever moves for you.</p>{buttons(orders)}"
    if not has_a_say:
        return menu
    acts = [_TAKE_BACK if lent else sender("Lend it to a bot", type="seat", what="lend")]
    if in_company:
        acts.append(
            sender("Resign", sure="Resign, and give your railroad to a bot for good?", type="seat", what="resign")
        )
        acts.append(sender("Ask to abandon the game", type="propose", what="abandon"))
        acts.append(sender("Ask to give an absent player's seat to a bot", type="propose", what="replace"))
    else:
        acts.append(sender("Abandon the game", sure="Abandon this game for good?", type="propose", what="abandon"))
    return f"{menu}<h3>Your railroad</h3>{buttons(acts)}"


def pieces(table: Live, viewer: int | None, choices: Choices) -> tuple[Piece, ...]:
    seated = viewer is not None
    return (
        Piece("div", "tools", "", _tools(table, viewer, choices) if viewer is not None else ""),
        Piece("div", "proposal", 'role="alert"', _proposal(table, viewer) if viewer is not None else ""),
        Piece("div", "seat-menu", "", _menu(table, viewer) if viewer is not None else ""),
        counsel.planner(choices, offered=seated and table.sitting.planner),
    )
