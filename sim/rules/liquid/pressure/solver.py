"""Finds the pressures at which every node passes on exactly what it receives.

The matrix is a graph Laplacian. With each system's nodes in order from left to right it is a narrow skyline, about as
wide as a column has strata, so it is factored directly: the answer is exact however long the pipes are.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from sim.cells.arena import Directory, Scratch, room, shaped
from sim.cells.runs import find, unite
from sim.jit.kernel import helper, routine
from sim.rules.liquid.pressure.strata import Strata

MOST_STRATA = 96
"""Where a system has more than this in one column, as in a sponge, the links there are shut."""

_SINGULAR = 1e-7


class Skyline(NamedTuple):
    system: NDArray[np.int32]  # by node: the first node that pipes connect it to
    rank: NDArray[np.int32]  # by node: its row of the matrix
    first: NDArray[np.int32]  # by row: its first column that is not zero
    base: NDArray[np.int64]  # by row: where its column 0 would be in the matrix
    values: NDArray[np.float64]  # by row: the right-hand side, and then the answer


_LINKS = Scratch("liquid.skyline.links", np.int32)
_BASES = Scratch("liquid.skyline.bases", np.int64)
_VALUES = Scratch("liquid.skyline.values", np.float64)


@helper
def skyline_in(arena: Directory, nodes: int) -> Skyline:
    links = shaped(arena, _LINKS, (3, nodes))
    return Skyline(links[0], links[1], links[2], room(arena, _BASES, nodes), room(arena, _VALUES, nodes))


@routine
def arrange(strata: Strata, size: int, pipes: NDArray[Any], skyline: Skyline) -> int:
    """Groups `size` nodes into systems, and lays out the matrix. Returns how many entries it has."""
    system, rank, first, base, _ = skyline
    for node in range(size):
        system[node] = node
    for pipe in pipes:
        if pipe.b >= 0:
            unite(system, pipe.a, pipe.b)
    _rank(strata, size, pipes, skyline)
    for row in range(size):
        first[row] = row
    for pipe in pipes:
        if pipe.b >= 0 and not _is_shut(strata, skyline, pipe):
            row = max(rank[pipe.a], rank[pipe.b])
            first[row] = min(first[row], min(rank[pipe.a], rank[pipe.b]))
    entries = 0
    for row in range(size):
        base[row] = entries - first[row]
        entries += row - first[row] + 1
    return entries


@helper
def _rank(strata: Strata, size: int, pipes: NDArray[Any], skyline: Skyline) -> None:
    """Sorts by system. A pocket comes right after the last stratum that it touches, which keeps its row short."""
    system, rank, last_pipe, next_row, _ = skyline
    for node in range(size):
        system[node], last_pipe[node], next_row[node] = find(system, node), -1, 0
        next_row[system[node]] += 1
    rows = 0
    for node in range(size):
        next_row[node], rows = rows, rows + next_row[node]
        rank[node] = next_row[node]
    for nth in range(pipes.size):
        if pipes[nth].b >= strata.total:
            last_pipe[pipes[nth].b] = nth
    nth = 0
    for node in range(strata.total):
        row = rank[node] = next_row[system[node]]
        while nth < pipes.size and pipes[nth].a == node:
            if pipes[nth].b >= strata.total and last_pipe[pipes[nth].b] == nth:
                row = rank[pipes[nth].b] = row + 1
            nth += 1
        next_row[system[node]] = row + 1


@helper
def solve(strata: Strata, size: int, pipes: NDArray[Any], skyline: Skyline, matrix: NDArray[np.float64]) -> None:
    """Sets each node's pressure and each pipe's flux. The outside is at pressure 0."""
    nodes, (_, rank, _, base, values) = strata.nodes, skyline
    matrix[:] = 0
    for node in range(size):
        values[rank[node]] = nodes[node].surplus
    for pipe in pipes:
        if pipe.b >= 0 and _is_shut(strata, skyline, pipe):
            pipe.conductance = pipe.bias = 0.0
            continue
        a = rank[pipe.a]
        matrix[base[a] + a] += pipe.conductance
        values[a] -= pipe.bias
        if pipe.b >= 0:
            b = rank[pipe.b]
            matrix[base[b] + b] += pipe.conductance
            matrix[base[max(a, b)] + min(a, b)] -= pipe.conductance
            values[b] += pipe.bias
    _eliminate(size, skyline, matrix)
    for node in range(size):
        nodes[node].pressure = values[rank[node]]
    for pipe in pipes:
        pipe.flux = pipe.conductance * (nodes[pipe.a].pressure - pressure_of(nodes, pipe.b)) + pipe.bias


@helper
def pressure_of(nodes: NDArray[Any], node: int) -> float:
    return nodes[node].pressure if node >= 0 else 0.0


@helper
def _is_shut(strata: Strata, skyline: Skyline, pipe: Any) -> bool:
    return pipe.b < strata.total and abs(skyline.rank[pipe.a] - skyline.rank[pipe.b]) > MOST_STRATA


@helper
def _eliminate(size: int, skyline: Skyline, matrix: NDArray[np.float64]) -> None:
    """An LDLᵀ factoring in place, with D inverted. A sealed system has no pressure of its own: its last node gets 0."""
    _, _, first, base, values = skyline
    for row in range(size):
        here = base[row]
        for column in range(first[row] + 1, row):
            total = 0.0
            for k in range(max(first[row], first[column]), column):
                total += matrix[np.uint64(here + k)] * matrix[np.uint64(base[column] + k)]
            matrix[here + column] -= total
        pivot = matrix[here + row]
        for column in range(first[row], row):
            factor = matrix[here + column] * matrix[base[column] + column]
            pivot -= factor * matrix[here + column]
            values[row] -= factor * values[column]
            matrix[here + column] = factor
        matrix[here + row] = 1 / pivot if pivot > _SINGULAR else 0.0
    for row in range(size):
        values[row] *= matrix[base[row] + row]
    for row in range(size - 1, -1, -1):
        for column in range(first[row], row):
            values[column] -= matrix[base[row] + column] * values[row]
