"""Cuts a piece that has broken off into the blocks that fall. A ledge falls whole, and a roof breaks up."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from sim.base.limits import MAX_BODY_SIDE
from sim.cells.arena import Scratch, room, shaped
from sim.cells.cell import kind_at
from sim.cells.filling import Where
from sim.cells.grid import STATIC, Box
from sim.cells.labelling import label_cells
from sim.jit.arrays import Array2D
from sim.jit.bits import signed
from sim.jit.kernel import helper, kernel
from sim.physics.islands.chunk_graph import whole_numbers
from sim.rules.debris.structural.pieces import FALLERS, PIECES, STEEPNESS
from sim.rules.debris.structural.runs import RUNS
from sim.world.record import WorldRecord, arena_of, grid_of, table

BLOCKS = Scratch("structure.blocks", whole_numbers("left", "top", "right", "bottom", "cells"))
"""By label, from 1. Each box is within the piece's."""

_NUMBERS, _LABELS = Scratch("structure.numbers", np.uint8), Scratch("structure.labels", np.int32)
_PARENTS = Scratch("structure.parents", np.int32)
_SHORTEST_BLOCK, _BLOCK_ASPECT, _MOST_BLOCKS = 16, 1.5, 15  # of a fallen roof: in cells, and to its thickness


@kernel
def cut_up(world: WorldRecord, nth: int) -> tuple[Box, int]:
    """Fills `BLOCKS` for a piece of the last analysis. Returns its box, and how many blocks it has."""
    arena, piece = arena_of(world), table(world, PIECES)[nth]
    members = table(world, FALLERS)[piece.start : piece.stop]
    left, top, right, bottom = box = _box_of(world, members)
    numbers, cells = shaped(arena, _NUMBERS, (bottom - top, right - left)), 0
    numbers[:] = 0
    for member in members:
        run = table(world, RUNS)[member]
        for y in range(run.cut, run.bottom):
            if kind_at(grid_of(world), signed(run.x), y) == STATIC:
                numbers[y - top, run.x - left], cells = 1, cells + 1
    if piece.is_roof or right - left > MAX_BODY_SIDE:
        _number_blocks(numbers, cells)
    labels = shaped(arena, _LABELS, numbers.shape)
    labels[:] = 0
    count = label_cells(numbers, 1, labels, room(arena, _PARENTS, numbers.size + 1))
    _measure(shaped(arena, BLOCKS, (count + 1,)), labels)
    return box, count


@kernel
def draw_block(world: WorldRecord, box: Box, label: int, where: Where) -> None:
    """Marks its cells, in an array that covers it."""
    labels, block = shaped(arena_of(world), _LABELS, (box[3] - box[1], box[2] - box[0])), table(world, BLOCKS)[label]
    for row in range(where.shape[0]):
        for column in range(where.shape[1]):
            where[row, column] = labels[block.top + row, block.left + column] == label


@helper
def _box_of(world: WorldRecord, members: NDArray[np.int64]) -> Box:
    left, top, right, bottom = world.width, world.height, 0, 0
    for member in members:
        run = table(world, RUNS)[member]
        left, top, right, bottom = min(left, run.x), min(top, run.cut), max(right, run.x + 1), max(bottom, run.bottom)
    return left, top, right, bottom


@helper
def _number_blocks(numbers: Array2D[np.uint8], cells: int) -> None:
    """An odd count of them, across a roof. Their cracks lean inward, so that the middle one drops first."""
    height, width = numbers.shape
    shortest = max(_BLOCK_ASPECT * cells / width, float(_SHORTEST_BLOCK), width / _MOST_BLOCKS)
    aside = max(int(width / shortest) - 1, 0) // 2
    for row in range(height):
        for column in range(width):
            offset = column - (width - 1) / 2
            leaning = abs(offset) + (height / 2 - row) / STEEPNESS
            steps = min(max(int(np.rint(leaning * (2 * aside + 1) / width)), 0), aside)
            numbers[row, column] *= 1 + aside + (-steps if offset < 0 else steps)


@helper
def _measure(blocks: NDArray[Any], labels: Array2D[np.int32]) -> None:
    for block in blocks:
        block.left, block.top, block.right, block.bottom, block.cells = labels.shape[1], labels.shape[0], 0, 0, 0
    for y in range(labels.shape[0]):
        for x in range(labels.shape[1]):
            block = blocks[labels[y, x]]
            block.left, block.top, block.right = min(block.left, x), min(block.top, y), max(block.right, x + 1)
            block.bottom, block.cells = y + 1, block.cells + 1
