"""What I can do now."""

from collections.abc import Callable

from stationmaster.drawing import trains
from stationmaster.engine import words
from stationmaster.engine.cards import NAMES
from stationmaster.engine.explain import attempts, cards, forecast, outcome
from stationmaster.engine.moves import Move
from stationmaster.engine.play import TASKS
from stationmaster.engine.rules import arriving, cargo, clearance, freight_agent, mainline, switching
from stationmaster.engine.rules.local_operations import CHOICES
from stationmaster.engine.train import Train
from stationmaster.engine.vehicles import VEHICLES
from stationmaster.engine.view import SeatView

from . import labels
from .boards import Board
from .chart import Names
from .choices import Choices, button, buttons, picker
from .picks import work_buttons
from .pieces import Piece, bullets, reason, rule_link, text
from .pointing import whereabouts
from .sketches import Sketches
from .sources import Sources

Panel = tuple[str, str]

_NO_DANGER = Piece("div", "danger", "", "")


def _shown(train: Train) -> str:
    return trains.strip(train.row, train.id, train.direction)


def _train_pickers(view: SeatView) -> str:
    return buttons(
        picker(f"Switch {words.train(train.id)}", f"train:{train.id}") for train in view.trains_in(view.seat)
    )


def _sort_pickers(choices: Choices) -> str:
    ids = dict.fromkeys(move.train for move in choices.of("interchange.sort"))
    return buttons(picker(f"Sort {words.train(id)} at the Interchange", f"train:{id}") for id in ids)


def _draw_button(choices: Choices) -> str:
    return buttons(button("Draw from the Home Office", move, "primary") for move in choices.of("draw.deck"))


def _option(choices: Choices, names: Names) -> Panel:
    view = choices.view
    track = ", and lay a piece of your track" if view.district.supply else ""
    allows = {
        "draw": f"<p>Draw a card, play or discard any cards{track}.</p>{_draw_button(choices)}",
        "switch": (
            f"<p>{switching.moves_for_turn(view)} Moves, {attempts.use_of_moves(view)}.</p>{_train_pickers(view)}"
        ),
        "freightAgent": buttons([picker("Stock or clear a box", "agent")]),
    }
    options = []
    for option, name in words.OPTIONS.items():
        refusal = attempts.why_not(view, CHOICES[option])
        body = f"<p>{text(refusal.sentence.partition('. ')[0].rstrip('.'))}.</p>" if refusal else allows[option]
        options.append(
            f'<div class="option{" closed" * bool(refusal)}" data-spot="option:{option}"><h3>{name}</h3>{body}</div>'
        )
    return "Your turn", "<p>Do one of these:</p>" + "".join(options) + _sort_pickers(choices)


def _draw(choices: Choices, names: Names) -> Panel:
    view = choices.view
    steps = [
        (bool(view.turn.drawn), "Draw one card, from the Home Office or a Department."),
        *([(view.turn.laid, "Lay one piece of your track.")] if view.district.supply else []),
        (not view.hand, "Click a card in your hand to play or discard it."),
    ]
    items = "".join(
        f'<li class="done">{step}<span class="unseen"> Done.</span></li>' if done else f"<li>{step}</li>"
        for done, step in steps
    )
    return (
        "Your Draw turn",
        (
            "<p>In any order, or not at all:</p>"
            f'<ul class="steps">{items}</ul>{_draw_button(choices)}{_sort_pickers(choices)}'
        ),
    )


def _switch(choices: Choices, names: Names) -> Panel:
    view = choices.view
    working = any(not train.card.no_switching for train in view.trains_in(view.seat))
    about = " It couples every car that it meets. Setting cars out is free." * working
    about = f"<p>Click a train, then where it should go.{about}</p>" if view.turn.moves_left else ""
    title = f"Switching: {words.counted(view.turn.moves_left, 'Move')} left"
    return title, about + _train_pickers(view) + _sort_pickers(choices)


def _freight_agent(choices: Choices, names: Names) -> Panel:
    return "Direct your Freight Agent", work_buttons(choices, choices.of(*freight_agent.RULES))


def _extra_start(choices: Choices, names: Names) -> Panel:
    view = choices.view
    assert view.make_up is not None
    starts = (button(text(labels.extra_start(view, move, names)), move) for move in choices.of("newTrain.startExtra"))
    about = f"<p>Pick a start here or on the Division map. {rule_link('new-train')}</p>"
    return f"Where does {words.train(view.make_up.train)} start?", about + buttons(starts, "stacked")


def _cars(choices: Choices, names: Names) -> Panel:
    view = choices.view
    assert view.make_up is not None
    train = view.trains[view.make_up.train]
    cars = [
        button(
            (
                f"{trains.strip((car,), labelled=False)}<span>{words.capital(words.car(car))} "
                f"<small>{view.yard[car]}</small></span>"
            ),
            move,
            "car",
        )
        for move in choices.of("newTrain.placeCar")
        if (car := VEHICLES[move.car])
    ]
    section = (button("Order a Second Section", move, "plain") for move in choices.of("newTrain.secondSection"))
    about = f"<p>It takes {cards.consist(train.card)}. Loads can be unloaded for Revenue, and empties loaded.</p>"
    return (
        f"Add a car to {words.train(train.id)}",
        f'<div class="consist">{_shown(train)}</div>{about}{buttons(cars, "cars")}{buttons(section)}',
    )


def _answers(move_type: str, yes: str, no: str, *, advised: bool) -> str:
    return buttons(
        button(label, Move(move_type, allow=allow), "primary" * (allow == advised))
        for label, allow in ((yes, True), (no, False))
    )


def _where(view: SeatView, train: Train, names: Names) -> str:
    return (
        f'<figure class="train-line">{_shown(train)}<figcaption>{words.train(train.id)}, '
        f"{text(whereabouts(view, train, names))}</figcaption></figure>"
    )


def _clearance(choices: Choices, names: Names) -> Panel:
    view = choices.view
    train = mainline.stepping(view)
    ruling, risk = clearance.clearance_for(view, train), forecast.risk_of_allowing(view)
    both = "".join(_where(view, one, names) for one in (train, *ruling.ahead))
    spends = f" Allowing it uses your {NAMES[ruling.device]} for today." if ruling.device else ""
    verdict = (
        f'<p class="why-not">{text(risk)}{spends}</p>'
        if risk
        else (
            f"<p>As things stand, it would hit nothing.{spends} If it did run into a train ahead, you would be at "
            "fault.</p>"
        )
    )
    answers = _answers("mainline.clearance", "Allow it", "Deny: hold it this Stage", advised=not risk)
    return (
        f"May {words.train(train.id)} {'go' if ruling.device else 'follow'}?",
        f"{both}{verdict}{answers}<p>{rule_link('clearance')}</p>",
    )


def _yard_office(choices: Choices, names: Names) -> Panel:
    view = choices.view
    train = mainline.stepping(view)
    blocked = arriving.obstacle(view, train)
    about = "Its way to the Office is blocked." if blocked else "It can also stop at the Office as usual."
    answers = _answers("mainline.yardOffice", "To the Yard Office", "On to the Office", advised=bool(blocked))
    return (
        f"{words.train(train.id)} is arriving",
        f"{_where(view, train, names)}<p>{about} {rule_link('arriving')}</p>{answers}",
    )


def _red_flags(choices: Choices, names: Names) -> Panel:
    view = choices.view
    train = mainline.stepping(view)
    about = (
        '<p class="why-not">It can\'t reach your Office. Red Flags hold it at the Limits for this Stage. '
        f"{rule_link('arriving')}</p>"
    )
    answers = _answers("mainline.redFlags", "Play Red Flags", "Let it collide", advised=True)
    return f"{words.train(train.id)} is about to collide", _where(view, train, names) + about + answers


def _cargo(choices: Choices, names: Names) -> Panel:
    about = "<p>Each Porter and Laborer does one act. The turn ends by itself when none is left.</p>"
    return "Your workers are ready", about + work_buttons(choices, choices.of(*cargo.ACTS))


_PANELS: dict[str, Callable[[Choices, Names], Panel]] = {
    "option": _option,
    "draw": _draw,
    "switch": _switch,
    "freightAgent": _freight_agent,
    "extraStart": _extra_start,
    "cars": _cars,
    "clearance": _clearance,
    "yardOffice": _yard_office,
    "redFlags": _red_flags,
    "cargo": _cargo,
}
_ENDS = {
    "option": ("End turn", Move("draw.end")),
    "draw": ("End turn", Move("draw.end")),
    "switch": ("End turn", Move("switch.end")),
    "cargo": ("Stop work early", Move("cargo.end")),
}


def _ending(view: SeatView) -> str:
    if view.asking not in _ENDS:
        return ""
    label, move = _ENDS[view.asking]
    if refusal := attempts.why_not(view, move):
        return f'<p class="why-not">{text(refusal.sentence)}</p>'
    finished = view.asking == "switch" or (view.asking == "draw" and bool(view.turn.drawn))
    return button(label, move, "primary" * finished)


def _danger(view: SeatView) -> Piece:
    warnings = bullets(
        map(reason, forecast.dangers(view) + (forecast.stranded(view) if view.asking == "switch" else []))
    )
    return _NO_DANGER._replace(content=f"<h3>If the turn ends now</h3>{warnings}") if warnings else _NO_DANGER


def danger(choices: Choices, sources: Sources, sketches: Sketches) -> Piece:
    view = choices.view
    if not choices.acting or view.phase != "localOps":
        return _NO_DANGER
    source = view.viewer, "redFlags" in view.hand, view.asking == "switch", sources
    return sketches.of("danger", source, _danger, view)


def actions(choices: Choices, board: Board, standing_by: Panel | None) -> tuple[Piece, ...]:
    """`standing_by` is shown in place of the game's own question."""
    view, names, roster = choices.view, board.names, board.roster
    if standing_by:
        title, body = standing_by
    elif view.result:
        title = outcome.headline(view, names, roster.resigned)
        body = (
            f'<p>{outcome.why_it_ended(view)}</p><div class="buttons">'
            '<button class="primary" data-open="result-dialog">See the result</button></div>'
        )
    elif view.my_turn:
        title, body = _PANELS[view.asking](choices, names)
    else:
        title, body = (
            f"Waiting for {names[view.player]}",
            f"<p>{text(names[view.player])} is to {TASKS[view.asking]}.</p>",
        )
    state = "over" if view.result or roster.abandoned else "mine" if choices.acting else "theirs"
    return (
        Piece(
            "h2",
            "prompt",
            (
                f'data-turn="{state}" data-asking="{view.asking}" data-seat="{view.seat}" data-viewer="{view.viewer}" '
                'tabindex="-1"'
            ),
            text(title),
        ),
        Piece("div", "actions", "", body),
        Piece("div", "ending", "", _ending(view) if choices.acting else ""),
    )
