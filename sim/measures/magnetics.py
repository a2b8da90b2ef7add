"""Numbers that describe the field, and the shapes that it gives to loose matter. `where` picks cells of a region."""

import numpy as np

from sim.base.units import Region
from sim.cells.masks import Mask
from sim.rules.magnetics.field.field import Vectors
from sim.rules.magnetics.model import sources_of
from sim.world.world import World

_NEIGHBOURS = [(dx, dy) for dy in range(3) for dx in range(-2, 3) if (dy, dx) > (0, 0) and dx * dx + dy * dy <= 5]
_LEAST_SPIKE = 3  # cells


def strength(world: World, region: Region, where: Mask) -> float | None:
    return float(np.hypot(*_field(world, region)[:, where]).mean(dtype=np.float64)) if where.any() else None


def across(world: World, region: Region, where: Mask) -> float | None:
    return float(_field(world, region)[0, where].mean(dtype=np.float64)) if where.any() else None


def down(world: World, region: Region, where: Mask) -> float | None:
    return float(_field(world, region)[1, where].mean(dtype=np.float64)) if where.any() else None


def alignment(world: World, region: Region, where: Mask) -> float | None:
    """The mean of cos 2θ over pairs of cells within √5, where θ is from the field to the line between them."""
    rows, columns = np.nonzero(where)
    hx, hy = _field(world, region)[:, rows, columns].astype(np.float64)
    doubled = (hx - 1j * hy) ** 2 / (hx * hx + hy * hy).clip(1e-30)
    padded, total, pairs = np.pad(where, 2), 0.0, 0
    for dx, dy in _NEIGHBOURS:
        paired = padded[rows + 2 + dy, columns + 2 + dx]
        total += (doubled[paired].sum() * complex(dx, dy) ** 2).real / (dx * dx + dy * dy)
        pairs += int(paired.sum())
    return float(total / pairs) if pairs else None


def spikes(world: World, region: Region, where: Mask) -> float | None:
    """The peaks of the top surface that stand `_LEAST_SPIKE` cells over the ground on each side."""
    if not where.any():
        return None
    heights = np.where(where.any(axis=0), region.height - where.argmax(axis=0), 0).tolist()
    count, rising, turn = 0, False, heights[0]
    for height in heights:
        if (turn - height if rising else height - turn) >= _LEAST_SPIKE:
            count, rising, turn = count + rising, not rising, height
        turn = max(turn, height) if rising else min(turn, height)
    return count


def _field(world: World, region: Region) -> Vectors:
    sources = sources_of(world)
    return sources.field.over(region) if sources else np.zeros((2, region.height, region.width), np.float32)
