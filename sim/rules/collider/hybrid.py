"""Linked segments for the surface, and the cells themselves for the inside.

Triangles under the surface would bring their seams back, and pass a deeply buried body from one to the next. So a
buried body is instead slid toward the nearest place where it fits, until the segments can take over.
"""

import math

import numpy as np
from numpy.typing import NDArray

from sim.actors.bodies.body import Body
from sim.actors.bodies.colliders import ColliderOptions
from sim.actors.bodies.raster import covered
from sim.base.units import Region
from sim.cells.cell import kind_at
from sim.cells.grid import KIND_MASK, STATIC, Grid
from sim.jit.arrays import Array2D
from sim.jit.kernel import helper, kernel
from sim.model.version import Version
from sim.rules.collider.parameters import TOLERANCE
from sim.world.turn import Turn
from sim.world.world import World

_CELLS_A_TICK = 1.0
_FARTHEST = 512
_PROBES_ACROSS = 24
_BURIED_SHARE = 1 / 3

# Up comes first, and wins a tie.
_WAYS = np.array(
    [(math.sin(turn), -math.cos(turn)) for nth in range(9) for turn in (nth * math.pi / 8, -nth * math.pi / 8)][1:-1]
)


def run(turn: Turn) -> None:
    bodies = turn.world.bodies
    if not bodies.all():
        bodies.notice_terrain()
        return
    shaping = ColliderOptions("chains", turn[TOLERANCE])
    for body in bodies.intruders(shaping):
        probes = _probes_if_buried(turn.world, body)
        if probes is not None and (way := _way_out(turn.grid, probes, _WAYS)) >= 0:
            bodies.hold(body.name, *(_WAYS[way] * _CELLS_A_TICK).tolist())
    bodies.prepare(shaping)


VERSION = Version(
    id="hybrid",
    badge="default",
    summary="Bodies move over linked segments, and one that is buried is pushed out through the cells.",
    why="It is as smooth as chains, and frees a body from any depth.",
    flaws="A buried body takes the shortest way out, even into a sealed cave.",
    choose_when="You have no engine to match.",
    demo="ball-run",
    parameters=(TOLERANCE,),
    run=run,
)


def _probes_if_buried(world: World, body: Body) -> NDArray[np.int64] | None:
    """Some of the cells under a body, as x and y, if terrain fills its middle or a good share of it."""
    cells, middle = world.cells, Region(math.floor(body.x), math.floor(body.y), 1, 1)
    region = body.bounds.clipped(cells.region)
    step = min(region.width, region.height) // _PROBES_ACROSS + 1
    solid = cells.state[region.slices][::step, ::step] & KIND_MASK == STATIC
    if region.empty or not solid.any():
        return None
    under = covered(body, region, step)
    pierced = (cells.kinds(middle.clipped(cells.region)) == STATIC).any() and covered(body, middle).all()
    if not pierced and np.count_nonzero(under & solid) <= _BURIED_SHARE * np.count_nonzero(under):
        return None
    return np.ascontiguousarray(np.argwhere(under)[:, ::-1] * step + region[:2]) if under.any() else None


@kernel
def _way_out(grid: Grid, probes: Array2D[np.int64], ways: Array2D[np.float64]) -> int:
    """The direction in which the probes first come clear, or -1."""
    for distance in range(1, _FARTHEST):
        for way in range(len(ways)):
            if _clear(grid, probes, round(ways[way, 0] * distance), round(ways[way, 1] * distance)):
                return way
    return -1


@helper
def _clear(grid: Grid, probes: NDArray[np.int64], dx: int, dy: int) -> bool:
    for nth in range(len(probes)):
        x, y = probes[nth, 0] + dx, probes[nth, 1] + dy
        if not (0 <= x < grid.width and 0 <= y < grid.height) or kind_at(grid, x, y) == STATIC:
            return False
    return True
