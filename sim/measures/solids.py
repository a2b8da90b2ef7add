"""Numbers that describe the cells of solids: those of one material, or whose centres are in a region now."""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from sim.cells.masks import Mask
from sim.measures.subject import Subject
from sim.physics.heat.temperatures import of_solids
from sim.rules.stiffness.overlays import damage, stress
from sim.world.world import World

Reader = Callable[[World, Subject], float | None]


def _reader(read: Callable[[World, Mask], float], of_nothing: float | None = None) -> Reader:
    def reader(world: World, subject: Subject) -> float | None:
        solids = world.solids
        chosen = solids.within(subject.region) if subject.region else np.ones(len(solids.cells), np.bool_)
        if subject.material:
            chosen &= solids.cells["material"] == world.settings.materials.id_of(subject.material)
        return float(read(world, chosen)) if chosen.any() else of_nothing

    return reader


def _field(world: World, name: str, chosen: Mask) -> NDArray[np.float64]:
    return world.solids.cells[name][chosen]


READERS: dict[str, tuple[str, Reader]] = {
    "solid.volume": ("How many cells of deformable solids there are", _reader(lambda _, chosen: int(chosen.sum()), 0)),
    "solid.x": ("Their centre of volume, across", _reader(lambda world, chosen: _field(world, "x", chosen).mean())),
    "solid.y": ("Their centre of volume, down", _reader(lambda world, chosen: _field(world, "y", chosen).mean())),
    "solid.height": (
        "From the top of the highest of them to the bottom of the lowest",
        _reader(lambda world, chosen: np.ptp(_field(world, "y", chosen)) + 1),
    ),
    "solid.speed": (
        "The speed of the fastest of them, in cells a second",
        _reader(lambda world, chosen: np.hypot(_field(world, "vx", chosen), _field(world, "vy", chosen)).max()),
    ),
    "solid.temperature": ("Their mean temperature", _reader(lambda world, chosen: of_solids(world)[chosen].mean())),
    "solid.pieces": (
        "How many separate pieces they are part of",
        _reader(lambda world, chosen: len(np.unique(world.solids.pieces.of[chosen])), 0),
    ),
    "solid.stress": (
        "The greatest tension in them, as a share of their strength",
        _reader(lambda world, chosen: max(stress(world)[chosen].max(), 0)),
    ),
    "solid.damage": (
        "The sum of their damage, where a cell on a crack counts 1",
        _reader(lambda world, chosen: damage(world)[chosen].sum(), 0),
    ),
}
