import pytest

from stationmaster.engine import labels
from stationmaster.engine.play import legal_moves
from tests.support.boards import NAMES
from tests.support.busy_board import busy_board


@pytest.mark.parametrize(
    ("option", "button", "before"),
    [
        ("switch", "Move Train 10 to 2,-1", ""),
        ("switch", "Make a Flying Switch from Train 10 to 2,-1", ""),
        ("switch", "End the turn", ""),
        ("switch", "Protect Extra 21", "Play Red Flags. "),
        ("draw", "Call it now", "Play Extra 17. "),
        ("draw", "Lay the Right-Hand Turnout at 3,0, west to south", ""),
        ("freightAgent", "Stock passengers", "Station: "),
        ("freightAgent", "Throw out a load from the green box", "Freight House: "),
    ],
)
def test_a_move_has_words_for_its_button_and_for_standing_alone(option, button, before):
    game = busy_board().choose(option).game
    worded = {labels.label(game, move, NAMES): labels.in_full(game, move, NAMES) for move in legal_moves(game)}
    assert worded[button] == before + button
