"""What a search knows so far: masses, which were connected before a cut, and their parts, which are connected now.

Both merge as the search goes on, and one that has merged into another names it as its `parent`. A mass lists its parts
in the order in which it met them, which is the order in which they fall.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from sim.cells.arena import Directory, Scratch, appended, room
from sim.jit import skew_heap
from sim.jit.kernel import helper, routine
from sim.physics.islands.chunk_graph import NONE, whole_numbers

MASSES = Scratch("islands.masses", whole_numbers("parent", "anchored", "wounds", "parts", "first", "last", "listed"))
PARTS = Scratch(
    "islands.parts",
    whole_numbers(
        *("parent", "mass", "previous", "next", "nodes", "cells", "anchored", "left", "top", "right", "bottom"),
        "frontier",  # a heap of the cells that it has yet to explore
    ),
)
FRONTIERS = Scratch("islands.frontiers", skew_heap.NODE)
TOTALS = Scratch("islands.totals", np.int64)
MASS_TOTAL, PART_TOTAL, FRONTIER_TOTAL = range(3)


@helper
def root(records: NDArray[Any], member: int) -> int:
    while records[member].parent != member:
        records[member].parent = records[records[member].parent].parent
        member = records[member].parent
    return member


@helper
def mass_of(arena: Directory, part: int) -> int:
    parts = room(arena, PARTS)
    return root(room(arena, MASSES), parts[root(parts, part)].mass)


@helper
def is_open(part: Any) -> bool:
    return part.frontier != skew_heap.EMPTY and not part.anchored


@routine
def add_mass(arena: Directory, wound: Any) -> int:
    nth = appended(arena, MASSES, room(arena, TOTALS), MASS_TOTAL)
    mass = room(arena, MASSES)[nth]
    mass.parent, mass.anchored, mass.wounds, mass.parts = nth, wound.anchored, 1, 0
    mass.first, mass.last, mass.listed = NONE, NONE, False
    return nth


@routine
def add_part(arena: Directory, mass: int, node: Any) -> int:
    """It is empty, and lies where the node does."""
    nth = appended(arena, PARTS, room(arena, TOTALS), PART_TOTAL)
    parts, masses = room(arena, PARTS), room(arena, MASSES)
    part = parts[nth]
    part.parent, part.mass, part.previous, part.next = nth, mass, NONE, NONE
    part.nodes, part.cells, part.anchored, part.frontier = 0, 0, 0, skew_heap.EMPTY
    part.left, part.top, part.right, part.bottom = node.left, node.top, node.right, node.bottom
    _extend(parts, masses[root(masses, mass)], nth, nth, 1)
    return nth


@helper
def take_in(part: Any, other: Any) -> None:
    """`other` is a node or a part."""
    part.cells, part.anchored = part.cells + other.cells, part.anchored | other.anchored
    part.left, part.top = min(part.left, other.left), min(part.top, other.top)
    part.right, part.bottom = max(part.right, other.right), max(part.bottom, other.bottom)


@routine
def join_masses(arena: Directory, one: int, other: int) -> None:
    masses = room(arena, MASSES)
    small, large = masses[root(masses, one)], masses[root(masses, other)]
    if small.parent != large.parent:
        if small.wounds + small.parts > large.wounds + large.parts:
            small, large = large, small
        small.parent, large.anchored = large.parent, large.anchored | small.anchored
        large.wounds += small.wounds
        if small.parts:
            _extend(room(arena, PARTS), large, small.first, small.last, small.parts)


@routine
def join_parts(arena: Directory, one: int, other: int) -> None:
    """Neither has merged into another."""
    join_masses(arena, mass_of(arena, one), mass_of(arena, other))
    parts, mass = room(arena, PARTS), room(arena, MASSES)[mass_of(arena, one)]
    small, large = (parts[one], parts[other]) if parts[one].nodes <= parts[other].nodes else (parts[other], parts[one])
    if small.previous == NONE:
        mass.first = small.next
    else:
        parts[small.previous].next = small.next
    if small.next == NONE:
        mass.last = small.previous
    else:
        parts[small.next].previous = small.previous
    mass.parts, small.parent, large.nodes = mass.parts - 1, large.parent, large.nodes + small.nodes
    large.frontier = skew_heap.merged(room(arena, FRONTIERS), large.frontier, small.frontier)
    take_in(large, small)


@routine
def largest(parts: NDArray[Any], mass: Any) -> int:
    found = part = mass.first
    while part != NONE:
        found, part = part if parts[part].cells > parts[found].cells else found, parts[part].next
    return found


@helper
def _extend(parts: NDArray[Any], mass: Any, first: int, last: int, count: int) -> None:
    if mass.last == NONE:
        mass.first = first
    else:
        parts[mass.last].next = first
    parts[first].previous, mass.last, mass.parts = mass.last, last, mass.parts + count
