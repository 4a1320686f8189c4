"""Coverage-guided fuzzing, with atheris installed: `python -m tests.fuzz.run TARGET -max_total_time=180`.

TARGET is save_bytes, save, position or moves. Other arguments go to libFuzzer, which writes any crash to a file.
"""

import json
import sys
import tempfile
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["stationmaster"]):
    from tests.fuzz import targets


def main(name, *options):
    def fuzz(data):
        targets.TARGETS[name](data)

    with tempfile.TemporaryDirectory() as corpus:
        if name == "save_bytes":
            for encoding in ("utf-8", "utf-16"):
                Path(corpus, encoding).write_text(json.dumps(targets.SAMPLE), encoding=encoding)
        else:
            options = ("-max_len=400", "-len_control=0", *options)
        atheris.Setup([sys.argv[0], corpus, *options], fuzz)
        atheris.Fuzz()


if __name__ == "__main__":
    main(*sys.argv[1:])
