"""The side view's surface as it would look from above: a strip of ground, with the ants that are out on it."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from scenes.picture.ants import ABDOMEN, HEAD, THORAX
from sim.actors.ants.state import ACROSS, FATAL_HARM
from sim.base.units import Region
from sim.cells.grid import KIND_MASK, LIQUID, MATERIAL_MASK, POWDER, SHADE_SHIFT, SHADES
from sim.cells.masks import Mask
from sim.cells.shades import PERIOD, fresh_shades
from sim.world.world import World

Whole = NDArray[np.int64]

_BAND = 256  # rows searched at a time, so that a deep world costs only its sky
_HOLE_WIDTH, _HOLE_DEPTH = 7, 5
_HOLE = (14, 12, 20)
_ANT_HEIGHT = 3


def paint_surface(world: World, columns: range, rows: int) -> NDArray[np.uint8]:
    """RGB, a pixel for each of the world's `columns`, lit from the left. At most `PERIOD` rows.

    The world is the strip's middle row. Powder is spread over the others, and all else is drawn round.
    """
    xs, tops, records = np.array(columns), _tops(world, columns), world.settings.materials.records
    is_hole = tops - (rim := _bridged(tops)) >= _HOLE_DEPTH
    ground = np.where(is_hole, rim, tops)
    ids = np.where(tops < world.size[1], world.cells.material[np.minimum(tops, world.size[1] - 1), xs], 0).astype(
        np.int64
    )
    shades = (fresh_shades(Region(0, 0, PERIOD, rows))[:, xs % PERIOD] >> SHADE_SHIFT).astype(np.int64)
    is_soil = (records["kind"][ids] == POWDER) & ~is_hole
    covered = ~is_soil & _rounded(np.where(is_hole, -1, ids), rows)
    materials = records[np.where(covered, ids, _scattered(ids, is_soil, shades))]
    light = 1 + _relief(ground, columns.step) + 0.4 * materials["grain"] * (shades[::-1] / (SHADES - 1) - 0.5)
    rgb = _colors(materials) * light[..., None]
    rgb[covered & is_hole] = _HOLE
    _add_ants(world, columns, ground, rgb)
    return rgb.clip(0, 255).astype(np.uint8)


def _tops(world: World, columns: range) -> Whole:
    """The row of the highest liquid or solid in each column, or the world's height."""
    height = world.size[1]
    tops = np.full(len(columns), height)
    for top in range(0, height, _BAND):
        filled = world.cells.state[top : top + _BAND, columns.start : columns.stop : columns.step] & KIND_MASK >= LIQUID
        tops = np.minimum(tops, np.where(filled.any(axis=0), top + filled.argmax(axis=0), height))
        if tops.max() < height:
            break
    return tops


def _bridged(tops: Whole) -> Whole:
    """The same ground with its narrow gaps filled."""
    highest = sliding_window_view(np.pad(tops, _HOLE_WIDTH - 1, mode="edge"), _HOLE_WIDTH).min(axis=1)
    return sliding_window_view(highest, _HOLE_WIDTH).max(axis=1)


def _rounded(labels: Whole, rows: int) -> Mask:
    """A disc on each run of equal labels."""
    places = np.arange(len(labels))
    starts = np.flatnonzero(np.diff(labels, prepend=labels[0] - 1, append=labels[-1] - 1))
    run = np.searchsorted(starts, places, side="right")
    across = np.arange(rows)[:, None] - rows // 2
    return across * across <= (places + 0.5 - starts[run - 1]) * (starts[run] - places - 0.5)


def _scattered(ids: Whole, is_soil: Mask, shades: Whole) -> Whole:
    """For each pixel, one of the soils near its column."""
    soils = np.flatnonzero(is_soil) if is_soil.any() else np.arange(len(ids))
    nearest = np.searchsorted(soils, np.arange(len(ids))) + (shades - SHADES // 2) // 2
    return ids[soils.take(nearest, mode="clip")]


def _colors(materials: NDArray[np.void]) -> NDArray[np.float64]:
    return np.stack([materials[channel] for channel in ("red", "green", "blue")], axis=-1).astype(np.float64)


def _relief(ground: Whole, step: int) -> NDArray[np.float64]:
    padded = np.pad(ground, 3, mode="edge")
    return 0.35 * ((padded[:-6] - padded[6:]) / (6 * step)).clip(-1, 1)


def _add_ants(world: World, columns: range, ground: Whole, rgb: NDArray[np.float64]) -> None:
    """The world has no depth, so each ant keeps to a lane of its own."""
    swarm = world.ants.swarm
    swarm = swarm[(swarm["x"] >= columns.start) & (swarm["x"] < columns.stop) & (swarm["harm"] < FATAL_HARM)]
    places = (swarm["x"] - columns.start) // columns.step
    out = swarm["y"] < ground[places] + _ANT_HEIGHT
    swarm, places = swarm[out], places[out]
    lanes, facing = (swarm["temper"] >> 3) % len(rgb), np.where(ACROSS[swarm["heading"]] < 0, -1, 1)
    for ahead, color in ((-2, ABDOMEN), (-1, THORAX), (0, HEAD)):
        rgb[lanes, (places + ahead * facing).clip(0, len(columns) - 1)] = color
    loaded = swarm["matter"] != 0
    loads = world.settings.materials.records[swarm["matter"][loaded] & MATERIAL_MASK]
    rgb[lanes[loaded], (places + facing).clip(0, len(columns) - 1)[loaded]] = 1.25 * _colors(loads)
