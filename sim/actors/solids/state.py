"""Deformable solids as plain data."""

from typing import Annotated, Any

import numpy as np
from msgspec import Meta, Struct
from numpy.typing import NDArray

from sim.actors.bodies.warmth import WARM_CELL, Warmth
from sim.base.errors import InputError
from sim.base.limits import MAX_COORDINATE, MAX_MATERIALS
from sim.base.packing import checked, unpack
from sim.base.units import Name, Position

MAX_SOLID_CELLS = 100_000

ACROSS, DOWN = range(2)
"""A cell owns the bonds to the cells that were right of it and below it."""

UNBONDED = -1

SIDES = ((1, 0), (0, 1), (-1, 0), (0, -1))
"""In the order of their bits in `pins` and `cracks`. A bond's axis is its owner's side, and the far side is 2 more."""

REST_TICKS = 30

MOTION = ("x", "y", "cos", "sin", "vx", "vy", "spin")
CREEP = ("opened", "slid", "bent")

CELL = np.dtype(
    [(name, "<f8") for name in MOTION]  # in cells, radians and seconds
    + [
        ("bonded", "<i4", 2),  # the cell at the far end of each bond
        ("damage", "<f4", 2),
        ("opened", "<f4", 2),  # how far each bond has crept: along itself, across itself and round
        ("slid", "<f4", 2),
        ("bent", "<f4", 2),
        ("moved", "<f4", 2),  # across and down, since its piece was last disturbed
        ("roamed", "<f4", 2),  # since its piece last went anywhere
        ("art", "<u4"),
        ("column", "<u2"),  # where it was in the grid, which fixes its part of a texture
        ("row", "<u2"),
        ("loitered", "<u2"),  # the ticks for which it has been awake since then
        ("footing", "<u2"),  # a digest of the grid around it. A change wakes it
        ("company", "<u2"),  # how many rigid bodies are near its piece. A change wakes it
        ("struck", "<u2"),  # a digest of the last front that passed it
        ("burning", "<u2"),  # the ticks that it has left, or 0 if it is not alight
        ("material", "u1"),
        ("shade", "u1"),
        ("pins", "u1"),  # the sides that are fixed to terrain
        ("cracks", "u1"),  # the sides that have lost a bond
        ("fibres", "u1"),  # the axis that they run along
        ("still", "u1"),  # ticks since its piece was last disturbed, up to `REST_TICKS`
    ]
)

SolidCells = Annotated[NDArray[Any], CELL]
SolidWarmth = Annotated[NDArray[Any], WARM_CELL]
LOAD = np.dtype([(name, np.float64) for name in ("x", "y", "displaced")])
"""What a coupling that unifies finds on a cell: a force, and the liquid that it displaces, both in cells of water."""
SolidLoads = Annotated[NDArray[Any], LOAD]

_FLOATS = (*MOTION, *CREEP, "moved", "roamed")


class SolidsState(Struct, frozen=True, omit_defaults=True):
    """It names its materials, so that it means the same under any table."""

    count: Annotated[int, Meta(ge=1, le=MAX_SOLID_CELLS)]
    materials: Annotated[tuple[Name, ...], Meta(min_length=1, max_length=MAX_MATERIALS - 1)]
    data: bytes  # Zstandard: a `CELL` each, whose material is a position in `materials`
    x: Position = 0.0  # added to every cell's place
    y: Position = 0.0
    warmth: Warmth | None = None  # a `WARM_CELL` each

    def named_materials(self) -> dict[str, str]:
        return {f".materials[{nth}]": name for nth, name in enumerate(self.materials)}

    def check(self) -> None:
        """Refuses what a file's types allow and the solver does not."""
        if "air" in self.materials:
            raise InputError("air cannot be part of a solid", ".materials")
        fault = "the cells are damaged, or are not of this count and these materials"
        checked(self.data, self.count * CELL.itemsize, fault, ".data")
        if self.warmth:
            self.warmth.check(self.count, ".warmth")
        if not _sound(self.unpacked(), len(self.materials)):
            raise InputError(fault, ".data")

    def unpacked(self) -> SolidCells:
        cells = np.frombuffer(unpack(self.data), CELL)
        for axis, shift in (("x", self.x), ("y", self.y)):
            if shift:
                cells[axis] += shift
        return cells


def _sound(cells: SolidCells, materials: int) -> bool:
    """Each comparison is written so that NaN fails it."""
    bonded, own = cells["bonded"], np.arange(len(cells))[:, None]
    return bool(
        all((abs(cells[name]) <= 2 * MAX_COORDINATE).all() for name in _FLOATS)
        and (abs(np.hypot(cells["cos"], cells["sin"]) - 1) < 0.2).all()
        and ((cells["damage"] >= 0) & (cells["damage"] < 1)).all()
        and (cells["damage"][bonded == UNBONDED] == 0).all()
        and ((bonded == UNBONDED) | ((bonded > own) & (bonded < len(cells)))).all()
        and all(np.bincount(ends[ends != UNBONDED], minlength=1).max() <= 1 for ends in bonded.T)
        and (cells["material"] < materials).all()
        and (cells["fibres"] <= DOWN).all()
        and (cells["still"] <= REST_TICKS).all()
    )


ON_TERRAIN, IN_LIQUID = 0x1FF << 2, 1 << 1
"""Bits of a cell's `footing`."""
