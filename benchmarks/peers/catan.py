"""Time Catanatron, and print one number: `play` gives random moves a second, and `copy` microseconds for a copy."""

import random
import sys
import time
import timeit
from importlib import import_module

# It is installed for the benchmarks alone, where mypy doesn't look.
catanatron = import_module("catanatron")
games = [
    catanatron.Game([catanatron.RandomPlayer(colour) for colour in catanatron.Color], seed=random.getrandbits(32))
    for _ in range(31)
]
warm_up = games.pop()
warm_up.play()
if sys.argv[1] == "play":
    began = time.process_time()
    for game in games:
        game.play()
    print(sum(len(game.state.actions) for game in games) / (time.process_time() - began))
else:
    for _ in range(500):
        games[0].play_tick()
    print(min(timeit.repeat(games[0].copy, number=1000, repeat=5)) * 1000)
