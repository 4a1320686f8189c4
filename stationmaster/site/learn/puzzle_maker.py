"""Making switching puzzles: build a district by the rules, scatter cars, and ask the planner for the shortest way."""

from collections.abc import Iterator
from itertools import count
from random import Random

from stationmaster.bots.planner import MOST_WORK, CarAt, TooTangled, way_to
from stationmaster.engine.layout import OFFICE, Square
from stationmaster.engine.play import after, apply, legal_moves
from stationmaster.engine.position.write import write_position
from stationmaster.engine.reading import Json
from stationmaster.engine.rules.local_operations import CHOICES
from stationmaster.engine.state import Game
from stationmaster.engine.vehicles import CABOOSE, CARS, EMPTY, ENGINE, LOADED, Vehicle

from .puzzles import GRADES, save_of

# Small enough to take in at a glance.
_COLUMNS, _ROWS = range(-3, 4), range(-1, 2)
_TRACK = ("straight", "turnoutLeft", "turnoutRight", "curveLeft", "curveRight", "curveLeft", "curveRight")
_SIDING = [
    {"at": [1, 0], "card": "turnoutRight", "arc": "sw"},
    {"at": [1, -1], "card": "curveRight", "arc": "ne"},
    {"at": [2, -1], "card": "curveLeft", "arc": "nw"},
    {"at": [2, 0], "card": "turnoutLeft", "arc": "se"},
]


def _lay(game: Game, card: str, dice: Random) -> Square | None:
    game.hands[0] = (card,)
    plays = [move for move in legal_moves(game) if move.type == "card.play"]
    plays = [
        move for move in plays if move.at[1] in _ROWS and move.at[0] in (_COLUMNS if move.at[1] else _COLUMNS[1:-1])
    ]
    if not plays:
        return None
    move = dice.choice(plays)
    apply(game, move)
    return move.at


def _built(dice: Random) -> Game:
    start = {"limits": [-1, 3], "cards": _SIDING} if dice.random() < 0.4 else {}
    game = after(save_of({"hands": [[]], "districts": [start]}).start(), CHOICES["draw"])
    for _ in range(dice.randint(5, 9)):
        _lay(game, dice.choice(_TRACK), dice)
    for industry in dice.sample(sorted(game.rules.industries), 2):
        _lay(game, industry, dice)
    return game


def _tidy(game: Game) -> bool:
    """Whether every turnout's leg leads somewhere, so that no track is only there to mislead."""
    layout = game.district.layout
    turnouts = (at for at, laid in layout.cards.items() if laid.shape == "turnout")
    return all(any(y != at[1] for way in ("west", "east") for _, y in layout.onward(at, way)) for at in turnouts)


def _place(game: Game, car: Vehicle) -> CarAt:
    (train,) = game.trains.values()
    if car in train.row:
        return CarAt(OFFICE, train.id, train.row.index(car))
    return next(CarAt(at, "", cars.index(car)) for at, cars in game.district.cars.items() if car in cars)


def _scattered(game: Game, wanted: Vehicle, to: Square, dice: Random) -> Json:
    """The position, with the wanted car the only one of its kind."""
    others = [car for car in CARS if car.freight and car.kind != wanted.kind]
    cars = [wanted, *dice.sample(others, dice.randrange(1, game.rules.card_cars))]
    dice.shuffle(cars)
    row = [ENGINE, *(cars.pop() for _ in range(min(len(cars), dice.randrange(game.rules.train_cars)))), CABOOSE]
    layout = game.district.layout
    squares = sorted(at for at, laid in layout.cards.items() if at[1] and laid.shape != "turnout")
    for car in cars:
        at = dice.choice(squares)
        game.district.stand(at, (*game.district.cars.get(at, ()), car))
    id = dice.choice(("9", "10"))
    train = {"id": id, "row": row if id == "9" else row[::-1], "seat": 0, "at": list(OFFICE)}
    districts = write_position(game)["districts"]
    return {"hands": [[]], "mainline": [{"card": "plains"}] * 2, "districts": districts, "trains": [train]}


def _attempt(dice: Random) -> Json | None:
    built = _built(dice)
    industries = sorted(at for at in built.district.layout.facilities if at != OFFICE)
    if not industries or not _tidy(built):
        return None
    to = dice.choice(industries)
    facility = built.district.layout.facilities[to]
    wanted = (LOADED if facility.red else EMPTY)[dice.choice(facility.kinds)]
    position = _scattered(built, wanted, to, dice)
    game = save_of(position).start()
    try:
        way = way_to(after(game, CHOICES["switch"]), _place(game, wanted), to, MOST_WORK)
    except TooTangled:
        return None
    if not way:
        return None
    solution = [move.to_json(game.rules) for move in (CHOICES["switch"], *way)]
    par = sum(move.type == "switch.move" for move in way)
    return {"position": position, "car": wanted, "at": to, "par": par, "solution": solution}


def make_puzzles(seed: str, each: int) -> Iterator[Json]:
    """This many of every grade, in the order found."""
    needed = dict.fromkeys(GRADES, each)
    for attempt in count():
        if not any(needed.values()):
            return
        puzzle = _attempt(Random(f"{seed}|{attempt}"))
        if puzzle and needed.get(puzzle["par"]):
            needed[puzzle["par"]] -= 1
            yield puzzle
