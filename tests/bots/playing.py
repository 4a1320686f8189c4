"""Letting a bot play on a test's board."""

from stationmaster.bots import decide
from stationmaster.engine.view import seat_view


def choices(table, bot="quick", seed="bot"):
    return decide(bot, seat_view(table.game, table.game.actor), seed)


def act(table, bot="quick"):
    """Make one decision's moves, and give them back."""
    moves = [choice.move for choice in choices(table, bot)]
    for move in moves:
        table.make(move)
    return moves


def take_turn(table, bot="quick"):
    """Play until the Local Operations turn in hand is over."""
    turn = table.game.now, table.game.seat
    while (table.game.now, table.game.seat) == turn and table.game.phase == "localOps":
        act(table, bot)
    return table


def play_stages(table, count, bot="quick"):
    until = table.game.now + count
    while table.game.now < until and not table.game.result:
        act(table, bot)
    return table


def types(table):
    return [move["type"] for move in table.moves]


def after_drawing(table):
    """The rest of a Draw turn, with no new card to muddy the hand."""
    table.choose("draw").game.turn.drawn = "straight"
    return take_turn(table)
