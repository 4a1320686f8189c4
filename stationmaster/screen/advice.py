"""A hint or a switching plan, step by step, and the form that asks for a plan."""

from stationmaster.bots.advice import cars_in_district
from stationmaster.drawing import trains
from stationmaster.drawing.markup import EMPTY, Markup, html, join
from stationmaster.engine import labels, words
from stationmaster.engine.layout import OFFICE, Layout
from stationmaster.engine.moves import read_move
from stationmaster.engine.play import apply
from stationmaster.engine.reading import Json
from stationmaster.engine.rules import routes
from stationmaster.engine.view import SeatView

from .boards import Names
from .choices import Choices
from .districts import spot
from .elements import buttons, data, moves_button, paragraph
from .pieces import Piece

NONE = Piece("div", "advice", role="status")
_NO_PLANNER = Piece("details", "planner", hidden=True)
_CLOSE = Markup("<button data-dismiss>Close</button>")


def piece(view: SeatView, names: Names, advice: Json | None) -> Piece:
    """The advice with a button that follows it, or word that it is on its way."""
    if advice is None:
        return NONE.holding(paragraph("Thinking…"))
    game, lines = view.copy(), []
    moves = [read_move(written, view.rules) for written, _ in advice["steps"]]
    for place, (move, (_, why)) in enumerate(zip(moves, advice["steps"], strict=True), 1):
        label, route = labels.in_full(game, move, names), data([spot(game.seat, at) for at in move.route])
        switching = bool(move.train) and view.rules.move_types[move.type].option == "switch"
        # Only the last step can draw or roll, and such a step is never played on the view.
        if place < len(moves) or switching:
            apply(game, move)
        train = game.trains.get(move.train) if switching else None
        if move.type != "localOps.choose" or len(moves) == 1:
            shown = trains.strip(train.row, train.id, train.direction) if train else EMPTY
            lines.append(html("""<li tabindex="0" data-route='{}'><b>{}.</b> {} {}</li>""", route, label, why, shown))
    run = [moves_button("Do it", moves, view.rules, "primary")] * bool(lines)
    steps = html("<ol>{}</ol>", join(lines)) if lines else EMPTY
    return NONE.holding(html("<h3>{}</h3>{}{}", advice["title"], steps, buttons([*run, _CLOSE])))


def _option(value: str, label: str) -> Markup:
    return html('<option value="{}">{}</option>', value, label)


def _places(layout: Layout) -> Markup:
    stops = [
        at
        for at, laid in layout.cards.items()
        if laid.shape not in ("building", "limits") and not routes.check_stop(layout, at)
    ]
    stops.sort(key=lambda at: (at not in layout.facilities or at == OFFICE, at))
    names = layout.rules.names
    return join(_option(words.square(at), f"{names[layout.cards[at].card]} at {words.square(at)}") for at in stops)


def planner(choices: Choices, *, offered: bool) -> Piece:
    """The form that asks how to take a car to a square."""
    view = choices.view
    cars = cars_in_district(view) if offered and choices.of("switch.end") else {}
    if not cars:
        return _NO_PLANNER
    options = []
    for (at, train, place), car in cars.items():
        where = f"in {words.train(train)}" if train else f"at {words.square(at)}"
        label = f"{words.capital(words.car(car))}, no. {place + 1} {where}"
        options.append(_option(f"{words.square(at)} {train} {place}", label))
    form = html(
        '<summary>Switching planner</summary><form data-send-form="plan"><label>Take <select name="car">{}</select>'
        '</label><label>to <select name="to">{}</select></label><button>Find the shortest way</button></form>',
        join(options),
        _places(view.district.layout),
    )
    return Piece("details", "planner", form)
