"""Edition 1's numbers, for the parts of the site that don't yet read them from a game."""

from ..edition1 import EDITION_1
from ..vehicles import MAX_PLAYERS as MAX_PLAYERS

STAGES = EDITION_1.stages
NIGHT_STAGES = EDITION_1.night_stages
SHIFT_STAGES = EDITION_1.shift_stages
DEPARTMENTS = EDITION_1.departments
HAND_LIMIT = EDITION_1.hand_limit
HAND_LIMIT_WITH_RED_FLAGS = EDITION_1.hand_limit_with_red_flags
SMALL_HAND = EDITION_1.small_hand
LARGE_HAND = EDITION_1.large_hand
MOVES = EDITION_1.moves
NIGHT_MOVES = EDITION_1.night_moves
SHARP_CURVE_COST = EDITION_1.sharp_curve_cost
TRAIN_CARS = EDITION_1.train_cars
CARD_CARS = EDITION_1.card_cars
SPARE_CREW_TRAYS = EDITION_1.spare_crew_trays
DOUBLE_TRACK_TRAINS = EDITION_1.double_track_trains
COLLISION_FINE = EDITION_1.collision_fine
EXPEDITE_FINE = EDITION_1.expedite_fine
CARS_PER_FINE = EDITION_1.cars_per_fine
HOTBOX_STEPS = EDITION_1.hotbox_steps
FLOOR_PER_PLAYER_DAY = EDITION_1.floor_per_player_day
SHORT_LINE_RIVALS_FLOOR_PER_PLAYER_DAY = EDITION_1.short_line_rivals_floor_per_player_day
ROLLING_STOCK = EDITION_1.rolling_stock
CABOOSES = EDITION_1.cabooses
