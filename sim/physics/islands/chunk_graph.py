"""Terrain as a graph, worked out a chunk at a time and only where a search goes.

A node is one connected piece of one chunk. Cells that meet at a corner are connected, so a diagonal line is one piece.
"""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sim.actors.bodies.colliders import Chunk, chunk_region, chunks_in
from sim.actors.bodies.terrain_changes import Change
from sim.base.units import Cell, Region
from sim.cells.grid import CHUNK, STATIC
from sim.cells.labelling import Labels, label
from sim.cells.masks import Mask
from sim.jit.arrays import Array2D
from sim.jit.kernel import kernel
from sim.world.world import World

Node = tuple[Chunk, int]

_SIDE = CHUNK + 2


class ChunkLabels(NamedTuple):
    """The pieces of one chunk. The lists go by label."""

    labels: Labels  # with a border of one cell from the chunks around
    sizes: list[int]
    anchored: list[bool]  # whether it has bedrock, or a cell at the edge of the world
    exits: list[list[Cell]]  # cells of other chunks that it is joined to


class ChunkGraph:
    """The static cells of a world, and the wounds in them: the cells that some changes removed."""

    def __init__(self, world: World, cuts: Mapping[Chunk, Change]) -> None:
        self._world, self._cuts = world, cuts
        self._removed = {chunk: change.removed for chunk, change in cuts.items()}
        self._solids: dict[Chunk, ChunkLabels] = {}
        self.wounds = {chunk: self._survey_wounds(chunk) for chunk in cuts}

    def solids(self, chunk: Chunk) -> ChunkLabels:
        if chunk not in self._solids:
            cells, window = self._world.cells, chunk_region(chunk).grown(1)
            part, solid = window.clipped(cells.region), np.zeros((_SIDE, _SIDE), np.bool_)
            solid[part.slices_in(window)] = cells.kinds(part) == STATIC
            self._solids[chunk] = self._sheet(chunk, solid, self._world.bodies.terrain.bedrock(chunk))
        return self._solids[chunk]

    def solid_at(self, cell: Cell) -> Node:
        chunk = chunk_of(cell)
        return chunk, _label_at(self.solids(chunk), cell)

    def wound_at(self, cell: Cell) -> Node:
        chunk = chunk_of(cell)
        return chunk, _label_at(self.wounds[chunk], cell)

    def rims(self, chunk: Chunk) -> Iterator[tuple[Node, Node]]:
        """Each wound of a chunk, with each solid piece beside it."""
        wounds, solids, (left, top, _, _) = self.wounds[chunk], self.solids(chunk), chunk_region(chunk).grown(1)
        places = np.full((len(wounds.sizes), len(solids.sizes)), -1, np.int32)
        _find_rims(wounds.labels, solids.labels, places)
        for wound, piece in np.argwhere(places >= 0).tolist():
            y, x = divmod(int(places[wound, piece]), _SIDE)
            yield (chunk, wound), self.solid_at((left + x, top + y))

    def cells_of(self, nodes: list[Node]) -> tuple[Region, Mask]:
        """Whole chunks that hold some solid pieces, and which of their cells are in those pieces."""
        columns, rows = zip(*(chunk for chunk, _ in nodes), strict=True)
        left, top = min(columns) * CHUNK, min(rows) * CHUNK
        region = Region(left, top, (max(columns) + 1) * CHUNK - left, (max(rows) + 1) * CHUNK - top)
        mask = np.zeros((region.height, region.width), np.bool_)
        for chunk, piece in nodes:
            mask[chunk_region(chunk).moved(-left, -top).slices] |= self.solids(chunk).labels[1:-1, 1:-1] == piece
        return region, mask

    def _survey_wounds(self, chunk: Chunk) -> ChunkLabels:
        window, removed = chunk_region(chunk).grown(1), np.zeros((_SIDE, _SIDE), np.bool_)
        for other in self._removed.keys() & chunks_in(window):
            part = (theirs := chunk_region(other)).clipped(window)
            cells = self._removed[other][part.slices_in(theirs)]
            removed[part.slices_in(window)] = cells
        return self._sheet(chunk, removed, self._cuts[chunk].bedrock_before)

    def _sheet(self, chunk: Chunk, cells: Mask, bedrock: Mask) -> ChunkLabels:
        labels, count = label(cells, corners=True)
        (left, top, _, _), (width, height) = chunk_region(chunk), self._world.size
        sizes, anchored = np.zeros(count + 1, np.int64), np.zeros(count + 1, np.bool_)
        _measure(labels, bedrock, (-left, -top, width - 1 - left, height - 1 - top), sizes, anchored)
        exits: list[list[Cell]] = [[] for _ in range(count + 1)]
        found = np.empty((4 * _SIDE, 3), np.int64)
        for piece, x, y in found[: _find_exits(labels, found)].tolist():
            exits[piece].append((left + x - 1, top + y - 1))
        return ChunkLabels(labels, sizes.tolist(), anchored.tolist(), exits)


def chunk_of(cell: Cell) -> Chunk:
    return cell[0] // CHUNK, cell[1] // CHUNK


def _label_at(chunk_labels: ChunkLabels, cell: Cell) -> int:
    return int(chunk_labels.labels[cell[1] % CHUNK + 1, cell[0] % CHUNK + 1])


@kernel
def _measure(
    labels: Labels,
    bedrock: Array2D[np.bool_],
    edges: tuple[int, int, int, int],
    sizes: NDArray[np.int64],
    anchored: Mask,
) -> None:
    left, top, right, bottom = edges
    for y in range(CHUNK):
        for x in range(CHUNK):
            piece = labels[y + 1, x + 1]
            if piece:
                sizes[np.uint32(piece)] += 1
                if bedrock[y, x] | (x == left) | (x == right) | (y == top) | (y == bottom):
                    anchored[piece] = True


@kernel
def _find_exits(labels: Labels, found: Array2D[np.int64]) -> int:
    """Lists one cell of each stretch of the border that lies in one piece and one chunk."""
    count = 0
    for side in range(4):
        last, fixed = 0, (_SIDE - 1) * (side & 1)
        for along in range(_SIDE):
            x, y = (along, fixed) if side < 2 else (fixed, along)
            piece = labels[y, x]
            if piece and (piece != last or along == 1 or along == _SIDE - 1):
                found[count, 0], found[count, 1], found[count, 2] = piece, x, y
                count += 1
            last = piece
    return count


@kernel
def _find_rims(wounds: Labels, solids: Labels, places: Labels) -> None:
    """For each wound and solid piece that meet, notes a cell of the piece."""
    for y in range(1, _SIDE - 1):
        for x in range(1, _SIDE - 1):
            wound = wounds[y, x]
            if wound:
                for near_y in range(y - 1, y + 2):
                    for near_x in range(x - 1, x + 2):
                        piece = solids[np.uint32(near_y), np.uint32(near_x)]
                        if piece:
                            places[wound, piece] = near_y * _SIDE + near_x
