"""Loose magnetic matter as a circuit: square blocks of cells, linked where their cells touch."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sim.jit.arrays import Array2D, Array3D
from sim.jit.kernel import helper, kernel
from sim.rules.magnetics.field.field import TILE, Tiles
from sim.rules.magnetics.field.law import CORE, Floats, Poles, X, Y
from sim.rules.magnetics.field.pieces import BLOCK_CORE, Ids

MOST_LOOSE_BLOCKS = 320
"""Solving them costs as the square of their number."""

LooseCells = Array2D[np.int64]
"""Rows of x, y and a material."""

SUSCEPTIBILITY, SATURATION = range(2)
"""The columns of a table of materials."""

PERMEANCE, CAPACITY = range(2)
"""The columns of `Circuit.links`: the flux for a unit of potential, and the most that there can be."""

_MATERIAL = 2
_LEAST_SIDE = 2
_ONWARD = ((1, 0), (0, 1), (1, 1), (-1, 1))


class Circuit(NamedTuple):
    owners: NDArray[np.int64]  # the block of each cell
    nodes: Poles  # one of no charge in the middle of each block's cells
    ends: Array2D[np.int64]  # the two blocks of each link
    links: Array2D[np.float64]


def loose_cells(ids: Ids, tiles: Tiles, materials: Floats) -> LooseCells:
    """Those in some tiles whose material has a susceptibility in the table."""
    cells = np.empty((len(tiles) * TILE * TILE, 3), np.int64)
    return cells[: _list(ids, tiles, materials, cells)]


def circuit_of(cells: LooseCells, ids: Ids, materials: Floats) -> Circuit:
    side, owners, count = _blocks(cells, ids.shape)
    sizes = np.bincount(owners)
    nodes, sums = np.zeros((count, 4)), np.zeros((count, count, 2))
    for axis in (X, Y):
        nodes[:, axis] = np.bincount(owners, cells[:, axis]) / sizes + 0.5
    nodes[:, CORE] = BLOCK_CORE * side
    left, top = cells[:, X].min() - 1, cells[:, Y].min()
    plane = np.full((cells[:, Y].max() + 2 - top, cells[:, X].max() + 2 - left), -1, np.int16)
    plane[cells[:, Y] - top, cells[:, X] - left] = owners
    ends, links = np.empty((4 * count, 2), np.int64), np.empty((4 * count, 2))
    _sum_contacts(cells, ids, materials, plane, int(left), int(top), sums)
    total = _list_links(nodes, sums, ends, links)
    return Circuit(owners, nodes, ends[:total], links[:total])


def _blocks(cells: LooseCells, shape: tuple[int, ...]) -> tuple[int, NDArray[np.int64], int]:
    """The side of the smallest blocks that are few enough, each cell's, and their number.

    They are counted from the middle of the world, so that a scene and its mirror image are cut alike.
    """
    side = _LEAST_SIDE
    while True:
        if side * side * MOST_LOOSE_BLOCKS >= len(cells):
            keys, owners = np.empty(MOST_LOOSE_BLOCKS + 1, np.int64), np.empty(len(cells), np.int64)
            if (count := _number(cells, shape[1] // 2, shape[0] // 2, side, keys, owners)) <= MOST_LOOSE_BLOCKS:
                return side, owners, count
        side += 1 + side // 4


@kernel
def _list(ids: Ids, tiles: Tiles, materials: Array2D[np.float64], cells: LooseCells) -> int:
    total = 0
    for tile in range(len(tiles)):
        for y in range(tiles[tile, 0] * TILE, min((tiles[tile, 0] + 1) * TILE, ids.shape[0])):
            for x in range(tiles[tile, 1] * TILE, min((tiles[tile, 1] + 1) * TILE, ids.shape[1])):
                if materials[ids[y, x], SUSCEPTIBILITY]:
                    cells[total, X], cells[total, Y], cells[total, _MATERIAL] = x, y, ids[y, x]
                    total += 1
    return total


@kernel
def _number(cells: LooseCells, x: int, y: int, side: int, keys: NDArray[np.int64], owners: NDArray[np.int64]) -> int:
    """Counts the blocks, and gives up when `keys` is full. Cells come tile by tile, so a block is sought backward."""
    count = 0
    for nth in range(len(cells)):
        key, block = ((cells[nth, Y] - y) // side << 32) + (cells[nth, X] - x) // side, count - 1
        while block >= 0 and keys[block] != key:
            block -= 1
        if block < 0:
            block, keys[count], count = count, key, count + 1
            if count == len(keys):
                break
        owners[nth] = block
    return count


@kernel
def _sum_contacts(
    cells: LooseCells,
    ids: Ids,
    materials: Array2D[np.float64],
    owners: Array2D[np.int16],
    left: int,
    top: int,
    sums: Array3D[np.float64],
) -> None:
    """Cells that meet at a corner touch, unless a third beside both already joins them."""
    for nth in range(len(cells)):
        x, y = cells[nth, X], cells[nth, Y]
        column, row = x - left, y - top
        for dx, dy in _ONWARD:
            one, other = owners[row, column], owners[row + dy, column + dx]
            bypassed = dx != 0 and dy != 0 and max(owners[row, column + dx], owners[row + dy, column]) >= 0
            if other >= 0 and other != one and not bypassed:
                _add_contact(
                    sums[min(one, other), max(one, other)], materials[ids[y, x]], materials[ids[y + dy, x + dx]]
                )


@helper
def _add_contact(link: Floats, ours: Floats, theirs: Floats) -> None:
    link[PERMEANCE] += 2 / (1 / ours[SUSCEPTIBILITY] + 1 / theirs[SUSCEPTIBILITY])
    link[CAPACITY] += min(ours[SATURATION], theirs[SATURATION])


@kernel
def _list_links(nodes: Poles, sums: Array3D[np.float64], ends: Array2D[np.int64], links: Array2D[np.float64]) -> int:
    total = 0
    for one in range(len(nodes)):
        for other in range(one + 1, len(nodes)):
            if sums[one, other, PERMEANCE]:
                dx, dy = nodes[other, X] - nodes[one, X], nodes[other, Y] - nodes[one, Y]
                ends[total, 0], ends[total, 1] = one, other
                links[total, PERMEANCE] = sums[one, other, PERMEANCE] / math.sqrt(dx * dx + dy * dy)
                links[total, CAPACITY] = sums[one, other, CAPACITY]
                total += 1
    return total
