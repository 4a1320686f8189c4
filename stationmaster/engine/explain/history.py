"""History lines, from events."""

from collections.abc import Sequence

from .. import words
from ..events import Event
from ..ruleset import Ruleset
from .cures import cause_of

_HELD = "{why}"

# An event that belongs to one card is declared with its rule. One with no line only marks time or moves Revenue.
_LINES = {
    "drew": "{player} drew from the Home Office.",
    "took": "{player} took the {card} card from Department {pile}.",
    "discarded": "{player} discarded the {card} card to Department {pile}.",
    "reshuffled": "{count:card} went into a new Home Office.",
    "laid": "{player} laid the {card} at {at}.",
    "modified": "{player} built the {card} at {at}, for the {other_card}.",
    "upgraded": "{player} upgraded the Office to {card:a}.",
    "towersRemoved": "{player}'s Water Column did away with every Watertower in the district.",
    "improved": "{player} put {card} on the {other_card}.",
    "realigned": "{player} realigned the {card} into {other_card}.",
    "flagged": "{player} put {train} under Red Flags.",
    "intruded": "{player} put the {card} at {at} in {owner}'s district.",
    "fined": "{player} played {card} on {owner}, who lost {amount} Revenue.",
    "struck": "{player} played {card} on {train}, in {owner}'s district.",
    "timetabled": "{player} rolled {rolled}, and timetabled {train} for Stage {stage}.",
    "called": "{player} called {train}.",
    "wasted": "{player} played {train}, which was already called for.",
    "moved": "{player} moved {train} to {at}.",
    "coupled": "{player} moved {train} to {at}, coupling {cars}.",
    "setOut": "{player} set out {cars} from {train} at {at}.",
    "sorted": "{player} sorted {train}. From the west: {row}.",
    "stocked": "{player} stocked the {card} with {car:a}.",
    "cleared": "{player} cleared {car:a} from the {card}'s red box.",
    "unjammed": "{player} took {car:a} out of the {box} box of the {card}.",
    "stockedTheRest": "{player}'s Freight Agent went on to stock {loads}.",
    "clearedTheRest": "{player}'s Freight Agent went on to clear {loads}.",
    "startedAtOffice": "{player} started {train} {direction}bound at {owner}'s Office.",
    "startedAtInterchange": "{player} started {train} {direction}bound at the Interchange.",
    "startedAtDivisionPoint": "{player} started {train} {direction}bound at the Division Point.",
    "sectionOrdered": "{player} ordered a Second Section of {train}.",
    "placed": "{player} put {car:a} on {train}.",
    "madeUp": "{train} was made up, {direction}bound. From the west: {row}.",
    "expediteFault": "{train} is expedited and stood away from the Office: {player} lost {amount} Revenue.",
    "held": _HELD,
    "denied": "{player} denied {train} clearance, so it is held for this Stage.",
    "finedForDelay": "{player} lost {amount} Revenue for the delay.",
    "allowed": "{player} cleared {train} to follow.",
    "dispatched": "{player} used the {card} to send {train} against opposing traffic.",
    "departed": "{train} ran {direction} onto the {card}.",
    "advanced": "{train} ran on through the {card}.",
    "arrived": "{train} arrived at {owner}'s Office.",
    "tookToYardOffice": "{player} took {train} to the Yard Office at {at}.",
    "flaggedDown": "{player} stopped {train} with Red Flags.",
    "runEnded": "{train} ended its run at the {direction} Division Point.",
    "rearEnded": "Collision! {train} ran into {other_train} on the {card}. {player} lost {amount} Revenue.",
    "hitAtOffice": "Collision! {train} ran into {other_train} at a full Office. {player} lost {amount} Revenue.",
    "hitTrain": "Collision! {train} ran into {other_train} at {at}. {player} lost {amount} Revenue.",
    "hitCars": "Collision! {train} ran into cars left at {at}. {player} lost {amount} Revenue.",
    "boarded": "{player} boarded passengers onto {train}, for {amount} Revenue.",
    "detrained": "{player} detrained passengers from {train}, for {amount} Revenue.",
    "loadStarted": "{player} began loading {kind:a} at the {card}.",
    "unloadStarted": "{player} began unloading {kind:a} at the {card}.",
    "loadAdvanced": "{player} moved a load on to {box} at the {card}.",
    "loaded": "{player} finished loading {kind:a} at the {card}, for {amount} Revenue.",
    "unloaded": "{player} finished unloading {kind:a} at the {card}, for {amount} Revenue.",
    "hauled": "{train} hauled {loads} away, and {player} earned {amount} Revenue.",
    "waybilled": "{train} changed cars on its way to {owner}'s district. From the west: {row}.",
    "stoppedWork": "{player} stopped work early.",
    "yardReturned": "{count:car} went back from Classification to the Division Yard.",
    "fedoraPassed": "{player} took the Fedora, and is Superintendent.",
    "dayEnded": "Day {day} ended.",
    "rotated": "Every player moved one district east.",
    "gameEnded": "The game ended.",
}
COLLISIONS = frozenset({"rearEnded", "hitAtOffice", "hitTrain", "hitCars"})

REVENUE_SOURCES = {
    "passengers": "Passengers",
    "freight": "Freight",
    "runs": "Finished runs",
    "collisions": "Collisions",
    "expedite": "Expedite faults",
    "fines": "Fines",
}


def lines(rules: Ruleset) -> dict[str, str]:
    """The template for each kind of event."""
    return _LINES | dict(rules.events)


def line(event: Event, names: Sequence[str], rules: Ruleset) -> str:
    """An event's line in the history.

    It is empty for an event that has none. Secret details are left out unless `Event.seen_by` has shown them.
    """
    template = _LINES.get(event.kind) or rules.events.get(event.kind, "")
    if template is _HELD:
        # What would free it depends on a board that has since changed. Why? says that.
        return cause_of(event.details["why"].sentence)
    if event.kind == "drew" and "card" in event.details:
        template = "{player} drew the {card} card from the Home Office."
    if event.kind == "runEnded" and event.details.get("amount"):
        template += f" {'Every player' if len(names) > 1 else '{earner}'} earned {{amount}} Revenue."
        return words.say(template, event.details | {"earner": names[0]})
    return words.say(template, event.details | {"rules": rules}, names)
