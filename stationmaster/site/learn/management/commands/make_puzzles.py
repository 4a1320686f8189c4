"""`manage.py make_puzzles`, which writes a file like `puzzles.json`."""

import json
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError
from tqdm import tqdm

from ...puzzle_maker import make_puzzles
from ...puzzles import GRADES


class Command(BaseCommand):
    help = "Generate graded switching puzzles, each with a shortest solution, in the form of puzzles.json."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, help="where to write them")
        parser.add_argument("--seed", default="puzzles")
        parser.add_argument("--each", type=int, default=8, help="how many of each grade (default: 8)")

    def handle(self, *arguments: Any, **options: Any) -> None:
        file, each = options["file"], options["each"]
        if each < 1:
            raise CommandError("--each must be at least 1.")
        found = tqdm(make_puzzles(options["seed"], each), total=each * len(GRADES), disable=None)
        puzzles = sorted(found, key=lambda puzzle: (puzzle["par"], len(puzzle["solution"])))
        lines = ",\n".join(json.dumps(puzzle, separators=(",", ":")) for puzzle in puzzles)
        try:
            file.write_text(f"[\n{lines}\n]\n", encoding="utf-8")
        except OSError as error:
            raise CommandError(f"{file} can't be written: {error.strerror}.") from None
        self.stdout.write(f"Wrote {len(puzzles)} puzzles to {file}.")
