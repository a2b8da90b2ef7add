"""Each version in its own demo: it matters there, and it never changes. Run this module to pin a new one."""

import json
from functools import cache
from pathlib import Path
from statistics import fmean

import pytest

from scenes import examples
from scenes.format import reader
from sim.catalogue import FAMILIES
from sim.measures import volumes, world_hash
from tests.worlds import measure, unexpected

PINS = Path(__file__).with_name("pins.json")
VERSIONS = {f"{name}={version.id}": (name, version) for name, family in FAMILIES.items() for version in family.versions}
ONLY_COST_DIFFERS = ("scheduler=full", "scheduler=active", "pacing=frame", "pacing=realtime")
LONGEST_RUN = 400


@cache
def outcome(demo, family, version):
    """A hash where only cells move. Floating-point physics can differ between machines, so there it is measures."""
    scene = reader.read(examples.paths()[demo], unexpected).overridden({family: version}, lambda notice: None)
    timeline = scene.open(threads=1)
    timeline.recording, floats = False, family == "magnetics"
    for _ in range(min(max(check.tick for check in scene.checks), LONGEST_RUN)):
        timeline.step()
        floats = floats or timeline.world.bodies.moving or len(timeline.world.solids.cells) > 0
    world = timeline.world
    places = [round(measure(timeline, axis), 2) for axis in ("centre.x", "centre.y")]
    centres = [(body.x, body.y) for body in world.bodies.all()]
    measures = [
        round(sum(volumes(world).values()), 2),
        *places,
        *(round(fmean(axis), 2) for axis in zip(*centres, strict=True)),
    ]
    return world_hash(world), measures if floats else world_hash(world)


@pytest.mark.parametrize("name", [name for name in VERSIONS if name not in ONLY_COST_DIFFERS])
def test_a_version_makes_a_difference_in_its_demo(name):
    family, version = VERSIONS[name]
    others = [other.id for other in FAMILIES[family].versions if other is not version]
    assert outcome(version.demo, family, version.id)[0] not in [
        outcome(version.demo, family, other)[0] for other in others
    ]


@pytest.mark.parametrize("name", VERSIONS)
def test_a_version_still_gives_its_pinned_result(name):
    family, version = VERSIONS[name]
    pinned = json.loads(PINS.read_text())[name]
    assert outcome(version.demo, family, version.id)[1] == (
        pinned if isinstance(pinned, str) else pytest.approx(pinned, rel=0.02)
    )


@pytest.mark.parametrize("name", VERSIONS)
def test_a_version_is_described(name):
    _, version = VERSIONS[name]
    assert all(text.endswith(".") for text in (version.summary, version.why, version.choose_when))
    assert all(each.minimum <= each.default <= each.maximum and each.about for each in version.parameters)


if __name__ == "__main__":
    pins = json.loads(PINS.read_text()) if PINS.exists() else {}
    for name, (family, version) in VERSIONS.items():
        pins[name] = pins.get(name) or outcome(version.demo, family, version.id)[1]
    PINS.write_text(
        "{\n" + ",\n".join(f"  {json.dumps(name)}: {json.dumps(pin)}" for name, pin in pins.items()) + "\n}\n"
    )
