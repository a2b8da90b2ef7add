"""Levels as a release exported them. They are never rewritten; run this module to add a new format's."""

import json
from pathlib import Path

import pytest

from scenes import examples
from scenes.format import reader
from scenes.runtime.level import level_of
from scenes.runtime.level_file import FORMAT
from tests.games.library import Runtime
from tests.worlds import unexpected

PROMISES = Path(__file__).parents[1] / "promises"
PINS = PROMISES / "levels.json"
SOURCES = {"artillery-island": 245, "sand-castle": 300, "sluice": 60}
RUN_ON = 300


def played(name):
    runtime = Runtime((PROMISES / name).read_bytes())
    opened = runtime.checksum()
    runtime.step(RUN_ON)
    return {
        "opened": f"{opened:x}",
        "later": f"{runtime.checksum():x}",
        "events": [each.type for each in runtime.events()],
    }


@pytest.mark.parametrize("name", [path.relative_to(PROMISES).as_posix() for path in sorted(PROMISES.glob("*/*.silt"))])
def test_it_loads_and_runs_on_as_it_did(name):
    assert played(name) == json.loads(PINS.read_text())[name]


def test_this_format_has_some():
    assert any(PROMISES.glob(f"level-{FORMAT}/*.silt"))


if __name__ == "__main__":
    pins = json.loads(PINS.read_text()) if PINS.exists() else {}
    for example, tick in SOURCES.items():
        if (name := f"level-{FORMAT}/{example}.silt") not in pins:
            timeline = reader.read(Path(examples.__file__).with_name(f"{example}.json"), unexpected).open()
            timeline.seek(tick)
            (PROMISES / name).parent.mkdir(exist_ok=True)
            (PROMISES / name).write_bytes(level_of(timeline.world, timeline.later).data)
            pins[name] = played(name)
    PINS.write_text(json.dumps(pins, indent=1) + "\n")
