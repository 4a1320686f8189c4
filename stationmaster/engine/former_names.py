"""Edition 1's tables under their old names, for the parts of the site that don't yet read them from a game."""

from . import cards, layout, moves, play, saves, settings, vehicles
from .cards import facilities, trains
from .edition1 import EDITION_1
from .rules import freight_agent

cards.CARDS, cards.NAMES, cards.PVP_CARDS = EDITION_1.cards, EDITION_1.names, EDITION_1.pvp_cards
facilities.TIERS = EDITION_1.tiers
trains.TRAINS_BY_NUMBER, trains.TRAINS_BY_ID = EDITION_1.trains_by_number, EDITION_1.trains_by_id
layout.PRINTED = EDITION_1.facilities
vehicles.STOCK = EDITION_1.stock
saves.RULES_EDITION = EDITION_1.edition
settings.SETTINGS = {key: row._replace(meaning=EDITION_1.meaning(key)) for key, row in EDITION_1.settings.items()}
settings.most_copies = EDITION_1.most_copies
moves.MOVE_KEYS = {name: kind.fields for name, kind in EDITION_1.move_types.items()}
moves.PLAY_KEYS = {card: EDITION_1.play_fields(card) for card in EDITION_1.cards}
play.RULES = EDITION_1.move_types
play.ANSWERS = {question: tuple(kinds) for question, kinds in EDITION_1.answers.items()}
play.OPTION_OF = {name: kind.option for name, kind in EDITION_1.move_types.items() if kind.option}
freight_agent.RULES = freight_agent.MOVE_TYPES
