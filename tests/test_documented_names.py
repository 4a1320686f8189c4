"""Every function and `python -m` command that the manual shows is there."""

import pkgutil
import re
from importlib.util import find_spec
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
MANUAL = "".join(path.read_text("utf-8") for path in (ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))))
# As the first release's manual showed them. Programs that followed it must keep working.
RELEASED = {
    "bots.decide",
    "bots.planner.shortest_way",
    "lab.odds.known_odds",
    "lab.odds.measure_odds",
    "lab.playing.play_out",
}


@pytest.mark.parametrize("name", sorted({*RELEASED, *re.findall(r"`((?:bots|lab)\.[\w.]+)\(", MANUAL)}))
def test_a_function_can_be_imported(name):
    assert callable(pkgutil.resolve_name(f"stationmaster.{name}"))


@pytest.mark.parametrize("module", sorted({"stationmaster.lab.odds", *re.findall(r"python -m ([\w.]+)", MANUAL)}))
def test_a_module_can_be_run(module):
    assert '__name__ == "__main__"' in Path(find_spec(module).origin).read_text("utf-8")
