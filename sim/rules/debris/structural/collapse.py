"""Lets the pieces that have broken off fall, as bodies. None becomes powder, so every material's total is kept."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from sim.base.limits import MAX_BODY_SIDE
from sim.base.units import Region
from sim.cells.grid import STATIC
from sim.cells.labelling import label
from sim.cells.masks import Mask, cropped
from sim.physics.islands.search import loose_islands
from sim.physics.lifting import lift
from sim.rules.debris.falling import CRUMB
from sim.rules.debris.structural.analysis import Piece, analyse
from sim.rules.debris.structural.pieces import STEEPNESS
from sim.world.turn import Turn
from sim.world.world import World

EVERY = 8
"""Ticks between two analyses, while anything moves."""

_SHORTEST_BLOCK, _BLOCK_ASPECT, _MOST_BLOCKS = 16, 1.5, 15  # of a fallen roof: in cells, and to its thickness


class Collapse:
    """Terrain is also analysed as soon as all is still, so that a world never rests with a break still to come."""

    def __init__(self, world: World) -> None:
        self._world = world
        self._analysed = -1  # the tick. It only spares an analysis that would break nothing

    def step(self, turn: Turn) -> None:
        world = self._world
        still = world.last_change <= world.tick and not (world.active or world.woken or world.bodies.moving)
        if world.settings.gravity and (world.last_change > self._analysed if still else world.tick % EVERY == 0):
            self._analysed = world.tick
            _drop(world, analyse(world).pieces, turn[CRUMB])
        if world.bodies.moving:  # terrain that falls by itself is matter that has yet to come to rest
            world.active += sum(body.shape == "debris" and not body.asleep for body in world.bodies.all())


def _drop(world: World, pieces: list[Piece], least: int) -> None:
    """A piece with fewer cells than `least` holds on."""
    blocks = [block for piece in pieces for block in _blocks(world, piece, least)]
    for region, where in blocks:
        lift(world, region, where, "", "debris")
    if blocks:
        for region, where in loose_islands(world, world.bodies.notice_terrain()):
            lift(world, region, where, "", "debris")


def _blocks(world: World, piece: Piece, least: int) -> Iterator[tuple[Region, Mask]]:
    """A ledge falls whole. A roof breaks up, as does anything too wide for one body."""
    region, where = _cells(world, piece)
    if np.count_nonzero(where) >= least:
        breaks_up = piece.is_roof or region.width > MAX_BODY_SIDE
        labels, count = label(where * _numbered_blocks(where) if breaks_up else where, corners=True)
        for number in range(1, count + 1):
            part = cropped(block := labels == number)
            if np.count_nonzero(block) >= least:
                yield part.moved(region.x, region.y), block[part.slices]


def _cells(world: World, piece: Piece) -> tuple[Region, Mask]:
    xs, cuts, bottoms = (piece.runs[name] for name in ("x", "cut", "bottom"))
    left, top = int(xs.min()), int(cuts.min())
    region = Region(left, top, int(xs.max()) + 1 - left, int(bottoms.max()) - top)
    where = np.zeros((region.height, region.width), np.bool_)
    for x, cut, bottom in zip((xs - left).tolist(), (cuts - top).tolist(), (bottoms - top).tolist(), strict=True):
        where[cut:bottom, x] = True
    return region, where & (world.cells.kinds(region) == STATIC)


def _numbered_blocks(where: Mask) -> NDArray[np.uint8]:
    """Numbers an odd count of blocks across a roof. Their cracks lean inward, so that the middle one drops first."""
    height, width = where.shape
    shortest = max(_BLOCK_ASPECT * np.count_nonzero(where) / width, _SHORTEST_BLOCK, width / _MOST_BLOCKS)
    aside = max(int(width / shortest) - 1, 0) // 2
    offsets = np.arange(width) - (width - 1) / 2
    leaning = abs(offsets) + (height / 2 - np.arange(height)[:, None]) / STEEPNESS
    steps = np.round(leaning * (2 * aside + 1) / width).clip(0, aside)
    return (1 + aside + np.where(offsets < 0, -steps, steps)).astype(np.uint8)
