"""The panel that says what the game is asking, with the buttons that answer it."""

from collections.abc import Callable
from typing import NamedTuple

from stationmaster.drawing import trains
from stationmaster.drawing.markup import EMPTY, Markup, html, join
from stationmaster.engine import labels, words
from stationmaster.engine.explain import attempts, cards, forecast, outcome
from stationmaster.engine.moves import Move
from stationmaster.engine.play import TASKS
from stationmaster.engine.rules import arriving, clearance, mainline, switching
from stationmaster.engine.rules.local_operations import CHOICES
from stationmaster.engine.state import Game
from stationmaster.engine.train import Train
from stationmaster.engine.vehicles import VEHICLES
from stationmaster.engine.view import SeatView

from . import shortcuts
from .boards import Board, Names
from .choices import Choices
from .elements import (
    bullets,
    buttons,
    move_button,
    paragraph,
    pick_button,
    reason,
    result_button,
    rule_link,
    unseen,
    with_rule,
)
from .offers import agent_buttons, cargo_buttons
from .pieces import Piece
from .pointing import whereabouts

_NO_DANGER, _NO_ENDING = Piece("div", "danger"), Piece("div", "ending")
# The move types of a Local Operations turn that have a control of their own, apart from those that play a card.
_HAVE_CONTROLS = frozenset(
    {
        "localOps.choose", "draw.deck", "draw.department", "draw.end", "switch.move", "switch.dropCars",
        "switch.sortConsist", "switch.end", "interchange.sort",
    }
)  # fmt: skip
_ENDS = {
    "option": ("End turn", Move("draw.end")),
    "draw": ("End turn", Move("draw.end")),
    "switch": ("End turn", Move("switch.end")),
    "cargo": ("Stop work early", Move("cargo.end")),
}


class Prompt(NamedTuple):
    title: str
    body: Markup


def _strip(train: Train) -> Markup:
    return trains.strip(train.row, train.id, train.direction)


def _button(choices: Choices, move: Move, names: Names, kind: str = "") -> Markup:
    return move_button(labels.label(choices.view, move, names), move, choices.rules, kind)


def _train_pickers(view: SeatView) -> Markup:
    found = view.trains_in(view.seat)
    return buttons(pick_button(f"Switch {words.train(train.id)}", f"train:{train.id}") for train in found)


def _other_moves(choices: Choices, names: Names) -> Markup:
    """A way to sort at the Interchange, and a plain button for each move that nothing else offers."""
    ids = dict.fromkeys(move.train for move in choices.of("interchange.sort"))
    found = [pick_button(f"Sort {words.train(id)} at the Interchange", f"train:{id}") for id in ids]
    for name, moves in choices.by_type.items():
        kind = choices.rules.move_types[name]
        if not (name in _HAVE_CONTROLS or kind.spends or "card" in kind.fields or kind.option == "freightAgent"):
            found += [_button(choices, move, names) for move in moves]
    return buttons(found)


def _draw_button(choices: Choices, names: Names) -> Markup:
    return buttons(_button(choices, move, names, "primary") for move in choices.of("draw.deck"))


def _allows(choices: Choices, option: str, names: Names) -> Markup:
    view = choices.view
    if option == "draw":
        track = ", and lay a piece of your track" if view.district.supply else ""
        return html("<p>Draw a card, play or discard any cards{}.</p>{}", track, _draw_button(choices, names))
    if option == "switch":
        use = attempts.use_of_moves(view)
        return html("<p>{} Moves, {}.</p>{}", switching.moves_for_turn(view), use, _train_pickers(view))
    if view.settings.value("agentRounds"):
        return agent_buttons(choices)
    return buttons([pick_button("Stock or clear a box", "agent")])


def _option(choices: Choices, names: Names) -> Prompt:
    parts = [Markup("<p>Do one of these:</p>")]
    for option, name in words.OPTIONS.items():
        if option not in choices.opened and (refusal := attempts.why_not(choices.view, CHOICES[option])):
            kind, body = "option closed", paragraph(f"{refusal.sentence.partition('. ')[0].rstrip('.')}.")
        else:
            kind, body = "option", _allows(choices, option, names)
        parts.append(html('<div class="{}" data-spot="option:{}"><h3>{}</h3>{}</div>', kind, option, name, body))
    return Prompt("Your turn", join([*parts, _other_moves(choices, names)]))


def _draw(choices: Choices, names: Names) -> Prompt:
    view = choices.view
    steps = [
        (bool(view.turn.drawn), "Draw one card, from the Home Office or a Department."),
        *([(view.turn.laid, "Lay one piece of your track.")] if view.district.supply else []),
        (not view.hand, "Click a card in your hand to play or discard it."),
    ]
    items = join(
        html('<li class="done">{}{}</li>', step, unseen(" Done.")) if done else html("<li>{}</li>", step)
        for done, step in steps
    )
    about = html('<p>In any order, or not at all:</p><ul class="steps">{}</ul>', items)
    return Prompt("Your Draw turn", join([about, _draw_button(choices, names), _other_moves(choices, names)]))


def _switch(choices: Choices, names: Names) -> Prompt:
    view = choices.view
    working = any(not train.card.no_switching for train in view.trains_in(view.seat))
    couples = " It couples every car that it meets. Setting cars out is free." * working
    about = paragraph(f"Click a train, then where it should go.{couples}") if view.turn.moves_left else EMPTY
    title = f"Switching: {words.counted(view.turn.moves_left, 'Move')} left"
    return Prompt(title, join([about, _train_pickers(view), _other_moves(choices, names)]))


def _freight_agent(choices: Choices, names: Names) -> Prompt:
    return Prompt("Direct your Freight Agent", agent_buttons(choices))


def _extra_start(choices: Choices, names: Names) -> Prompt:
    view = choices.view
    assert view.make_up is not None
    starts = buttons((_button(choices, move, names) for move in choices.acts("extraStart")), "stacked")
    about = paragraph(with_rule("Pick a start here or on the Division map.", "new-train"))
    return Prompt(f"Where does {words.train(view.make_up.train)} start?", about + starts)


def _car_button(view: SeatView, move: Move) -> Markup:
    car = VEHICLES[move.car]
    picture, name = trains.strip((car,), labelled=False), words.capital(words.car(car))
    return move_button(
        html("{}<span>{} <small>{}</small></span>", picture, name, view.yard[car]), move, view.rules, "car"
    )


def _cars(choices: Choices, names: Names) -> Prompt:
    view, moves = choices.view, choices.acts("cars")
    assert view.make_up is not None
    train = view.trains[view.make_up.train]
    takes = cards.consist_in(train.card, view.settings)
    parts = [
        html('<div class="consist">{}</div>', _strip(train)),
        paragraph(f"It takes {takes}. Loads can be unloaded for Revenue, and empties loaded."),
        buttons((_car_button(view, move) for move in moves if move.car), "cars"),
        buttons(_button(choices, move, names, "plain") for move in moves if not move.car),
    ]
    return Prompt(f"Add a car to {words.train(train.id)}", join(parts))


def _answers(choices: Choices, yes: str, no: str, *, advised: bool) -> Markup:
    return buttons(
        move_button(yes if move.allow else no, move, choices.rules, "primary" * (move.allow == advised))
        for move in sorted(choices.acts(choices.view.asking), key=lambda move: not move.allow)
    )


def _where(view: SeatView, train: Train, names: Names) -> Markup:
    caption = f"{words.train(train.id)}, {whereabouts(view, train, names)}"
    return html('<figure class="train-line">{}<figcaption>{}</figcaption></figure>', _strip(train), caption)


def fine_for_denying(game: Game) -> str:
    """What always holding a follower costs, as words to go after the standing order's label."""
    fine = game.settings.value("denialFine")
    return f" (costs {fine} each time, unless it would collide at once)" if fine else ""


def _clearance(choices: Choices, names: Names) -> Prompt:
    view = choices.view
    train = mainline.stepping(view)
    ruling, risk = clearance.clearance_for(view, train), forecast.risk_of_allowing(view)
    spends = f" Allowing it uses your {view.rules.names[ruling.device]} for today." if ruling.device else ""
    safe = f"As things stand, it would hit nothing.{spends} If it did run into a train ahead, you would be at fault."
    fine = mainline.denial_fine(view)
    cost = f" (costs {fine})" if fine else " (free)" * bool(view.settings.value("denialFine"))
    parts = [
        *(_where(view, one, names) for one in (train, *ruling.ahead)),
        paragraph(risk + spends, "why-not") if risk else paragraph(safe),
        _answers(choices, "Allow it", f"Deny: hold it this Stage{cost}", advised=not risk),
        paragraph(rule_link("clearance")),
    ]
    return Prompt(f"May {words.train(train.id)} {'go' if ruling.device else 'follow'}?", join(parts))


def _yard_office(choices: Choices, names: Names) -> Prompt:
    view = choices.view
    train = mainline.stepping(view)
    blocked = arriving.obstacle(view, train)
    about = "Its way to the Office is blocked." if blocked else "It can also stop at the Office as usual."
    answers = _answers(choices, "To the Yard Office", "On to the Office", advised=bool(blocked))
    body = _where(view, train, names) + paragraph(with_rule(about, "arriving")) + answers
    return Prompt(f"{words.train(train.id)} is arriving", body)


def _red_flags(choices: Choices, names: Names) -> Prompt:
    train = mainline.stepping(choices.view)
    about = with_rule("It can't reach your Office. Red Flags hold it at the Limits for this Stage.", "arriving")
    answers = _answers(choices, "Play Red Flags", "Let it collide", advised=True)
    body = _where(choices.view, train, names) + paragraph(about, "why-not") + answers
    return Prompt(f"{words.train(train.id)} is about to collide", body)


def _cargo(choices: Choices, names: Names) -> Prompt:
    about = paragraph("Each Porter and Laborer does one act. The turn ends by itself when none is left.")
    return Prompt("Your workers are ready", about + cargo_buttons(choices))


_PROMPTS: dict[str, Callable[[Choices, Names], Prompt]] = {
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


def _prompt(choices: Choices, board: Board, always: Markup) -> Prompt:
    view, names = choices.view, board.names
    if view.result:
        body = paragraph(outcome.why_it_ended(view)) + result_button("See the result")
        return Prompt(outcome.headline(view, names, board.roster.resigned), body)
    if not view.my_turn:
        name = names[view.player]
        return Prompt(f"Waiting for {name}", paragraph(f"{name} is to {TASKS[view.asking]}."))
    title, body = _PROMPTS[view.asking](choices, names)
    # A lesson teaches each move by itself.
    if view.asking == "cargo" and not board.roster.practice:
        body = shortcuts.plain_work(view, always) + body
    elif view.asking == "draw" and not board.roster.practice:
        body += shortcuts.discard_and_end(choices)
    return Prompt(title, body)


def _ending(choices: Choices) -> Piece:
    """The button that ends the turn, or why it can't end."""
    view = choices.view
    if not choices.acting or view.asking not in _ENDS:
        return _NO_ENDING
    label, move = _ENDS[view.asking]
    if not choices.of(move.type) and (refusal := attempts.why_not(view, move)):
        return _NO_ENDING.holding(paragraph(refusal.sentence, "why-not"))
    finished = view.asking == "switch" or (view.asking == "draw" and bool(view.turn.drawn))
    return _NO_ENDING.holding(move_button(label, move, view.rules, "primary" * finished))


def _danger(choices: Choices) -> Piece:
    view = choices.view
    if not choices.acting or view.phase != "localOps":
        return _NO_DANGER
    found = forecast.dangers(view) + (forecast.stranded(view) if view.asking == "switch" else [])
    if not found:
        return _NO_DANGER
    return _NO_DANGER.holding(html("<h3>If the turn ends now</h3>{}", bullets(map(reason, found))))


def actions(choices: Choices, board: Board, standing_by: Prompt | None, always: Markup) -> tuple[Piece, ...]:
    """The panel's pieces. `standing_by` is shown in place of the game's own question.

    `always` is the button for a standing order to do Cargo's plain work.
    """
    view = choices.view
    title, body = standing_by or _prompt(choices, board, always)
    state = "over" if view.result or board.roster.abandoned else "mine" if choices.acting else "theirs"
    marks = {"data_turn": state, "data_asking": view.asking, "data_seat": view.seat, "data_viewer": str(view.viewer)}
    heading = Piece("h2", "prompt", title, **marks, tabindex=-1)
    return heading, Piece("div", "actions", body), _ending(choices), _danger(choices)
