"""The fuzz targets on seeded bytes, which needs no atheris."""

import json
import random

import pytest

from tests.fuzz import targets


def test_the_sample_is_sound_before_it_is_damaged():
    assert targets.save_bytes(json.dumps(targets.SAMPLE))


@pytest.mark.parametrize(("name", "runs", "size"), [("save", 400, 60), ("position", 400, 60), ("moves", 60, 600)])
def test_damaged_json_never_crashes(name, runs, size):
    rng = random.Random(name)
    for _ in range(runs):
        targets.TARGETS[name](rng.randbytes(size))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_damaged_bytes_never_crash(encoding):
    rng, sound = random.Random(encoding), json.dumps(targets.SAMPLE).encode(encoding)
    for _ in range(500):
        start = rng.randrange(len(sound))
        targets.save_bytes(sound[:start] + rng.randbytes(rng.randrange(3)) + sound[start + rng.choice((0, 1, 9999)) :])
