"""Heat that passes to a body or a solid from another, and from a ray."""

from typing import Annotated, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from sim.actors.bodies.body import Body
from sim.actors.bodies.lattice import lattice_of, unpacked, warmed
from sim.actors.solids.raster import NO_OWNER
from sim.actors.solids.state import SIDES, UNBONDED, SolidWarmth
from sim.base.units import Region
from sim.cells.arena import Scratch
from sim.cells.layers import PER_KELVIN
from sim.cells.masks import bounding
from sim.jit.arrays import Array2D
from sim.jit.kernel import kernel
from sim.physics.heat.bodies import EVERY, due, is_warm
from sim.physics.heat.contact import capacity_of, conductance, decoded, encoded, exchanged
from sim.physics.heat.table import Table, table_of
from sim.rules.heat.bodies import touch
from sim.world.turn import Turn
from sim.world.world import World

_HIT = np.dtype([*((name, np.int64) for name in ("x", "y", "temperature")), ("conductance", np.float64)])
"""A ray that has met the wall of a body or a solid."""
HITS, HIT_TOTAL = Scratch("heat.hits", _HIT), Scratch("heat.hit total", np.int64, least=1)

Points = NDArray[np.complex128]
"""Places in the world, as x + iy."""
Indices = NDArray[np.intp]
_NEGLIGIBLE = 20  # kelvin
_STEPS = np.array([complex(*side) for side in SIDES])


class Matter(NamedTuple):
    """The cells of a body, or of all the solids, in a row."""

    ids: NDArray[np.uint8]
    warmth: SolidWarmth


class _BodyCells:
    def __init__(self, world: World, body: Body) -> None:
        self._world, self._name, lattice = world, body.name, lattice_of(body, world.settings.materials)
        self._ids, self._corner, self._turn = (
            lattice.ids,
            complex(lattice.x, lattice.y),
            complex(lattice.cos, lattice.sin),
        )
        self.matter = Matter(lattice.ids.ravel(), unpacked(body).ravel())

    def skin(self) -> tuple[Indices, Points]:
        """Each bare side: its cell, and the place just outside it."""
        filled, (height, width) = np.pad(self._ids > 0, 1), self._ids.shape
        bare = [(self._ids > 0) & ~filled[Region(1 + dx, 1 + dy, width, height).slices] for dx, dy in SIDES]
        sides, rows, columns = np.nonzero(bare)
        return rows * width + columns, self._corner + (columns + 0.5 + 1j * (rows + 0.5) + _STEPS[sides]) * self._turn

    def at(self, points: Points, slack: int = 0) -> Indices:
        """The cell at each place, or `NO_OWNER`. With `slack`, a place may lie so far outside its frame."""
        local, (height, width) = (points - self._corner) / self._turn, self._ids.shape
        columns, rows = np.floor(local.real).astype(np.intp), np.floor(local.imag).astype(np.intp)
        near = (columns >= -slack) & (columns < width + slack) & (rows >= -slack) & (rows < height + slack)
        cells = rows.clip(0, height - 1) * width + columns.clip(0, width - 1)
        return np.where(near & (self.matter.ids[cells] > 0), cells, NO_OWNER)

    def keep(self) -> None:
        self._world.bodies.set_warmth(self._name, warmed(self.matter.warmth))


def conduct(turn: Turn) -> None:
    """For the bodies whose turn it is. Two that both give heat each do half of the work."""
    world, solids = turn.world, turn.world.solids
    for name in [body.name for body in due(world)]:
        if not (body := world.bodies.get(name)):
            continue
        warm, own = is_warm(world, body), None
        if _stands_out(world, body):
            for other in [each for each in world.bodies.near(body.bounds) if each.name != name]:
                own, theirs = own or _BodyCells(world, body), _BodyCells(world, other)
                cells, points = own.skin()
                share = 0.5 if _stands_out(world, other) else 1.0
                if _pass(world, own.matter, cells, theirs.matter, theirs.at(points), share):
                    own.keep()
                    theirs.keep()
        if solids.cells.size and solids.pieces.near(body.box, 2).any() and (warm or solids.warmth["temperature"].any()):
            cells, points = (own := own or _BodyCells(world, body)).skin()
            if _pass(world, own.matter, cells, _solid_matter(world), _solid_at(world, points), 1.0):
                own.keep()


def between_solids(world: World) -> None:
    solids = world.solids
    if len(solids.pieces.sizes) > 1:
        cells, sides = np.nonzero(solids.sides == UNBONDED)
        own = solids.cells[cells]
        others = _solid_at(world, own["x"] + 1j * own["y"] + _STEPS[sides] * (own["cos"] + 1j * own["sin"]))
        others[solids.pieces.of[others] == solids.pieces.of[cells]] = NO_OWNER
        _pass(world, matter := _solid_matter(world), cells, matter, others, 0.5)


def take_hits(turn: Turn) -> None:
    """Gives the bodies and the solids the rays that have met them."""
    world, total = turn.world, turn.world.core[HIT_TOTAL]
    if total[0]:
        hits, total[0] = world.core[HITS][: total[0]], 0
        points = hits["x"] + 0.5 + 1j * (hits["y"] + 0.5)
        for body in world.bodies.near(bounding(hits["x"], hits["y"]).grown(1)):
            left, top, right, bottom = body.bounds.box
            if (near := (hits["x"] >= left) & (hits["x"] < right) & (hits["y"] >= top) & (hits["y"] < bottom)).any():
                own = _BodyCells(world, body)
                if _receive(table_of(world), own.matter, own.at(points[near], 1), hits[near]):
                    own.keep()
        if world.solids.cells.size:
            world.conducting += _receive(table_of(world), _solid_matter(world), _solid_at(world, points), hits)


def _stands_out(world: World, body: Body) -> bool:
    """Whether it is far enough from ambient to be worth the search for what it touches."""
    if not body.warmth:
        return is_warm(world, body)
    stored = unpacked(body)["temperature"]
    return bool((abs(stored[stored != 0] / PER_KELVIN - world.settings.ambient) > _NEGLIGIBLE).any())


def _solid_matter(world: World) -> Matter:
    return Matter(world.solids.cells["material"].copy(), world.solids.warmth)


def _solid_at(world: World, points: Points) -> Indices:
    xs, ys = np.floor(points.real).astype(np.intp), np.floor(points.imag).astype(np.intp)
    inside, found = (xs >= 0) & (xs < world.size[0]) & (ys >= 0) & (ys < world.size[1]), np.full(len(xs), NO_OWNER)
    if inside.any():
        region = bounding(xs := xs[inside], ys := ys[inside])
        found[inside] = world.solids.owners(region)[ys - region.y, xs - region.x]
    return found


def _pass(world: World, one: Matter, cells: Indices, other: Matter, others: Indices, share: float) -> int:
    pairs = np.stack([cells, others], axis=1)[others != NO_OWNER]
    changes = _exchange(table_of(world), one, other, pairs, share * EVERY)
    world.conducting += changes
    return changes


@kernel
def _exchange(table: Table, one: Matter, other: Matter, pairs: Array2D[np.intp], ticks: float) -> int:
    changes = 0
    for nth in range(len(pairs)):
        cell, near = one.warmth[pairs[nth, 0]], other.warmth[pairs[nth, 1]]
        own, theirs, before = (
            table[one.ids[pairs[nth, 0]]],
            table[other.ids[pairs[nth, 1]]],
            (cell.temperature, near.temperature),
        )
        near.temperature = touch(
            cell, own, near.temperature, theirs, 1.0, ticks * conductance(own, theirs, False), False
        )
        changes += before != (cell.temperature, near.temperature)
    return changes


@kernel
def _receive(table: Table, matter: Matter, cells: Indices, hits: Annotated[NDArray[Any], _HIT]) -> int:
    changes = 0
    for nth, hit in enumerate(hits):
        if cells[nth] != NO_OWNER:
            cell, own = matter.warmth[cells[nth]], table[matter.ids[cells[nth]]]
            before = decoded(cell.temperature, own)
            if before < hit.temperature and own.root:
                after = exchanged(hit.temperature, 0, before, capacity_of(own, 1.0), hit.conductance)[1]
                cell.temperature, changes = encoded(after, own), changes + (after != before)
    return changes
