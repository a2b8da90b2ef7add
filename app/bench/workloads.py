"""The scenes that are timed."""

from dataclasses import replace
from typing import Any, NamedTuple

from scenes import generators
from scenes.scene import Scene
from sim.bodies.bodies import REBUILD_TICKS
from sim.edits.bodies import AddBody
from sim.edits.edit import Edit
from sim.edits.painting import Pattern, Rect

SIZES = SMALL, MEDIUM, LARGE = (1024, 512), (2048, 1024), (4096, 2048)

RULES: dict[str, dict[str, Any]] = {
    "classic, swap": {"powder": "classic", "liquid": "swap"},
    "defaults": {},
    "pools": {"liquid": "pools"},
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
    return {("bodies", "200 balls on hills"): Workload(replace(hills(SMALL), edits=balls), REBUILD_TICKS, 60)}


def _small(*edits: Edit) -> Scene:
    return Scene(size=SMALL, edits=edits)
