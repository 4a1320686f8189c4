"""Edition 1 of the rules. It is released, so nothing here may change but by adding a house rule."""

from .cards.facilities import INDUSTRIES, MODIFIERS, OFFICES
from .cards.mainline import MAINLINE, MAINLINE_MODIFIERS
from .cards.specials import ACTIONS, ENHANCEMENTS, MANEUVERS, SPACE_USE
from .cards.track import TRACK
from .cards.trains import TRAINS
from .rules import (
    cargo,
    enhancements,
    facilities,
    flying_switch,
    freight_agent,
    hand,
    improvements,
    local_operations,
    mainline,
    make_up,
    opponents,
    playing,
    sorting,
    switching,
    timetable,
    track,
)
from .ruleset import Ruleset, register
from .settings import Setting

_SETTINGS = {
    "mode": Setting(
        "mode", "Mode", "Whether you win alone, together, or by the most Revenue.",
        {"solitaire": "Solitaire", "coop": "Co-op", "competitive": "Competitive"}),
    "days": Setting("days", "Days", "The length of the game. A Day has {rules.stages} Stages.", span=(1, 30)),
    "startingHand": Setting(
        "starting_hand", "Starting hand", "The cards that each player is dealt.",
        {"threeRandom": "Three at random", "sixRandom": "Six at random",
         "threeTrackThreeOther": "Three track and three others"}),
    "extraStart": Setting(
        "extra_start", "Extras may start at", "A Division Point or an Interchange always serves.",
        {"divisionPointsOnly": "No Office", "ownOffice": "Their player's Office", "anyOffice": "Any Office"}),
    "discardTimetabled": Setting(
        "discard_timetabled", "Timetabled trains may be discarded", "If not, each one drawn must be kept or played."),
    "passengerPerCoach": Setting(
        "passenger_per_coach", "Revenue for a coach", "Earned each time passengers board or detrain.", span=(0, 5)),
    "freightPerLoad": Setting(
        "freight_per_load", "Revenue for a load", "Earned for each finished load or unload.", span=(0, 5)),
    "trainPerTransit": Setting(
        "train_per_transit", "Revenue for a run", "Earned by every player when a train ends its run.", span=(0, 5)),
    "minCombinedRevenue": Setting(
        "min_combined_revenue", "Revenue floor",
        "If the whole table ends below this, everyone loses. 0 turns it off.", span=(0, None)),
    "maxCollisionsPerDay": Setting(
        "max_collisions_per_day", "Collision cap for a Day",
        "Reaching it loses a game of two or more players. 0 turns it off.", span=(0, None)),
    "maxCollisionsTotal": Setting(
        "max_collisions_total", "Collision cap for the game",
        "Reaching it loses a game of two or more players. 0 turns it off.", span=(0, None)),
    "pvpCardsAllowed": Setting(
        "pvp_cards_allowed", "Cards played on opponents", "Deals them and their defences, in a competitive game."),
    "reducedVisibility": Setting(
        "reduced_visibility", "Reduced visibility",
        "{rules.night_moves} Moves, not {rules.moves}, in the night Stages."),
    "employeeRotation": Setting(
        "employee_rotation", "Employee rotation", "After each Day, every player moves one district east."),
    "emergencyToolbox": Setting(
        "emergency_toolbox", "Emergency toolbox", "Every player starts with an additional Red Flags card."),
    "startingOffice": Setting(
        "starting_office", "Starting Office", "A Depot can work passengers from the first Stage.",
        {"whistlePost": "Whistle Post", "depot": "Depot"}),
    "trackSupply": Setting(
        "track_supply", "Track comes from", "From a private supply, one piece may be laid in each Draw turn.",
        {"deck": "The deck", "private": "A private supply"}),
    "yardReturn": Setting(
        "yard_return", "Used cars return", "When the Classification Yard goes back to the Division Yard.",
        {"whenBare": "When the yard is bare", "daily": "Also after each Day"}),
    "dealtOpening": Setting(
        "", "Dealt opening",
        "Each district starts with three industries and a train, under a set timetable and a thinned deck."),
    "waybills": Setting(
        "", "Waybills",
        "Timetabled trains are made up by lot, with room to pick a car up, and between Offices every train changes its "
        "freight for cars that the next district can use."),
    "cabooseStaysOn": Setting(
        "", "The caboose stays on",
        "A caboose at the end of a train stays there: cars are coupled and set out just inside it."),
    "agentRounds": Setting(
        "", "Freight Agent's rounds",
        "After any act, the Freight Agent fills every green box and clears every red one."),
    "freightPerHaul": Setting(
        "", "Revenue for a haul", "Earned for each freight car loaded in your district, as a train takes it out.",
        span=(0, 5), default=0),
    "denialFine": Setting(
        "", "Fine for a delay",
        "Lost by the Superintendent for denying a train that had room to go.", span=(0, 5), default=0),
}  # fmt: skip


_MOVING = (
    local_operations, hand, playing, track, switching, improvements, sorting, flying_switch, freight_agent, make_up,
    mainline, cargo,
)  # fmt: skip
_PLAYING = (track, facilities, timetable, enhancements, improvements, opponents)

EDITION_1 = Ruleset(
    edition=1,
    module=__name__,
    stages=12,
    night_stages=(1, 2, 3, 11, 12),
    shift_stages=(3, 6, 9, 12),
    departments=3,
    hand_limit=3,
    hand_limit_with_red_flags=4,
    small_hand=3,
    large_hand=6,
    moves=6,
    night_moves=5,
    sharp_curve_cost=2,
    train_cars=4,
    card_cars=4,
    spare_crew_trays=3,
    double_track_trains=2,
    collision_fine=5,
    expedite_fine=1,
    cars_per_fine=2,
    hotbox_steps=3,
    floor_per_player_day=3,
    short_line_rivals_floor_per_player_day=2,
    rolling_stock={"coach": 8, "boxcar": 10, "hopper": 8, "reefer": 5, "tank": 6},
    cabooses=6,
    track=TRACK,
    offices=OFFICES,
    industries=INDUSTRIES,
    modifiers=MODIFIERS,
    trains=TRAINS,
    enhancements=ENHANCEMENTS,
    mainline=MAINLINE,
    mainline_modifiers=MAINLINE_MODIFIERS,
    maneuvers=MANEUVERS,
    space_use=SPACE_USE,
    actions=ACTIONS,
    settings=_SETTINGS,
    move_types={name: kind for mechanic in _MOVING for name, kind in mechanic.MOVE_TYPES.items()},
    group_rules={group: rule for mechanic in _PLAYING for group, rule in mechanic.GROUP_RULES.items()},
    own_rules=improvements.OWN_RULES | opponents.OWN_RULES,
)
register(EDITION_1)
