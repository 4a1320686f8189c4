"""How a game stands, or how it ended."""

from collections.abc import Sequence

from .. import words
from ..play import TASKS
from ..state import PHASES, Game


def headline(game: Game, names: Sequence[str]) -> str:
    assert game.result is not None
    winners = game.result.winners
    if not winners:
        return "The game is lost" if game.players == 1 else "Everyone loses"
    if game.settings.mode == "coop":
        return "Everyone wins"
    return f"{words.listed(names[player] for player in winners)} {'wins' if len(winners) == 1 else 'share the win'}"


def why_it_ended(game: Game) -> str:
    assert game.result is not None
    total, floor = sum(game.revenue), game.settings.min_combined_revenue
    if game.result.why == "collisions":
        return f"Collisions reached their cap: {game.collisions_today} today, and {game.collisions_total} in all."
    earned = f"The railroad earned {total} Revenue in {words.counted(game.settings.days, 'Day')}"
    if game.result.why == "floor":
        return f"{earned}, short of the floor of {floor}."
    return f"{earned}, reaching the floor of {floor}." if floor else f"{earned}."


def standing(game: Game, names: Sequence[str]) -> str:
    revenue = "Revenue: " + ", ".join(f"{name} {earned}" for name, earned in zip(names, game.revenue, strict=True))
    if game.result:
        return f"The game is over. {headline(game, names)}. {why_it_ended(game)} {revenue}."
    when = f"Day {game.day} of {game.settings.days}, Stage {game.stage}, {PHASES[game.phase]}"
    return f"{when}: waiting for {names[game.player]} to {TASKS[game.asking]}. {revenue}."
