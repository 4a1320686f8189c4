"""What the people at one screen can do about their seats and their table, apart from moves."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from stationmaster.drawing.markup import EMPTY, Markup, html, join
from stationmaster.engine import words
from stationmaster.engine.game_types import LEVELS, level_of
from stationmaster.screen import advice, panels
from stationmaster.screen.actions import Prompt, fine_for_denying
from stationmaster.screen.choices import Choices
from stationmaster.screen.elements import buttons, message_button, paragraph, result_button
from stationmaster.screen.pieces import Piece

from ..lobby.rematches import level_up
from ..models import question
from ..play import agreements
from ..play.handovers import check_hand_over
from ..play.live import LiveTable
from ..play.orders import BOT_CHOOSES, PLAIN_WORK, STANDING_ORDERS

_LINES_NAMED = 3
_ALWAYS = message_button("Always do such work", type="order", order=PLAIN_WORK, on=True)


class Device(NamedTuple):
    """The players at one screen, and the one whose hand it shows. A spectator's has none."""

    players: tuple[int, ...]
    viewer: int | None

    @classmethod
    def of(cls, players: Sequence[int]) -> "Device":
        """A shared device shows no hand until it is told who is looking."""
        return cls(tuple(players), players[0] if len(players) == 1 else None)

    @property
    def shared(self) -> bool:
        return len(self.players) > 1


def is_turn_of(table: LiveTable, device: Device) -> bool:
    return table.actor in device.players and table.actor in table.info.playing and not table.bot_to_act


def waits_for(table: LiveTable, device: Device) -> str:
    """What the table needs from someone at this screen, as a few words for its tab."""
    if table.actor is None:
        return ""
    if is_turn_of(table, device):
        return "Your turn"
    return "Your answer" * any(table.info.seats[player].asked for player in device.players)


def _take_backs(table: LiveTable, device: Device) -> list[Markup]:
    lent = sorted(table.info.people.intersection(device.players) - table.info.playing)
    whose = {player: f"{table.board.names[player]}'s" if device.shared else "my" for player in lent}
    return [
        message_button(f"Take {whose[p]} railroad back", "primary", type="seat", what="return", player=p) for p in lent
    ]


def _finish(table: LiveTable, player: int) -> list[Markup]:
    if check_hand_over(table, player, "finish") or table.info.finishing:
        return []
    sure = "A bot will play this game to its end, in seconds, and it won't count in your record. Go ahead?"
    return [message_button("Let a bot finish the game", sure=sure, type="seat", what="finish", player=player)]


def _reveal(table: LiveTable, player: int) -> Markup:
    return message_button(f"I am {table.board.names[player]}: show my hand", "primary", type="reveal", player=player)


def standing_by(table: LiveTable, device: Device) -> Prompt | None:
    """What is said in place of the game's question, when the viewer isn't simply playing or waiting."""
    info, actor, viewer = table.info, table.actor, device.viewer
    if table.board.roster.abandoned:
        return Prompt(
            "Abandoned", paragraph("This game was stopped here, and nobody won.") + result_button("See how it stood")
        )
    if actor is None:
        return Prompt("The Day is over", paragraph("The coach says how it went.")) if info.practice else None
    name, take_backs = table.board.names[actor], _take_backs(table, device)
    if not info.playing and not info.finishing:
        finish = [button for player in device.players for button in _finish(table, player)][:1]
        about = paragraph("No person is playing, so nothing moves.")
        return Prompt("The game is waiting", about + buttons(take_backs + finish))
    if table.paused and actor not in info.playing:
        return Prompt("The game is waiting", paragraph(f"{name} moves once the request to undo is settled."))
    if viewer is None and device.shared:
        title, looking, until = f"Pass the device to {name}", [actor], "until then"
        if not is_turn_of(table, device):
            title = f"A bot is playing for {name}" if actor in info.people - info.playing else f"Waiting for {name}"
            looking, until = sorted(info.playing.intersection(device.players)), "until one of you asks for theirs"
        shows = [_reveal(table, player) for player in looking]
        return Prompt(title, paragraph(f"Every hand is hidden {until}.") + buttons(shows + take_backs))
    if viewer is None:
        return None
    if info.seats[viewer].bot:
        resigned = paragraph("You resigned, and may watch.") * info.seats[viewer].resigned
        return Prompt("A bot has your railroad", resigned + buttons(take_backs))
    if actor == viewer and table.bot_to_act:
        return Prompt("Following your standing order", paragraph("You can cancel it in the Menu."))
    return None


def _undo(table: LiveTable, device: Device) -> Markup:
    """The undo button. While a shared device shows no hand, it is for whoever last had the device."""
    clicked = [player for player in device.players if player in table.last_clicks]
    player = max(clicked, key=table.last_clicks.__getitem__, default=None) if device.viewer is None else device.viewer
    if player is None or agreements.check_undo(table, player) or table.info.proposal:
        return EMPTY
    if table.info.playing and player not in table.info.playing:
        return EMPTY
    whose = f" for {table.board.names[player]}" * (device.viewer is None)
    if agreements.undo_is_free(table, player):
        return message_button(f"Undo{whose}", "undo", type="undo", player=player)
    return message_button(f"Ask to undo{whose}", type="undo", player=player)


def _taken_back(table: LiveTable, player: int) -> Markup:
    """Whose moves an undo would take back, and the first of what they did. A pass has no line in the history."""
    board, back_to = table.board, table.last_clicks[player].played
    lines = [line for entry in board.entries_after(back_to) if (line := board.line(entry, None))]
    more = f" And {len(lines) - _LINES_NAMED} more." * (len(lines) > _LINES_NAMED)
    undoes = f" That undoes: {' '.join(lines[:_LINES_NAMED])}{more}" * bool(lines)
    others = [board.names[other] for other, click in table.last_clicks.items() if click.played > back_to]
    theirs = f" {words.listed(others)} would play again from there too." if others else ""
    return html("<small>{}{}</small>", undoes, theirs)


def _proposal(table: LiveTable, device: Device) -> Markup:
    proposal, names, seats = table.info.proposal, table.board.names, table.info.seats
    here = [player for player in device.players if not seats[player].resigned]
    if proposal is None or table.actor is None or not here:
        return EMPTY

    def answer(label: str, player: int, agree: bool) -> Markup:
        label = f"{names[player]}: {label}" if device.shared else label
        return message_button(
            label, "primary" * agree, type="answer", proposal=proposal["id"], agree=agree, player=player
        )

    told = question(proposal, names)
    if proposal["what"] == "undo":
        told += _taken_back(table, proposal["by"])
    answers = [answer("Agree", p, True) + answer("Refuse", p, False) for p in here if seats[p].asked]
    if not answers and (waiting := [name for name, seat in zip(names, seats, strict=True) if seat.asked]):
        silence = f", or for {agreements.GONE_DAYS} days with no answer" * (proposal["what"] != "undo")
        told += f" Waiting for {words.listed(waiting)}{silence}."
    if proposal["by"] in here:
        answers.append(answer("Withdraw", proposal["by"], False))
    elif proposal["what"] == "replace" and proposal["about"] in here:
        told += " Make your move to keep it."
    elif not answers:
        answers = [answer("Refuse", player, False) for player in here if agreements.may_refuse(table, player)][:1]
    return paragraph(told) + buttons(answers)


@lru_cache(maxsize=64)  # Saves 45 µs a move.
def _orders(given: tuple[str, ...], sealed: bool, fine: str) -> Markup:
    orders = (
        message_button(
            f"{label}{fine * (order == 'clearance')}: {'on' if order in given else 'off'}",
            "primary" * (order in given),
            type="order",
            order=order,
            on=order not in given,
        )
        for order, label in STANDING_ORDERS.items()
        if not (sealed and order in BOT_CHOOSES)
    )
    about = "Only you see these while the game runs. Nothing else ever chooses for you."
    return html("<h3>Standing orders</h3><p>{}</p>{}", about, buttons(orders))


def _menu(table: LiveTable, device: Device) -> Markup:
    viewer, info, acts = device.viewer, table.info, _take_backs(table, device)
    if table.actor is None:
        return EMPTY
    if viewer is None or info.seats[viewer].resigned:
        return buttons(acts)
    orders = _orders(info.seats[viewer].orders, info.sealed, fine_for_denying(table.board.game))
    if agreements.check_has_a_say(table, viewer):
        return orders
    if viewer in info.playing:
        acts.append(message_button("Lend it to a bot", type="seat", what="lend"))
    acts += _finish(table, viewer)
    if not check_hand_over(table, viewer, "resign"):
        sure = "Resign, and give your railroad to a bot for good?"
        acts.append(message_button("Resign", sure=sure, type="seat", what="resign"))
    if others := info.playing - {viewer}:
        acts.append(message_button("Ask to abandon the game", type="propose", what="abandon"))
    else:
        acts.append(
            message_button("Abandon the game", sure="Abandon this game for good?", type="propose", what="abandon")
        )
    if others.difference(device.players):
        acts.append(message_button("Ask to give an absent player's seat to a bot", type="propose", what="replace"))
    counts = (
        "Your record counts the games that you play unassisted: with no hint or planner, no bot moving or choosing "
        "for you, and no draw or roll taken back unasked."
    )
    return html('{}<h3>Your railroad</h3>{}<p class="quiet">{}</p>', orders, buttons(acts), counts)


def _rematch(table: LiveTable, device: Device) -> Markup:
    """The buttons of the result's form."""
    info = table.info
    if table.actor is not None or not device.players or info.sealed:
        return EMPTY
    if info.rematch is None:
        again = "Rematch" if len(info.seats) > 1 else "A new deal"
        same = Markup('<button name="deal" value="same">The same deal again</button>')
        if harder := level_up(table):
            level = LEVELS[level_of(harder, len(info.seats))].name
            step_up = html('<button class="primary" name="deal" value="harder">Next level: {}</button>', level)
            return html("{}<button>{}</button>{}", step_up, again, same)
        return html('<button class="primary">{}</button>{}', again, same)
    offer = info.rematch
    hosts = info.players_of(offer.host)
    who = "You have" if set(hosts) & set(device.players) else f"{table.board.names[hosts[0]]} has" if hosts else ""
    deal = "the same deal" if offer.same_deal else "a new deal"
    news = f"{who or 'Someone has'} opened a rematch, with {deal}{' at the next level' * offer.harder}."
    return html('<p class="notice" role="status">{}</p><button class="primary">Join the rematch</button>', news)


def own(table: LiveTable, device: Device) -> tuple[Piece, ...]:
    """All of one screen's panels that the other screens don't share, but for the history."""
    board, instead = table.board, standing_by(table, device)
    choices = Choices(board.view(device.viewer), acting=instead is None)
    hint = message_button("Hint", type="hint") if choices.acting and table.info.hints else EMPTY
    rolls = zip(board.names, table.info.opening_rolls, strict=True)
    return (
        *panels.watching(board, choices.view),
        *panels.playing(board, choices, instead, _ALWAYS),
        Piece("span", "rolls", " ".join([f"{name} rolled {roll}." for name, roll in rolls])),
        Piece("div", "tools", join([_undo(table, device), hint])),
        Piece("div", "proposal", _proposal(table, device), role="alert"),
        Piece("div", "seat-menu", _menu(table, device)),
        Piece("div", "rematch", _rematch(table, device)),
        advice.planner(choices, offered=table.info.planner),
    )
