"""Finds the parts of the terrain that a cut has set loose, by searching outward from the cut.

The parts around a wound were one mass before it. Each is explored in turn, a chunk's piece at a time, until it meets
another, reaches an anchor or runs out. When one part is left and nothing else held the mass up, that part stays
whether it is anchored or not. So a crater costs a few chunks, and a piece that falls costs its own size.
"""

from collections.abc import Iterator
from typing import Any

import numpy as np

from sim.actors.bodies.terrain_changes import Change
from sim.base.units import Region
from sim.cells.arena import Scratch, appended, room
from sim.cells.filling import Where
from sim.cells.grid import CHUNK
from sim.cells.masks import Mask
from sim.jit import skew_heap
from sim.jit.bits import signed
from sim.jit.kernel import helper, kernel, routine
from sim.physics.islands import chunk_graph
from sim.physics.islands.chunk_graph import EXITS, LABELS, NODES, NONE, SHEETS, SOLIDS, WOUNDS, Cuts, node_at
from sim.physics.islands.parts import (
    FRONTIER_TOTAL,
    FRONTIERS,
    MASS_TOTAL,
    MASSES,
    PARTS,
    TOTALS,
    add_mass,
    add_part,
    is_open,
    join_masses,
    join_parts,
    largest,
    mass_of,
    root,
    take_in,
)
from sim.world.record import WorldRecord, arena_of, grid_of
from sim.world.world import World

CHOSEN = Scratch("islands.chosen", np.int64)  # parts: those to explore next, and at the end those that fall
_PLACE_BITS = 20
KEPT_SHEETS = 256


def loose_islands(world: World, changes: list[Change]) -> Iterator[tuple[Region, Mask]]:
    """The parts that touch neither an edge nor bedrock, except the largest part of a mass that already did not."""
    if not (cuts := [(change.chunk, change.removed, change.bedrock_before) for change in changes if change.cuts]):
        return
    core = world.core
    total = search(core.record(), Cuts(*(np.array(column, np.int64) for column in zip(*cuts, strict=True))))
    for part in core[CHOSEN][:total].tolist():
        left, top, right, bottom = core[PARTS][part][["left", "top", "right", "bottom"]].item()
        draw(core.record(), part, where := np.zeros((bottom - top, right - left), np.bool_))
        yield Region(left, top, right - left, bottom - top), where
    if len(core[LABELS]) > KEPT_SHEETS:
        core.forget(LABELS)


@kernel
def search(world: WorldRecord, cuts: Cuts) -> int:
    """Lists the parts that fall in `CHOSEN`, and counts them."""
    arena = arena_of(world)
    room(arena, TOTALS, 3)[:] = 0
    chunk_graph.begin(world, cuts)
    _find_masses(world, cuts)
    for cut in range(len(cuts.chunks)):
        _find_parts(world, cuts, cut)
    for mass in range(room(arena, TOTALS)[MASS_TOTAL]):
        undecided = 1
        while undecided:
            undecided = _choose_undecided(world, mass)
            for part in room(arena, CHOSEN)[:undecided]:
                _grow(world, cuts, root(room(arena, PARTS), part))
    return _choose_falling(world)


@routine
def _find_masses(world: WorldRecord, cuts: Cuts) -> None:
    """Each wound is one at first. The wounds' sheets are all made, so nothing here adds one."""
    arena = arena_of(world)
    sheets, nodes = room(arena, SHEETS)[: len(cuts.chunks)], room(arena, NODES)
    wounds = sheets[-1].first_node + sheets[-1].nodes
    for wound in nodes[:wounds]:
        if wound.cells:
            wound.owner = add_mass(arena, wound)
    for nth in range(wounds):
        if nodes[nth].cells:
            sheet = sheets[nodes[nth].sheet]
            for way in room(arena, EXITS)[sheet.first_exit : sheet.first_exit + sheet.exits]:
                if way.node == nth:
                    join_masses(arena, nodes[nth].owner, nodes[node_at(world, cuts, WOUNDS, way.x, way.y)].owner)


@routine
def _find_parts(world: WorldRecord, cuts: Cuts, cut: int) -> None:
    """Each solid piece beside a wound starts one."""
    arena, places = arena_of(world), chunk_graph.rims(world, cuts, cut)
    for wound in range(places.shape[0]):
        for piece in range(places.shape[1]):
            if places[wound, piece, 0] != NONE:
                node = node_at(world, cuts, SOLIDS, signed(places[wound, piece, 0]), signed(places[wound, piece, 1]))
                nodes = room(arena, NODES)
                mass = nodes[room(arena, SHEETS)[cut].first_node + wound].owner
                if nodes[node].owner == NONE:
                    _claim(world, add_part(arena, mass, nodes[node]), node)
                else:
                    join_masses(arena, mass, mass_of(arena, nodes[node].owner))


@routine
def _choose_undecided(world: WorldRecord, member: int) -> int:
    """The parts of a mass that must be explored further."""
    arena = arena_of(world)
    masses, parts, total = room(arena, MASSES), room(arena, PARTS), 0
    mass = masses[root(masses, member)]
    chosen, part = room(arena, CHOSEN, mass.parts), mass.first
    while part != NONE:
        if is_open(parts[part]):
            chosen[total], total = part, total + 1
        part = parts[part].next
    return 0 if total == 1 and not mass.anchored and chosen[0] == largest(parts, mass) else total


@routine
def _choose_falling(world: WorldRecord) -> int:
    arena = arena_of(world)
    masses, parts, total = room(arena, MASSES), room(arena, PARTS), 0
    chosen = room(arena, CHOSEN, len(parts))
    for member in range(room(arena, TOTALS)[MASS_TOTAL]):
        mass = masses[root(masses, member)]
        if not mass.listed:
            mass.listed, part, staying = True, mass.first, NONE if mass.anchored else largest(parts, mass)
            while part != NONE:
                if not parts[part].anchored and part != staying:
                    chosen[total], total = part, total + 1
                part = parts[part].next
    return total


@routine
def _grow(world: WorldRecord, cuts: Cuts, part: int) -> None:
    """Takes one new node, or merges with the part that has it."""
    arena = arena_of(world)
    parts, frontiers = room(arena, PARTS), room(arena, FRONTIERS)
    while is_open(parts[part]):
        nearest, mask = frontiers[parts[part].frontier], (1 << _PLACE_BITS) - 1
        parts[part].frontier = skew_heap.merged(frontiers, nearest.left, nearest.right)
        node = node_at(world, cuts, SOLIDS, nearest.key >> _PLACE_BITS & mask, nearest.key & mask)
        owner = room(arena, NODES)[node].owner
        if owner == NONE:
            _claim(world, part, node)
            return
        if root(parts, owner) != part:
            join_parts(arena, part, root(parts, owner))
            return


@routine
def _claim(world: WorldRecord, owner: int, nth: int) -> None:
    arena = arena_of(world)
    part, node = room(arena, PARTS)[owner], room(arena, NODES)[nth]
    node.owner, part.nodes, sheet = owner, part.nodes + 1, room(arena, SHEETS)[node.sheet]
    take_in(part, node)
    room(arena, MASSES)[mass_of(arena, owner)].anchored |= part.anchored
    for way in room(arena, EXITS)[sheet.first_exit : sheet.first_exit + sheet.exits]:
        if way.node == nth:
            new = appended(arena, FRONTIERS, room(arena, TOTALS), FRONTIER_TOTAL)
            entry = room(arena, FRONTIERS)[new]
            entry.key = (_urgency(world, way) << _PLACE_BITS | way.x) << _PLACE_BITS | way.y
            entry.left = entry.right = skew_heap.EMPTY
            part.frontier = skew_heap.merged(room(arena, FRONTIERS), part.frontier, new)


@helper
def _urgency(world: WorldRecord, way: Any) -> int:
    """Lowest first: round the cut, where parts are likely to meet, and then toward an edge, the floor by choice."""
    (rows, columns), column, row = grid_of(world).touched.shape, way.x // CHUNK, way.y // CHUNK
    if chunk_graph.is_cut(world, way.x, way.y):
        return 0
    return 1 + min(rows - 1 - row, 3 * min(row, column, columns - 1 - column))


@kernel
def draw(world: WorldRecord, part: int, where: Where) -> None:
    """Marks the cells of a part of the last search, in an array that covers its box."""
    arena = arena_of(world)
    parts, nodes, sheets, labels = room(arena, PARTS), room(arena, NODES), room(arena, SHEETS), room(arena, LABELS)
    box = parts[part]
    for y in range(box.top, box.bottom):
        for start in range(box.left // CHUNK * CHUNK, box.right, CHUNK):
            sheet = chunk_graph.known_sheet(world, SOLIDS, start, y)
            if sheet != NONE:
                for x in range(max(start, box.left), min(start + CHUNK, box.right)):
                    owner = nodes[sheets[sheet].first_node + labels[sheet, y % CHUNK + 1, x - start + 1]].owner
                    where[y - box.top, x - box.left] = owner != NONE and root(parts, owner) == part
