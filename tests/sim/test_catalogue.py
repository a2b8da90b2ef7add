"""Each version in its demo, where it has to matter. The pins that tell versions apart are in `tests/pins`."""

from copy import copy
from functools import lru_cache
from itertools import tee
from pathlib import Path
from statistics import fmean

import pytest

from scenes import examples
from tests.pins.frozen import FOLDER, MEANT_TO_BE_EQUAL, VERSIONS, read, siblings, started

LONGEST_RUN = 400
DISTINCT = [name for name in VERSIONS if not any(name in pair for pair in MEANT_TO_BE_EQUAL)]
# The first release's results in copies of its demos, which are never edited or added to.
FIRST_PINS = read(Path(__file__).with_name("pins.json"))
FIRST_DEMOS = {
    "hourglass": ["powder=classic", "pacing=frame", "pacing=realtime"],
    "sand-stripes": ["powder=margolus"],
    "angles-of-repose": ["powder=repose"],
    "cave-in": ["powder=load"],
    "communicating-vessels": ["liquid=swap"],
    "terraces": ["liquid=mass"],
    "oil-and-water": ["liquid=pools"],
    "dam-break": ["liquid=pressure"],
    "gas-under-a-lid": ["gas=swap", "gas=lift"],
    "lava-meets-the-sea": ["heat=off", "heat=max", "heat=mean"],
    "fuse": ["fire=timer"],
    "forest-fire": ["fire=floor", "fire=sustain"],
    "picnic": ["ants=forage"],
    "flooded-nest": ["ants=dig"],
    "through-stone": ["ants=colony"],
    "killed-core": ["tissue=colony"],
    "living-lace": ["tissue=automata"],
    "culture-dish": ["tissue=culture"],
    "burn-scar": ["regrowth=timer", "regrowth=front"],
    "ball-run": ["collider=triangles", "collider=chains", "collider=hybrid"],
    "bridge": ["debris=off", "debris=rigid", "debris=pixel"],
    "rafts-and-sinkers": ["coupling=off", "coupling=one-way", "coupling=two-way"],
    "bunker": ["blast=radial"],
    "artillery-island": ["blast=sedov"],
    "column-and-loaf": ["stiffness=soft", "stiffness=scaled", "stiffness=calibrated"],
    "notched-glass": ["fracture=off", "fracture=threshold", "fracture=nonlocal"],
    "filings": ["magnetics=jacobi", "magnetics=poles"],
    "lodestone": ["magnetics=fantasy"],
    "playtest": ["playtest=walker"],
    "sleeping-lake": ["scheduler=full", "scheduler=active"],
    "window-plug": ["scheduler=window"],
}


@pytest.mark.parametrize(("name", "sibling"), [(name, other) for name in DISTINCT for other in siblings(name)])
def test_a_version_makes_a_difference_in_its_demo(name, sibling):
    demo, own_run = in_own_demo(name)
    assert any(own != other for own, other in zip(copy(own_run), hashes(demo, sibling), strict=True))


@lru_cache(maxsize=1)
def in_own_demo(name):
    """Each copy of the run starts at its first hash, and no tick is run twice."""
    demo = read(examples.paths()[VERSIONS[name]["demo"]])
    return demo, tee(hashes(demo, name), 1)[0]


def last_tick(demo):
    return max(check["tick"] for check in demo["checks"])


def hashes(demo, name):
    simulation = started(demo, name)
    while left := min(last_tick(demo), LONGEST_RUN) - simulation.tick:
        simulation.step(min(left, 10))
        yield simulation.hash


@pytest.mark.parametrize("name", FIRST_PINS)
def test_a_version_still_gives_its_result_in_its_first_demo(name):
    """A hash where only cells move. Floating-point physics can differ between machines, so there it is measures."""
    (stem,) = (stem for stem, names in FIRST_DEMOS.items() if name in names)
    demo, pinned = read(FOLDER.with_name("demos") / f"{stem}.json"), FIRST_PINS[name]
    simulation = started(demo, name)
    simulation.seek(min(last_tick(demo), LONGEST_RUN))
    if isinstance(pinned, str):
        assert simulation.hash == pinned
    else:
        cells = [sum(simulation.volume.values()), simulation.measure("centre.x"), simulation.measure("centre.y")]
        bodies = [fmean(body[axis] for body in simulation.bodies) for axis in "xy" if simulation.bodies]
        assert [*cells, *bodies] == pytest.approx(pinned, rel=0.02)


@pytest.mark.parametrize("name", VERSIONS)
def test_a_version_is_described(name):
    version = VERSIONS[name]
    assert all(version[key].endswith(".") for key in ("summary", "why", "choose_when"))
    assert all(
        each["minimum"] <= each["default"] <= each["maximum"] and each["about"] for each in version["parameters"]
    )
