"""Turns a shape of magnetic cells into poles.

A permanent magnet has charge on the faces that its direction crosses. Soft iron is cut into blocks, each with a pole of
its own, and flux runs between neighbouring blocks as current does between the nodes of a circuit.
"""

import math
from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from sim.base.units import Region
from sim.cells.masks import Mask
from sim.jit.arrays import Array2D
from sim.jit.kernel import kernel
from sim.physics.polarity import north_of
from sim.rules.magnetics.field.law import CHARGE, CORE, FieldLaw, Floats, Poles, X, Y, potential_of

Ids = Array2D[np.uint8]

_SIDES = ((1, 0), (-1, 0), (0, 1), (0, -1))
# Poles lie a little under the surface. Those of two magnets in contact would otherwise coincide, and pull no more.
_INSET, BLOCK_CORE = 0.2, 0.45  # in blocks
_LEAST_BLOCK = 2


class Shape(NamedTuple):
    """Cells of magnetic materials, with 0 for any other."""

    ids: Ids
    left: float = 0.0  # where its corner is
    top: float = 0.0
    across: float = 1.0  # the size of a cell
    down: float = 1.0

    def points(self, columns: Floats, rows: Floats) -> Floats:
        return np.stack([self.left + columns * self.across, self.top + rows * self.down], axis=1)

    @property
    def region(self) -> Region:
        """Where it is, if it is terrain."""
        return Region(int(self.left), int(self.top), self.ids.shape[1], self.ids.shape[0])

    @property
    def cell(self) -> float:
        return math.sqrt(self.across * self.down)


class Piece(NamedTuple):
    """Magnetic matter that moves as one."""

    shape: Shape
    poles: Poles  # the permanent ones, and then one of no charge for each block of soft iron
    response: Floats  # [block, block]: the charges that a potential induces, the piece's effect on itself included
    slope: Floats  # [axis, block]: the uniform field that best fits a potential


def piece_of(shape: Shape, records: NDArray[Any], law: FieldLaw, most_poles: int, most_blocks: int) -> Piece:
    """Blocks are made as large as it takes to stay within the two limits."""
    magnets = [number for number in np.unique(shape.ids).tolist() if number and records[number]["magnet_tesla"]]
    permanent = [_permanent(shape, shape.ids == number, records[number], most_poles) for number in magnets]
    nodes, circuit = _circuit(shape, records["susceptibility"][shape.ids] * (shape.ids > 0), most_blocks)
    potentials = np.zeros((len(nodes), len(nodes)))
    _mutual_potentials(law, nodes, potentials)
    response = -np.linalg.solve(np.eye(len(nodes)) + circuit @ potentials, circuit)
    slope = -np.linalg.pinv(nodes[:, :CHARGE] - nodes[:, :CHARGE].sum(axis=0) / max(len(nodes), 1), rcond=1e-6)
    return Piece(shape, np.concatenate([*permanent, nodes]), response, slope)


def _permanent(shape: Shape, where: Mask, material: Any, most: int) -> Poles:
    (north_x, north_y), faces, area = north_of(material), _faces(where), int(where.sum())
    outward = faces[:, 2] * north_x * shape.down + faces[:, 3] * north_y * shape.across
    thickness = 2 * area / len(faces)
    faces, outward = faces[outward != 0], outward[outward != 0]
    for side, blocks in _coarser(where, faces[:, 0], faces[:, 1], _LEAST_BLOCK):
        keys, groups = np.unique(2 * blocks + (outward > 0), return_inverse=True)
        if len(keys) <= most:
            depth = 0.5 - min(_INSET * side, thickness / 4)
            break
    points = shape.points(faces[:, 0] + 0.5 + depth * faces[:, 2], faces[:, 1] + 0.5 + depth * faces[:, 3])
    charges, places = np.bincount(groups, outward), _means(groups, points, outward)
    moment = (charges * ((places - places[0]) * (north_x, north_y)).sum(axis=1)).sum()
    charges *= material["magnet_tesla"] * area * shape.cell**2 / moment  # which makes up for the inset
    return np.column_stack([places, charges, np.full(len(keys), BLOCK_CORE * side * shape.cell)])


def _circuit(shape: Shape, susceptibility: Floats, most: int) -> tuple[Poles, Floats]:
    """The blocks' poles, and the matrix that gives the flux out of each from their potentials."""
    where = susceptibility > 0
    rows, columns = np.nonzero(where)
    if not len(rows):
        return np.zeros((0, 4)), np.zeros((0, 0))
    for side, blocks in _coarser(where, columns, rows, max(math.isqrt(len(rows) // most), 1)):
        keys, groups = np.unique(blocks, return_inverse=True)
        if len(keys) <= most:
            core = BLOCK_CORE * side * shape.cell
            break
    owners = np.full(where.shape, -1)
    owners[where] = groups
    centres = _means(groups, shape.points(columns + 0.5, rows + 0.5), np.ones(len(rows)))
    links = np.zeros((len(keys), len(keys)))
    for near, far, width in ((np.s_[:, :-1], np.s_[:, 1:], shape.down), (np.s_[:-1], np.s_[1:], shape.across)):
        joined = where[near] & where[far] & (owners[near] != owners[far])
        first, second, ours, theirs = (
            plane[part][joined] for plane in (owners, susceptibility) for part in (near, far)
        )
        lengths = np.hypot(*(centres[first] - centres[second]).T).clip(shape.cell)
        np.add.at(links, (first, second), width * 2 * ours * theirs / (ours + theirs) / lengths)
    links += links.T
    nodes = np.column_stack([_surfaced(shape, owners, centres), np.zeros(len(keys)), np.full(len(keys), core)])
    return nodes, np.diag(links.sum(axis=1)) - links


def _surfaced(shape: Shape, owners: NDArray[np.int64], centres: Floats) -> Floats:
    """Induced charge gathers on the surface, so the pole of a block that has any is moved toward it."""
    faces = _faces(owners >= 0)
    outer, groups = np.unique(owners[faces[:, 1], faces[:, 0]], return_inverse=True)
    points = shape.points(faces[:, 0] + 0.5 + faces[:, 2] / 2, faces[:, 1] + 0.5 + faces[:, 3] / 2)
    places = centres.copy()
    places[outer] += (1 - 2 * _INSET) * (_means(groups, points, np.ones(len(faces))) - centres[outer])
    return places


def _faces(where: Mask) -> NDArray[np.int64]:
    """The column and row of each exposed side of a cell, and the way that it faces."""
    around, (height, width), found = np.pad(where, 1), where.shape, []
    for dx, dy in _SIDES:
        rows, columns = np.nonzero(where & ~around[1 + dy : 1 + dy + height, 1 + dx : 1 + dx + width])
        found.append(np.column_stack([columns, rows, np.full((len(rows), 2), (dx, dy))]))
    return np.concatenate(found)


def _coarser(where: Mask, columns: Any, rows: Any, side: int) -> Iterator[tuple[int, NDArray[np.int64]]]:
    """Ever larger blocks: their side, and the one that each cell is in."""
    while True:
        yield side, _cut(where.any(axis=1), side)[rows] * where.shape[1] + _cut(where.any(axis=0), side)[columns]
        side += 1 + side // 4


def _cut(used: Any, side: int) -> NDArray[np.int64]:
    """Numbers the blocks along one axis. The cuts mirror each other, or a symmetric shape would pull to one side."""
    first, last = np.flatnonzero(used)[[0, -1]].tolist()
    length = last + 1 - first
    count = -(-length // side)
    count += length % 2 and not count % 2
    offsets = np.arange(len(used)) - (first + last) / 2
    numbers = np.floor(count / 2 - abs(offsets) * count / length).astype(np.int64)
    return np.where(offsets > 0, count - 1 - numbers, numbers)


def _means(groups: NDArray[np.int64], points: Floats, weights: Floats) -> Floats:
    sums = [np.bincount(groups, points[:, axis] * weights) for axis in (X, Y)]
    return np.stack(sums, axis=1) / np.bincount(groups, weights)[:, None]


@kernel
def _mutual_potentials(law: FieldLaw, nodes: Poles, potentials: Array2D[np.float64]) -> None:
    for one in range(len(nodes)):
        for other in range(len(nodes)):
            dx, dy = nodes[one, X] - nodes[other, X], nodes[one, Y] - nodes[other, Y]
            potentials[one, other] = potential_of(law, dx, dy, nodes[other, CORE])
