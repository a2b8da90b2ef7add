"""Scenes as a release saved them in mid-run. They are never rewritten; run this module to add a new format's."""

import json
from pathlib import Path

import pytest

import siltworks
from scenes import examples
from scenes.format import reader
from scenes.format.scene_file import VERSION
from sim.actors.saved import SavedActors
from sim.engine.catalogue import FAMILIES
from tests.worlds import unexpected

HERE = Path(__file__).parent
PINS = HERE / "saved.json"
FILES = sorted(path.relative_to(HERE).as_posix() for path in HERE.glob("format-*/*.json"))
RUN_ON = 60

# The example, the tick at which it is saved, and whether its run is free of floating-point physics.
SOURCES = {
    "cave-in": (120, True),
    "alchemy-yard": (120, True),
    "gas-under-a-lid": (30, True),
    "siphon": (130, True),
    "window-plug": (60, True),
    "bridge": (120, False),
    "rafts-and-sinkers": (120, False),
    "playtest": (120, False),
    "through-stone": (240, True),
    "kettle": (240, True),
    "napalm-on-water": (120, True),
    "burn-scar": (120, True),
    "killed-core": (120, True),
    "cantilever": (30, False),
    "crane": (120, False),
    "lift": (130, False),
    "powder-keg": (130, False),
    "artillery-island": (245, False),
    "chimney": (200, True),
    "sand-castle": (400, True),
    "backdraft": (380, False),
    "gauntlet": (110, False),
    "sluice": (400, False),
}


def opened(simulation):
    return {"tick": simulation.tick, "hash": simulation.hash, "volume": simulation.volume}


def later(simulation, exact):
    simulation.step(RUN_ON)
    if exact:
        return simulation.hash
    return [
        round(sum(simulation.volume.values()), 2),
        *(round(simulation.measure(f"centre.{axis}"), 2) for axis in "xy"),
    ]


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("name", FILES)
def test_a_saved_scene_opens_whole_and_runs_on_to_its_pinned_result(name):
    pin, simulation = json.loads(PINS.read_text())[name], siltworks.load(HERE / name)
    assert opened(simulation) == pin["opened"]
    assert json.loads((HERE / name).read_text("utf-8"))["versions"].items() <= start_of(name).versions.items()
    exact = isinstance(pin["later"], str)
    assert later(simulation, exact) == (pin["later"] if exact else pytest.approx(pin["later"], rel=0.01))


@pytest.mark.parametrize("name", [name for name in FILES if '"look"' in (HERE / name).read_text("utf-8")])
def test_a_saved_look_is_kept(name):
    assert siltworks.load(HERE / name).look == json.loads((HERE / name).read_text("utf-8"))["look"]


def start_of(name):
    return reader.read(HERE / name, unexpected).settings


def test_the_saved_scenes_hold_every_family_and_kind_of_actor():
    documents = [json.loads((HERE / name).read_text("utf-8")) for name in FILES]
    assert {family for each in documents for family in each["versions"]} == set(FAMILIES)
    keyframes = [each["resume"].get("keyframe", {}) for each in documents]
    assert {key for each in keyframes for key in each.get("actors", ())} == set(SavedActors.__struct_fields__)


if __name__ == "__main__":
    pins = json.loads(PINS.read_text()) if PINS.exists() else {}
    for example, (tick, exact) in SOURCES.items():
        if (name := f"format-{VERSION}/{example}.json") not in pins:
            (HERE / name).parent.mkdir(exist_ok=True)
            simulation = siltworks.load(examples.paths()[example])
            simulation.seek(tick)
            simulation.save(HERE / name)
            pins = {name: {"opened": opened(simulation), "later": later(simulation, exact)}} | pins  # no line changes
    PINS.write_text(
        "{\n" + ",\n".join(f"  {json.dumps(name)}: {json.dumps(pin)}" for name, pin in pins.items()) + "\n}\n"
    )
