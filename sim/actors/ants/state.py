"""Ants, as plain data."""

from typing import Annotated, Any

import numpy as np
from msgspec import Meta, Struct
from numpy.typing import NDArray

from sim.base.errors import InputError
from sim.base.limits import MAX_MATERIALS, MAX_SIDE
from sim.base.packing import checked
from sim.base.units import Cell, Name
from sim.cells.grid import AMOUNT_SHIFT, FULL, MATERIAL_MASK

MAX_ANTS = 100_000

NEW, WALKING, GRIPPING, STRAINING, ADRIFT, FLYING, GONE = range(7)
"""Poses. An ant is `ADRIFT` while it is buried or in liquid, and `STRAINING` at what is too hard for it alone."""

SEEK_FOOD, BRING_FOOD, SEEK_SOIL, BRING_SOIL = range(4)
"""Errands. The odd ones are those with a load."""

FATAL_HARM = 480
PER_CELL = 256

# The eight headings, clockwise from the right.
ACROSS = np.array([1, 1, 0, -1, -1, -1, 0, 1])
DOWN = np.array([0, 1, 1, 1, 0, -1, -1, -1])

ANT = np.dtype(
    [
        ("x", "<i4"),
        ("y", "<i4"),
        ("matter", "<u4"),  # its load, as in `cargo`, or 0
        ("art", "<u4"),  # the layers that travel with the load
        ("heat", "<u4"),
        ("home_scent", "<u2"),
        ("food_scent", "<u2"),
        ("vx", "<i2"),  # in flight, `PER_CELL` to a cell a tick
        ("vy", "<i2"),
        ("stride", "<i2"),  # it acts when this has risen to 0
        ("steps", "<u2"),  # since its errand began
        ("indoors", "<u2"),  # steps since it was last in the open
        ("harm", "<u2"),  # from `FATAL_HARM` up it is dead, and this counts the ticks since
        ("temper", "<u2"),  # fixed at random, for its pace and its trade
        ("held", "u1"),  # ticks for which it has gripped
        ("pose", "u1"),
        ("errand", "u1"),
        ("heading", "u1"),
        ("last_step", "u1"),  # the headings of its last two steps, along which its body lies
        ("step_before", "u1"),
    ]
)
Swarm = Annotated[NDArray[Any], ANT]


class AntsState(Struct, frozen=True, kw_only=True, omit_defaults=True):
    at: Cell = (0, 0)  # the cell from which each ant's `x` and `y` count
    count: Annotated[int, Meta(ge=0, le=MAX_ANTS)] = 0
    delivered: Annotated[int, Meta(ge=0, le=2**62)] = 0
    materials: Annotated[tuple[Name, ...], Meta(max_length=MAX_MATERIALS - 1)] = ()
    data: bytes = b""  # Zstandard: an `ANT` each, whose load's material is a position in `materials`, from 1

    def named_materials(self) -> dict[str, str]:
        return {f".materials[{nth}]": name for nth, name in enumerate(self.materials)}

    def check(self) -> None:
        """Refuses what a file's types allow and the rules do not."""
        if "air" in self.materials:
            raise InputError("an ant cannot carry air", ".materials")
        ants = self.unpacked()
        loaded, numbers = ants["errand"] & 1 == 1, ants["matter"] & MATERIAL_MASK
        amounts = ants["matter"] >> AMOUNT_SHIFT
        whole = (numbers >= 1) & (numbers <= len(self.materials)) & (amounts >= FULL) & (amounts <= 2 * FULL)
        sound = np.where(loaded, whole, ants["matter"] == 0) & (ants["pose"] < GONE) & (ants["errand"] <= BRING_SOIL)
        sound &= ~(loaded & (ants["pose"] == NEW))
        for field in ("x", "y"):
            sound &= (ants[field] >= 0) & (ants[field] < MAX_SIDE)
        for field in ("heading", "last_step", "step_before"):
            sound &= ants[field] < len(ACROSS)
        if not sound.all():
            raise InputError(f"ant {sound.argmin()} is damaged", ".data")

    def unpacked(self) -> Swarm:
        if not (self.count or self.data):
            return np.zeros(0, ANT)
        raw = checked(self.data, self.count * ANT.itemsize, "the data is damaged, or is not of the size given", ".data")
        return np.frombuffer(bytearray(raw), ANT)


CORPSE_TICKS = 120
