"""The scenes that are timed."""

import json
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

import resources
from scenes.format import reader
from scenes.model import generators
from scenes.model.scene import Scene
from sim.actors.bodies.bodies import REBUILD_TICKS
from sim.edits.ants import AddAnts
from sim.edits.bodies import AddBody
from sim.edits.edit import Edit
from sim.edits.painting import Circle, Pattern, Rect
from sim.edits.solids import MakeSolid

SMALL, LARGE = (1024, 512), (4096, 2048)
SIZES = SMALL, (2048, 1024), LARGE

RULES: dict[str, dict[str, Any]] = {
    "classic, swap": {"powder": "classic", "liquid": "swap"},
    "defaults": {},
    "pools": {"liquid": "pools"},
    "edition 2": {"catalogue": 2},
}


class Workload(NamedTuple):
    scene: Scene
    ticks: int
    lead_ticks: int = 0  # run before the timing starts

    def under(self, rules: str) -> "Workload":
        return self._replace(scene=self.scene.overridden(RULES[rules], print))


def label(size: tuple[int, int]) -> str:
    return "{}×{}".format(*size)


def standard() -> dict[str, Workload]:
    """Those on which other simulators have been timed too."""
    lake = Rect(material="water", at=(0, 256), size=(1024, 256))
    return {
        "sand-fall": Workload(_small(Pattern(size=(1024, 256), rows=("s.", ".s"), legend={"s": "sand"})), 200),
        "dam-break": Workload(_small(Rect(material="water", at=(0, 0), size=(341, 512))), 200),
        "mixed": mixed(SMALL),
        "settled": Workload(_small(Rect(material="sand", at=(0, 256), size=(1024, 256))), 100, 20),
        "lake": Workload(_small(lake, Rect(tick=20, material="water", at=(507, 236), size=(10, 10))), 100, 20),
    }


def siege() -> Workload:
    """A real level, with a lake, crates, lava, fires and blasts."""
    return Workload(reader.from_document(json.loads(resources.read("siege.json")), Path(), print), 600)


def mixture(size: tuple[int, int]) -> Pattern:
    return Pattern(size=size, rows=("wsow", "soww", "owws", "wwso"), legend={"s": "sand", "w": "water", "o": "oil"})


def mixed(size: tuple[int, int]) -> Workload:
    return Workload(Scene(size=size, edits=(mixture(size),)), 50)


def pour(size: tuple[int, int], material: str) -> Workload:
    """A hundred cells dropped into a basin, on ground that fills half of the world and is asleep."""
    x, y = size[0] // 2, size[1] // 2
    edits = (
        Rect(material="sand", at=(0, y), size=(size[0], y)),
        Rect(material="stone", at=(x - 44, y), size=(88, 24)),
        Rect(material="air", at=(x - 40, y), size=(80, 20)),
        Rect(tick=20, material=material, at=(x - 5, y - 20), size=(10, 10)),
    )
    return Workload(Scene(size=size, edits=edits), 50, 20)


def hills(size: tuple[int, int]) -> Scene:
    return generators.generate("Hills", size, 1)


def crowds() -> dict[tuple[str, str], Workload]:
    """Each should fit in a tick at 60 Hz."""
    balls = tuple(
        AddBody(shape="ball", radius=5, at=(30 + nth % 50 * 19, 90 + nth // 50 * 14), material="rubber")
        for nth in range(200)
    )
    tissue = Scene(size=(512, 512), edits=(Rect(material="tissue", at=(128, 128), size=(256, 256)),))
    block = Rect(material="stone", at=(50, 90), size=(100, 50)), MakeSolid(at=(60, 100), velocity=(40, 0))
    return {
        ("bodies", "200 balls on hills"): Workload(replace(hills(SMALL), edits=balls), REBUILD_TICKS, 60),
        ("ants", "10,000, digging"): Workload(_ant_farm(), 100, 300),
        ("fire", "a forest of 30 trees"): Workload(_forest(), 600),
        ("solid", "a sliding stone of 5,000 cells"): Workload(Scene(size=(200, 140), edits=block), 25),
        ("tissue", "a culture of 256×256"): Workload(tissue.overridden({"gravity": "none"}, print), 100),
    }


def _ant_farm() -> Scene:
    homes = range(128, 1024, 256)
    return _small(
        Rect(material="dirt", at=(0, 205), size=(1024, 307)),
        *(Circle(material="home", at=(x, 205), radius=4) for x in homes),
        *(Circle(material="food", at=(x - 128, 195), radius=12, over="air") for x in homes),
        *(AddAnts(at=(x, 190), count=2_500, radius=12) for x in homes),
    ).overridden({"powder": "load"}, print)


def _forest() -> Scene:
    ground = 430
    trees = [(x, 40 + x * 37 % 81, 16 + x * 5 % 9) for x in range(16, 1016, 34)]  # place, height and radius
    return _small(
        Rect(material="earth", at=(0, ground), size=(1024, 82)),
        Rect(material="grass", at=(0, ground), size=(1024, 3)),
        *(Rect(material="wood", at=(x - 2, ground - height), size=(5, height)) for x, height, _ in trees),
        *(Circle(material="leaves", at=(x, ground - height), radius=size, over="air") for x, height, size in trees),
        *(Circle(material="fire", at=(x, ground - 6), radius=10, over="air") for x in range(100, 1024, 200)),
    ).overridden({"edges": {"top": "open"}}, print)


def _small(*edits: Edit) -> Scene:
    return Scene(size=SMALL, edits=edits)
