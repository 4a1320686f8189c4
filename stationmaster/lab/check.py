"""`stationmaster check`: replay saves and say how they stand. It loads the engine and nothing else."""

import json
from collections.abc import Sequence

from stationmaster.engine import words
from stationmaster.engine.explain.outcome import standing
from stationmaster.engine.play import legal_moves
from stationmaster.engine.position.write import write_position
from stationmaster.engine.reading import Json, Unreadable
from stationmaster.engine.refusals import RULES, Refusal
from stationmaster.engine.rules.switching import too_many_routes
from stationmaster.engine.saves import MAX_BYTES, Replayed, Save, read_save, replay


def check_files(paths: Sequence[str], as_json: bool) -> int:
    status = 0
    for path in paths:
        try:
            save = _open(path)
            replayed = replay(save)
        except Unreadable as problem:
            status = 1
            print(
                json.dumps({"file": path, "ok": False, "error": str(problem)}) if as_json else _line(path, str(problem))
            )
            continue
        status |= replayed.refusal is not None
        print(json.dumps({"file": path, **report(replayed)}) if as_json else _line(path, _in_words(save, replayed)))
    return status


def _open(path: str) -> Save:
    try:
        with open(path, "rb") as file:
            return read_save(file.read(MAX_BYTES + 1))
    except OSError as error:
        raise Unreadable(f"The file can't be opened: {error.strerror}.") from None


def _reason(refusal: Refusal) -> str:
    return f"{refusal.sentence} (Rules: {RULES[refusal.rule]}.)"


def report(replayed: Replayed) -> Json:
    game, played, refusal = replayed
    found: Json = {"ok": refusal is None, "played": played}
    if refusal:
        found["refused"] = {"move": played + 1, "code": refusal.code, "reason": _reason(refusal)}
    if too_many_routes(game):
        found["legalIsPartial"] = True
    return found | {
        "actor": game.actor,
        "result": game.result and {"why": game.result.why, "winners": list(game.result.winners)},
        "position": write_position(game),
        "legal": [move.to_json(game.rules) for move in legal_moves(game)],
    }


def _in_words(save: Save, replayed: Replayed) -> str:
    game, played, refusal = replayed
    if refusal:
        refused = f"Move {played + 1} of {len(save.moves)} is refused. {_reason(refusal)}"
        return f"{refused} Before it: {standing(game, save.players)}"
    return f"{words.counted(played, 'move')} played. {standing(game, save.players)}"


def _line(path: str, text: str) -> str:
    # A name in a save must not be able to steer the terminal.
    return "".join(letter if letter.isprintable() else ascii(letter)[1:-1] for letter in f"{path}: {text}")
