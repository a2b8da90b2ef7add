"""Terrain as a graph, worked out a chunk at a time and only where a search goes.

A node is one connected piece of one chunk: of its static cells, or of its wounds, the cells that some changes removed.
Cells that meet at a corner are connected, so a diagonal line is one piece.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from sim.cells.arena import Directory, Scratch, appended, room, shaped
from sim.cells.cell import kind_at, properties_at
from sim.cells.grid import CHUNK, STATIC, inside
from sim.cells.labelling import Labels, label_cells
from sim.jit.arrays import Array2D, Array3D
from sim.jit.bits import signed
from sim.jit.kernel import helper, routine
from sim.model.material import INDESTRUCTIBLE
from sim.world.record import WorldRecord, arena_of, grid_of

SOLIDS, WOUNDS, _CUT = range(3)
NONE = -1

_SIDE = CHUNK + 2
_SHEET_TOTAL, _NODE_TOTAL, _EXIT_TOTAL = range(3)


def whole_numbers(*names: str) -> np.dtype[Any]:
    return np.dtype([(name, np.int64) for name in names])


# A sheet is one chunk's solids or wounds, labelled, with a border of one cell from the chunks around. Its nodes go by
# label. An exit is a cell of another chunk that a node is joined to.
SHEETS = Scratch("islands.sheets", whole_numbers("left", "top", "first_node", "nodes", "first_exit", "exits"))
LABELS = Scratch("islands.labels", (np.int32, (_SIDE, _SIDE)))
NODES = Scratch("islands.nodes", whole_numbers("sheet", "cells", "anchored", "owner", "left", "top", "right", "bottom"))
EXITS = Scratch("islands.exits", whole_numbers("node", "x", "y"))

_INDEX, _TOTALS = Scratch("islands.index", np.int32), Scratch("islands.graph totals", np.int64)
_CELLS, _PARENTS = Scratch("islands.cells", np.uint8), Scratch("islands.parents", np.int32)
_RIMS = Scratch("islands.rims", np.int32)


class Cuts(NamedTuple):
    """The chunks that have lost static cells. A word is a row of one, with a bit for each cell."""

    chunks: Array2D[np.int64]  # column and row
    removed: Array2D[np.int64]
    bedrock: Array2D[np.int64]  # as it was before


@routine
def begin(world: WorldRecord, cuts: Cuts) -> None:
    """Forgets the last graph. The first sheets are then the wounds of each cut."""
    index = _index(world)
    index[:], room(arena_of(world), _TOTALS, 3)[:] = NONE, 0
    for nth in range(len(cuts.chunks)):
        index[_CUT, cuts.chunks[nth, 1], cuts.chunks[nth, 0]] = nth
    for nth in range(len(cuts.chunks)):
        _add_sheet(world, cuts, WOUNDS, cuts.chunks[nth, 0], cuts.chunks[nth, 1])


@routine
def node_at(world: WorldRecord, cuts: Cuts, plane: int, x: int, y: int) -> int:
    """It may add a sheet, which puts every view of the graph's arrays out of date."""
    if known_sheet(world, plane, x, y) == NONE:
        _add_sheet(world, cuts, plane, x // CHUNK, y // CHUNK)
    arena, sheet = arena_of(world), known_sheet(world, plane, x, y)
    return room(arena, SHEETS)[sheet].first_node + room(arena, LABELS)[sheet, y % CHUNK + 1, x % CHUNK + 1]


@helper
def known_sheet(world: WorldRecord, plane: int, x: int, y: int) -> int:
    return signed(_index(world)[plane, y // CHUNK, x // CHUNK])


@helper
def is_cut(world: WorldRecord, x: int, y: int) -> bool:
    return known_sheet(world, _CUT, x, y) != NONE


@routine
def rims(world: WorldRecord, cuts: Cuts, cut: int) -> Array3D[np.int32]:
    """For each wound's label and each solid's in one chunk, the x and y of a solid cell where they meet, or `NONE`."""
    arena, left, top = arena_of(world), cuts.chunks[cut, 0] * CHUNK, cuts.chunks[cut, 1] * CHUNK
    node_at(world, cuts, SOLIDS, left, top)
    sheets, solid = room(arena, SHEETS), known_sheet(world, SOLIDS, left, top)
    wounds, solids = room(arena, LABELS)[cut], room(arena, LABELS)[solid]
    found = shaped(arena, _RIMS, (sheets[cut].nodes, sheets[solid].nodes, 2))
    found[:] = NONE
    for y in range(1, _SIDE - 1):
        for x in range(1, _SIDE - 1):
            wound = wounds[y, x]
            if wound:
                for near_y in range(y - 1, y + 2):
                    for near_x in range(x - 1, x + 2):
                        piece = solids[near_y, near_x]
                        if piece:
                            found[wound, piece, 0], found[wound, piece, 1] = left + near_x - 1, top + near_y - 1
    return found


@routine
def _index(world: WorldRecord) -> Array3D[np.int32]:
    """Each chunk's sheet of solids, its sheet of wounds, and its place among the cuts."""
    rows, columns = grid_of(world).touched.shape
    return shaped(arena_of(world), _INDEX, (3, rows, columns))


@routine
def _add_sheet(world: WorldRecord, cuts: Cuts, plane: int, column: int, row: int) -> None:
    arena = arena_of(world)
    totals, cells = room(arena, _TOTALS), shaped(arena, _CELLS, (_SIDE, _SIDE))
    _index(world)[plane, row, column] = nth = appended(arena, SHEETS, totals, _SHEET_TOTAL)
    sheet, labels = room(arena, SHEETS)[nth], room(arena, LABELS, nth + 1)[nth]
    sheet.left, sheet.top = column * CHUNK, row * CHUNK
    _copy_cells(world, cuts, plane, sheet, cells)
    labels[:] = 0
    sheet.first_node = totals[_NODE_TOTAL]
    sheet.nodes = 1 + label_cells(cells, 1, labels, room(arena, _PARENTS, cells.size + 1))
    totals[_NODE_TOTAL] += sheet.nodes
    nodes = room(arena, NODES, totals[_NODE_TOTAL])[sheet.first_node : totals[_NODE_TOTAL]]
    for node in nodes:
        node.sheet, node.cells, node.anchored, node.owner = nth, 0, 0, NONE
        node.left, node.top, node.right, node.bottom = world.width, world.height, 0, 0
    _measure(world, cuts, nth if plane == WOUNDS else NONE, sheet, labels, nodes)
    _list_exits(arena, totals, sheet, labels)


@helper
def _copy_cells(world: WorldRecord, cuts: Cuts, plane: int, sheet: Any, cells: Array2D[np.uint8]) -> None:
    grid, index = grid_of(world), _index(world)
    for row in range(_SIDE):
        for column in range(_SIDE):
            x, y = sheet.left + column - 1, sheet.top + row - 1
            if not inside(grid, x, y):
                cells[row, column] = 0
            elif plane == SOLIDS:
                cells[row, column] = kind_at(grid, x, y) == STATIC
            else:
                cut = index[_CUT, y // CHUNK, x // CHUNK]
                cells[row, column] = cut != NONE and _bit(cuts.removed[cut], x, y)


@helper
def _bit(words: NDArray[np.int64], x: int, y: int) -> bool:
    return words[y % CHUNK] >> x % CHUNK & 1 != 0


@helper
def _measure(world: WorldRecord, cuts: Cuts, cut: int, sheet: Any, labels: Labels, nodes: NDArray[Any]) -> None:
    """A node is anchored by bedrock, or by a cell at the edge of the world."""
    grid = grid_of(world)
    for y in range(sheet.top, sheet.top + CHUNK):
        for x in range(sheet.left, sheet.left + CHUNK):
            label = labels[y - sheet.top + 1, x - sheet.left + 1]
            if label:
                node, edge = nodes[label], (x == 0) | (y == 0) | (x == grid.width - 1) | (y == grid.height - 1)
                hard = properties_at(grid, x, y).hardness >= INDESTRUCTIBLE
                node.anchored |= edge | (hard if cut == NONE else _bit(cuts.bedrock[cut], x, y))
                node.left, node.top = min(node.left, x), min(node.top, y)
                node.right, node.bottom, node.cells = max(node.right, x + 1), y + 1, node.cells + 1


@helper
def _list_exits(arena: Directory, totals: NDArray[np.int64], sheet: Any, labels: Labels) -> None:
    """One cell of each stretch of the border that lies in one piece and one chunk."""
    sheet.first_exit, sheet.exits = totals[_EXIT_TOTAL], 0
    exits = room(arena, EXITS, sheet.first_exit + 4 * _SIDE)[sheet.first_exit :]
    for side in range(4):
        last, fixed = 0, (_SIDE - 1) * (side & 1)
        for along in range(_SIDE):
            x, y = (along, fixed) if side < 2 else (fixed, along)
            label = labels[y, x]
            if label and (label != last or along == 1 or along == _SIDE - 1):
                found = exits[sheet.exits]
                found.node, found.x, found.y = sheet.first_node + label, sheet.left + x - 1, sheet.top + y - 1
                sheet.exits += 1
            last = label
    totals[_EXIT_TOTAL] += sheet.exits
