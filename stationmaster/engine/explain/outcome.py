"""How a game stands, or how it ended."""

from collections.abc import Collection, Iterable, Sequence

from .. import words
from ..events import Event
from ..play import TASKS
from ..state import PHASES, Game
from .history import REVENUE_SOURCES

SOURCES = {"start": "At the start", **REVENUE_SOURCES}


def revenue_by_source(game: Game, events: Iterable[Event]) -> list[dict[str, int]]:
    """For each player, an amount under every key of `SOURCES`, from all of the game's events so far."""
    found = [dict.fromkeys(SOURCES, 0) | {"start": revenue} for revenue in game.revenue]
    for event in events:
        if event.kind == "revenue":
            earned, amount = found[event.details["player"]], event.details["amount"]
            earned[event.details["source"]] += amount
            earned["start"] -= amount
    return found


def winners(game: Game, resigned: Collection[int] = ()) -> tuple[int, ...]:
    """Who is credited with the win. A player who resigned never is, and nobody wins in their place."""
    return tuple(player for player in game.result.winners if player not in resigned) if game.result else ()


def headline(game: Game, names: Sequence[str], resigned: Collection[int] = ()) -> str:
    assert game.result is not None
    if not game.result.winners:
        return "The game is lost" if game.players == 1 else "Everyone loses"
    credited = winners(game, resigned)
    if not credited:
        who = words.listed(names[player] for player in game.result.winners)
        return f"{who} {'had the most Revenue, but ' if game.settings.mode == 'competitive' else ''}resigned"
    if game.settings.mode != "coop":
        verb = "wins" if len(credited) == 1 else "share the win"
    elif credited == game.result.winners:
        return "Everyone wins"
    else:
        verb = "wins" if len(credited) == 1 else "win"
    return f"{words.listed(names[player] for player in credited)} {verb}"


def why_it_ended(game: Game) -> str:
    assert game.result is not None
    total, floor = sum(game.revenue), game.settings.min_combined_revenue
    if game.result.why == "collisions":
        return f"Collisions reached their cap: {game.collisions_today} today, and {game.collisions_total} in all."
    earned = f"The railroad earned {total} Revenue in {words.counted(game.settings.days, 'Day')}"
    if game.result.why == "floor":
        return f"{earned}, short of the floor of {floor}."
    return f"{earned}, reaching the floor of {floor}." if floor else f"{earned}."


def standing(game: Game, names: Sequence[str], resigned: Collection[int] = ()) -> str:
    revenue = "Revenue: " + ", ".join(f"{name} {earned}" for name, earned in zip(names, game.revenue, strict=True))
    if game.result:
        return f"The game is over. {headline(game, names, resigned)}. {why_it_ended(game)} {revenue}."
    when = f"Day {game.day} of {game.settings.days}, Stage {game.stage}, {PHASES[game.phase]}"
    return f"{when}: waiting for {names[game.player]} to {TASKS[game.asking]}. {revenue}."
