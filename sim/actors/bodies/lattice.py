"""A body of any shape as a lattice of cells, which can each be warm."""

import math
from functools import lru_cache
from typing import Annotated, Any, NamedTuple

import numpy as np
from msgspec.structs import replace
from numpy.typing import NDArray

from sim.actors.bodies.body import Body
from sim.actors.bodies.sprite import Patch, Sprite, fresh_grain
from sim.actors.bodies.warmth import WARM_CELL, Warmth
from sim.base.packing import pack, unpack
from sim.base.units import Region
from sim.jit.arrays import Array2D
from sim.model.materials import MaterialTable
from sim.model.settings import Settings
from sim.model.version import Trait

WarmCells = Annotated[Array2D[Any], WARM_CELL]
"""A `WARM_CELL` for each place in a lattice, or in a region."""


class Lattice(NamedTuple):
    ids: Array2D[np.uint8]  # materials, with 0 for none
    x: float  # where its top-left corner is in the world
    y: float
    cos: float
    sin: float


def lattice_of(body: Body, materials: MaterialTable) -> Lattice:
    if body.sprite:
        ids = body.sprite.ids(materials)[body.sprite.planes.ids]
    else:
        filled = _disc(body.radius) if body.radius else np.ones(body.lattice_shape, np.uint8)
        ids = filled * np.uint8(materials.id_of(body.material) or 1)
    x, y = body.to_world(body.frame[:2])
    return Lattice(ids, float(x), float(y), math.cos(body.angle), math.sin(body.angle))


def can_lose_cells(body: Body, settings: Settings) -> bool:
    """A ball or a box can only under a coupling that unifies."""
    return bool(body.sprite) or settings.has("coupling", Trait.UNIFIES)


def cellular(body: Body, settings: Settings) -> Body | None:
    """The body with a sprite, if it can lose cells."""
    if body.sprite or not can_lose_cells(body, settings):
        return body if body.sprite else None
    ids = lattice_of(body, settings.materials).ids
    if not ids.any():
        return None
    sprite = Sprite.of(
        Patch(ids, fresh_grain(ids.shape) * (ids > 0), np.zeros(ids.shape, np.uint32)), settings.materials
    )
    x, y = body.to_world((body.frame[0] + sprite.centre[0], body.frame[1] + sprite.centre[1]))
    return replace(body, shape="sprite", radius=None, size=None, sprite=sprite, x=x, y=y)


def made_of(body: Body) -> tuple[str, ...]:
    return body.sprite.materials if body.sprite else (body.material,)


def blank(body: Body) -> WarmCells:
    return np.zeros(body.lattice_shape, WARM_CELL)


def unpacked(body: Body) -> WarmCells:
    """A copy, which may be changed."""
    if not body.warmth:
        return blank(body)
    return np.frombuffer(unpack(body.warmth.data), WARM_CELL).reshape(body.lattice_shape)


def warmed(cells: WarmCells, steady: bool = False) -> Warmth | None:
    """None if every cell is as it was made."""
    raw = cells.tobytes()
    return Warmth(pack(raw), steady) if np.frombuffer(raw, np.uint64).any() else None


def sampled(body: Body, values: NDArray[Any], region: Region, outside: Any) -> NDArray[Any]:
    """The value of the lattice at the centre of each cell of a region."""
    x = np.arange(region.x, region.right) + 0.5 - body.x
    y = np.arange(region.y, region.bottom)[:, None] + 0.5 - body.y
    (left, top, _, _), cos, sin, (height, width) = body.frame, math.cos(body.angle), math.sin(body.angle), values.shape
    columns, rows = (
        np.floor(x * cos + y * sin - left).astype(np.intp),
        np.floor(y * cos - x * sin - top).astype(np.intp),
    )
    inside = (columns >= 0) & (columns < width) & (rows >= 0) & (rows < height)
    return np.where(inside, values[rows.clip(0, height - 1), columns.clip(0, width - 1)], outside)


@lru_cache(maxsize=32)
def _disc(radius: float) -> NDArray[np.uint8]:
    offsets = (np.arange(math.ceil(2 * radius)) + 0.5 - radius) ** 2
    return (offsets + offsets[:, None] <= radius**2).astype(np.uint8)
