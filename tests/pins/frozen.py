"""The frozen scenes of each version, and their pins. Run this module to pin a new scene, or a new platform.

A scene is `scenes/FOLDER/FAMILY-VERSION.json`, laid over `scenes/common.json`, which spells out every setting. Its pin
is its state every `PERIOD` ticks. Those in `cells` use cells alone, so one pin holds on every platform. Those in
`floats` may use pymunk or the system's maths library, so they have a pin for each platform, and `checks` for the rest.
If a later version passes those checks too, `FAMILY-VERSION+LATER.json` is added, to tell the two apart.
"""

import hashlib
import json
from pathlib import Path

import siltworks
from tests.pins.platforms import platform_key

FOLDER = Path(__file__).with_name("scenes")
PINS = Path(__file__).with_name("states.json")
SCENES = sorted(f"{path.parent.name}/{path.stem}" for path in FOLDER.glob("*/*.json"))
VERSIONS = {f"{family}={each['id']}": each for family, versions in siltworks.versions().items() for each in versions}
MEANT_TO_BE_EQUAL = ({"scheduler=full", "scheduler=active"}, {"pacing=frame", "pacing=realtime"})
PERIOD = 20
EVERYWHERE = "everywhere"


def read(path):
    return json.loads(path.read_text("utf-8"))


def document(scene):
    common, own = read(FOLDER / "common.json"), read(FOLDER / f"{scene}.json")
    return common | own | {key: common[key] | own.get(key, {}) for key in ("versions", "parameters", "materials")}


def digest(scene):
    return hashlib.sha256(json.dumps(document(scene), sort_keys=True).encode()).hexdigest()[:16]


def version_of(scene):
    return scene.split("/")[1].partition("+")[0].replace("-", "=", 1)


def uses_cells_alone(scene):
    return scene.startswith("cells/")


def platform_of(scene):
    """Where this machine's states of the scene can be expected."""
    return EVERYWHERE if uses_cells_alone(scene) else platform_key(magnets="magnetics=" in version_of(scene))


def ticks_of(scene):
    return range(PERIOD, (400 if uses_cells_alone(scene) else 240) + 1, PERIOD)


def siblings(name):
    """The other versions of its family, but for one that is meant to give the same results."""
    family = {other for other in VERSIONS if other.split("=")[0] == name.split("=")[0]}
    return sorted(family - next((pair for pair in MEANT_TO_BE_EQUAL if name in pair), {name}))


def started(keys, name, threads=1):
    """A simulation of a scene under one version, which also stands in wherever the scene returns to its own."""
    family, version = name.split("=")
    versions = keys.get("versions", {})
    own = {"op": "use", "family": family, "version": versions.get(family)}
    edits = [edit | {"version": version} if own.items() <= edit.items() else edit for edit in keys["edits"]]
    keys = keys | {"versions": versions | {family: version}, "edits": edits}
    return siltworks.new(*keys.pop("size"), threads=threads, **keys)


def state(simulation):
    """The hash, and how many cells are active."""
    return f"{simulation.hash} {simulation.measure('active')}"


def moments(scene, name=None):
    """The tick, the state and the failed checks of each moment. It runs only as far as it is asked to."""
    keys = document(scene)
    simulation = started(keys, name or version_of(scene))
    for tick in ticks_of(scene):
        simulation.seek(tick)
        due = [check for check in keys.get("checks", []) if check["tick"] == tick]
        yield tick, state(simulation), [how for check in due if (how := _failure(simulation, check))]


def pinned(pin, scene):
    """The pin with what it lacks. A run that disagrees with any of it is refused, and so never replaces it."""
    run = list(moments(scene))
    found = {"scene": digest(scene), platform_of(scene): {str(tick): now for tick, now, _ in run}}
    problems = [how for _, _, failures in run for how in failures]
    problems += [f"`{key}` differs from its pin" for key in found if key in pin and pin[key] != found[key]]
    if problems:
        raise SystemExit(f"Nothing is pinned, because of {scene}: {'; '.join(problems)}")
    return pin | found


def pin_all(path, scenes):
    pins = read(path) if path.exists() else {}
    pins |= {scene: pinned(pins.get(scene, {}), scene) for scene in scenes}
    path.write_text(json.dumps(pins, indent=2) + "\n", "utf-8")


def _failure(simulation, check):
    value = simulation.measure(check["measure"], *(check.get(key) for key in ("material", "region", "body")))
    return None if value is not None and check["min"] <= value <= check["max"] else f"{check} found {value}"


if __name__ == "__main__":
    pin_all(PINS, SCENES)
