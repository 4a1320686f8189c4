"""A hint or a switching plan, step by step, and the form that asks for a plan."""

from functools import lru_cache

from stationmaster.bots.advice import cars_in_district
from stationmaster.drawing import trains
from stationmaster.engine import words
from stationmaster.engine.cards import NAMES
from stationmaster.engine.layout import OFFICE, Layout
from stationmaster.engine.moves import read_move
from stationmaster.engine.play import apply
from stationmaster.engine.reading import Json
from stationmaster.engine.rules import routes
from stationmaster.engine.view import SeatView

from . import labels
from .chart import Names
from .choices import Choices, buttons, sender
from .districts import spot
from .pieces import Piece, data, text

NONE = Piece("div", "advice", 'role="status"', "")
_NO_PLANNER = Piece("details", "planner", "hidden", "")


def piece(view: SeatView, names: Names, advice: Json | None) -> Piece:
    if advice is None:
        return NONE._replace(content="<p>Thinking…</p>")
    game, lines = view.copy(), []
    for place, (written, why) in enumerate(advice["steps"], 1):
        move = read_move(written)
        label, route = labels.any_move(game, move, names), [spot(game.seat, at) for at in move.route]
        # Only the last step can draw or roll, and that one is never played on the view.
        if place < len(advice["steps"]) or move.type in ("switch.move", "switch.dropCars"):
            apply(game, move)
        train = game.trains.get(move.train) if move.type.startswith("switch.") else None
        if move.type != "localOps.choose" or len(advice["steps"]) == 1:
            shown = trains.strip(train.row, train.id, train.direction) if train else ""
            lines.append(
                f"""<li tabindex="0" data-route='{data(route)}'><b>{text(label)}.</b> {text(why)} {shown}</li>"""
            )
    run = [sender("Do it", "primary", type="moves", moves=[move for move, _ in advice["steps"]])] * bool(lines)
    steps = f"<ol>{''.join(lines)}</ol>" if lines else ""
    return NONE._replace(
        content=f"<h3>{text(advice['title'])}</h3>{steps}{buttons([*run, '<button data-dismiss>Close</button>'])}"
    )


@lru_cache(maxsize=256)
def _places(layout: Layout) -> str:
    stops = [
        at
        for at, laid in layout.cards.items()
        if laid.shape not in ("building", "limits") and not routes.check_stop(layout, at)
    ]
    stops.sort(key=lambda at: (at not in layout.facilities or at == OFFICE, at))
    return "".join(
        f'<option value="{words.square(at)}">{text(NAMES[layout.cards[at].card])} at {words.square(at)}</option>'
        for at in stops
    )


def planner(choices: Choices, *, offered: bool) -> Piece:
    view = choices.view
    cars = cars_in_district(view) if offered and choices.of("switch.end") else {}
    if not cars:
        return _NO_PLANNER
    car_options = "".join(
        f'<option value="{words.square(at)} {train} {place}">{words.capital(words.car(car))}, '
        f"{f'no. {place + 1} in {words.train(train)}' if train else f'no. {place + 1} at {words.square(at)}'}</option>"
        for (at, train, place), car in cars.items()
    )
    form = (
        f'<label>Take <select name="car">{car_options}</select></label><label>to '
        f'<select name="to">{_places(view.district.layout)}</select></label>'
        "<button>Find the shortest way</button>"
    )
    return Piece(
        "details", "planner", "", f'<summary>Switching planner</summary><form data-send-form="plan">{form}</form>'
    )
