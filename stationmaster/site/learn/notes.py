"""First-time notes: each rule in a line, for the moment when it first matters to a player."""

from collections.abc import Callable, Collection, Sequence
from typing import NamedTuple

from stationmaster.engine.cards.facilities import SIGN_BOXES
from stationmaster.engine.events import Event
from stationmaster.engine.explain.history import COLLISIONS
from stationmaster.engine.layout import OFFICE
from stationmaster.engine.rules.hand import hand_limit
from stationmaster.engine.rules.mainline import denial_fine, hauled
from stationmaster.engine.settings import Settings
from stationmaster.engine.vehicles import CABOOSE
from stationmaster.engine.view import SeatView

# Whether a rule matters, to the player with this view, after these latest events.
Matters = Callable[[SeatView, Sequence[Event]], bool]


class Note(NamedTuple):
    key: str
    rule: str
    matters: Matters
    text: str
    # The setting that must be on for it to be true.
    house_rule: str = ""


def _asked(*questions: str, given: Callable[[SeatView], object] = lambda view: True) -> Matters:
    return lambda view, events: view.my_turn and view.asking in questions and bool(given(view))


def _holding(*groups: str) -> Matters:
    return _asked(
        "option", "draw", given=lambda view: any(view.rules.cards[card].group in groups for card in view.my_hand)
    )


def _seen(*kinds: str) -> Matters:
    return lambda view, events: any(event.kind in kinds for event in events)


def _did(*kinds: str) -> Matters:
    return lambda view, events: any(e.kind in kinds and e.details["player"] == view.viewer for e in events)


def _laid(group: str) -> Matters:
    return lambda view, events: any(
        e.kind == "laid" and e.details["player"] == view.viewer and view.rules.cards[e.details["card"]].group == group
        for e in events
    )


def _can_switch_at_office(view: SeatView) -> bool:
    return any(not train.card.no_switching for train in view.trains_at(view.seat, OFFICE))


def _has_a_finished_load(view: SeatView) -> bool:
    return any(hauled(cars, view.seat) for cars in view.district.cars.values())


# Where several matter at once, the earliest is shown.
NOTES = (
    Note(
        "collision", "collisions", _seen(*COLLISIONS),
        "A collision costs the player at fault {rules.collision_fine} Revenue, and ends the trains' runs.",
    ),
    Note(
        "clearance", "clearance", _asked("clearance"),
        "A train follows another only if the Superintendent allows it, and a rear-end collision is then your fault.",
    ),
    Note(
        "denial-fine", "clearance", _asked("clearance", given=denial_fine),
        "In this game, denying a train that has room to go costs you {settings[denialFine]} Revenue.",
        house_rule="denialFine",
    ),
    Note(
        "turn", "time", _asked("option"),
        "Each turn is one of Draw, Switch or Freight Agent, and your first click decides which.",
    ),
    Note(
        "extra", "new-train", _asked("extraStart"),
        "An Extra runs only once, and you choose where it starts and all of its cars.",
    ),
    Note(
        "cars", "new-train", _asked("cars"),
        "Choose cars that you can work: a loaded coach to detrain, a load that your industry receives, "
        "or an empty that it ships in.",
    ),
    Note(
        "cargo", "passengers", _asked("cargo"),
        "Each Porter and Laborer does one act a Stage. Their work earns Revenue, and it doesn't use your turn.",
    ),
    Note(
        "arrival", "switching", _asked("option", given=_can_switch_at_office),
        "A train at your Office leaves by itself in this Stage. To set out or pick up its cars, Switch now.",
    ),
    Note(
        "haul", "freight", _asked("option", "switch", given=_has_a_finished_load),
        "A car loaded in your district is waiting. It pays {settings[freightPerHaul]} Revenue when a train hauls it "
        "away, so couple it to one.",
        house_rule="freightPerHaul",
    ),
    Note(
        "caboose", "switching",
        _asked("switch", given=lambda view: any(CABOOSE in train.row for train in view.trains_in(view.seat))),
        "In this game a caboose stays on the end of its train. Cars are coupled and set out just inside it.",
        house_rule="cabooseStaysOn",
    ),
    Note(
        "rounds", "freight-agent", _did("detrained", "unloaded", "boarded", "loadStarted"),
        "In this game one Freight Agent turn fills every green box and clears every red one, so let the work pile up.",
        house_rule="agentRounds",
    ),
    Note(
        "waybills", "new-train", _seen("madeUp", "waybilled"),
        "Waybills choose a Timetabled train's cars by lot, to suit the industries that it can back into.",
        house_rule="waybills",
    ),
    Note(
        "red-box", "freight-agent", _did("detrained", "unloaded"),
        "Arrivals stay in the red box. When it is full, nothing more comes in until the Freight Agent clears it.",
    ),
    Note(
        "green-box", "freight-agent", _did("boarded"),
        "Passengers board from the green box, so have the Freight Agent stock it again before the next train.",
    ),
    Note(
        "sign", "freight", _did("loadStarted", "unloadStarted"),
        f"A load pays after {len(SIGN_BOXES) + 1} acts. While one is on the sign, no train may enter the industry.",
    ),
    Note(
        "spotted", "freight", _did("setOut"),
        "Laborers start on a car only when it stands on their industry, and the train has moved away.",
    ),
    Note(
        "expedited", "trains",
        _asked("switch", given=lambda view: any(train.expedited for train in view.trains_in(view.seat))),
        "An expedited train costs you {rules.expedite_fine} Revenue in each Stage that it is away from the Office.",
    ),
    Note(
        "back-to-office", "mainline",
        _asked("switch", given=lambda view: any(train.at != OFFICE for train in view.trains_in(view.seat))),
        "A train leaves only from the Office, with its engine at one end and any caboose at the other.",
    ),
    Note(
        "timetable", "trains", _did("timetabled"),
        "That train now starts every Day, in the Stage that you rolled. Even numbers run east, and odd ones west.",
    ),
    Note(
        "hands", "track", _laid("track"),
        "A leg joins only a leg of the same hand. A turnout, a curve of its hand and an industry make a spur.",
    ),
    Note(
        "industry", "freight", _laid("industry"),
        "An industry earns when a train sets the right car out on it: a load that it receives, or an empty to fill.",
    ),
    Note(
        "train-card", "trains", _holding("train"),
        "You hold a train card. All Revenue comes by train, so play it early.",
    ),
    Note(
        "hand-limit", "cards",
        _asked("draw", given=lambda view: len(view.my_hand) > hand_limit(view.my_hand, view.rules)),
        "You may keep {rules.hand_limit} cards, or {rules.hand_limit_with_red_flags} with Red Flags. "
        "Play the rest, or discard them onto a Department, before the turn can end.",
    ),
    Note(
        "whistle-post", "offices", _asked("option", given=lambda view: not view.district.layout.office.porters),
        "A Whistle Post has no Porter and room for only one train. Upgrade it as soon as you find a Depot card.",
    ),
    Note(
        "modifier", "industries", _holding("modifier"),
        "A Modifier goes next to the Office or industry that it serves, and adds slots or workers there.",
    ),
    Note(
        "opponents", "opponents", _holding("space", "action"),
        "Space-use and Action cards are played on another player's district.",
    ),
    Note(
        "held", "mainline", _seen("held"),
        "A train is being held. The Why? tab says what holds it, and what would free it.",
    ),
    Note(
        "fedora", "ending", _did("fedoraPassed"),
        "With the Fedora you are Superintendent: you go first, and you rule on clearances.",
    ),
    Note(
        "yards", "yards", _seen("runEnded"),
        "Used cars wait in the Classification Yard, so a kind can run short. The Yards tab shows what is left.",
    ),
)  # fmt: skip


def unseen(settings: Settings, seen: Collection[str]) -> list[Note]:
    """The notes that are true of a game with these settings, and have not been shown."""
    return [note for note in NOTES if note.key not in seen and (not note.house_rule or settings.value(note.house_rule))]


def next_note(view: SeatView, events: Sequence[Event], seen: Collection[str]) -> Note | None:
    """The first unseen note that matters now, with this game's numbers in its text."""
    if view.result:
        return None
    for note in unseen(view.settings, seen):
        if note.matters(view, events):
            return note._replace(text=note.text.format(rules=view.rules, settings=view.settings.to_json()))
    return None
