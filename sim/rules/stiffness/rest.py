"""Which solids are awake. A piece sleeps once it has stayed put, and nothing that moves is near it."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sim.actors.bodies import broad_phase
from sim.actors.bodies.body import Body
from sim.actors.solids.state import REST_TICKS, SIDES, SolidCells
from sim.base.units import TICKS_PER_SECOND
from sim.cells.cell import amount_at
from sim.cells.grid import FULL, LIQUID, POWDER, Grid
from sim.cells.masks import Mask
from sim.jit.arrays import Array2D
from sim.jit.bits import signed
from sim.jit.kernel import helper, kernel
from sim.model.version import Trait
from sim.physics.solids.softening import softness
from sim.rules.stiffness.ground import firm, heap_mass, is_bed, kind_near, nearest
from sim.world.world import World

_HEAP_SHIFT = 11  # above those, the low bits of the mass of powder on it
_ALL_BUT_LOADS = (1 << _HEAP_SHIFT) - 1
_SOFTNESS_STEPS = 30
_LEAST_LOAD = 4.0  # in cells of water. Where a lesser one lies is no matter
_REST_CELLS = 0.1
_ROAMING = 25  # times as far as counts as rest
_LOITER_TICKS = 240
_CALMING = 0.7  # the share of its speed that a piece keeps in each tick after that
_SPRING_CELLS = 1.0  # how far a piece may go in a tick beyond what its speed foretells


class Awake(NamedTuple):
    cells: Mask
    bodies: list[Body]  # those that could touch them, or lean on one that does


def find_awake(world: World) -> Awake | None:
    """Wakes what has been disturbed, and what that could reach in this tick."""
    solids, bodies = world.solids, world.bodies.all()
    cells, pieces = solids.cells, solids.pieces
    if world.tick == 0:  # building wakes nothing, so that folding it into the start changes nothing
        cells["still"] = 0
    note_surroundings(world, wakes=True)
    restless = pieces.add_up(cells["still"] < REST_TICKS) > 0
    moving = np.concatenate([restless, np.array([not body.asleep for body in bodies], np.bool_)])
    if not moving.any():
        return None
    speeds = np.zeros(len(restless))
    np.maximum.at(speeds, pieces.of, abs(cells["vx"]) + abs(cells["vy"]))
    speeds = np.append(speeds, [abs(body.vx) + abs(body.vy) + abs(body.spin) * body.reach for body in bodies])
    travel = (speeds + world.settings.gravity / TICKS_PER_SECOND) / TICKS_PER_SECOND + _SPRING_CELLS
    boxes = np.concatenate([pieces.boxes, broad_phase.boxes_of(bodies)])
    boxes += travel[:, None] * (-1, -1, 1, 1)
    awake = [nth for nth in broad_phase.reached(boxes[moving], boxes) if nth < len(restless)]
    if not awake:
        return None
    near = [bodies[nth] for nth in broad_phase.reached(boxes[awake], boxes[len(restless) :])]
    shaken = broad_phase.reached(boxes[: len(restless)][restless], boxes)
    jostled = (bodies[nth - len(restless)] for nth in shaken if nth >= len(restless))
    world.bodies.wake_named(body.name for body in jostled if body.asleep)
    return Awake((np.bincount(awake, minlength=len(restless)) > 0)[pieces.of], near)


def note_surroundings(world: World, wakes: bool) -> None:
    """Records what each cell has around it. With `wakes`, a cell that finds a change is disturbed."""
    cells, pieces = world.solids.cells, world.solids.pieces
    company = np.zeros(len(pieces.sizes), np.uint16)
    sleepers = [body for body in world.bodies.all() if body.asleep]
    for nth in broad_phase.reached(pieces.boxes, broad_phase.boxes_of(sleepers)):
        company += pieces.near(sleepers[nth].box, 1)
    _look_around(
        world.cells.grid,
        cells,
        company[pieces.of],
        _burdens(world),
        wakes,
        world.settings.has("coupling", Trait.UNIFIES),
    )


def _burdens(world: World) -> NDArray[np.int64]:
    """A digest of the load on each cell's piece and of its softness, so coarse that a ripple does not change it."""
    solids, burdens = world.solids, np.zeros(len(world.solids.cells))
    if world.settings.has("coupling", Trait.UNIFIES):
        pieces, forces = solids.pieces, abs(solids.loads["x"]) + abs(solids.loads["y"])
        total, lift = pieces.add_up(forces), pieces.add_up(solids.loads["displaced"])
        place = pieces.add_up(forces * solids.cells["x"]) / np.maximum(total, _LEAST_LOAD) * (total > _LEAST_LOAD)
        burdens += (np.floor(np.sqrt(total)) + 3 * np.floor(place / 4) + 5 * np.floor(np.sqrt(lift)))[pieces.of]
    if world.settings.has("fracture", Trait.SOFTENS):
        burdens += 7 * np.rint(_SOFTNESS_STEPS * (1 - softness(world)))
    return burdens.astype(np.int64)


def count_rest(world: World, cells: SolidCells, pieces: NDArray[np.int32], harmed: Mask) -> None:
    """It goes by distance rather than speed. A piece that only fidgets is slowed, and then let sleep."""
    limit = min(_REST_CELLS, world.settings.gravity / 100 or _REST_CELLS)  # the top of a slow throw is not rest
    strayed = np.zeros((pieces.max() + 1, 2), np.bool_)
    _count_rest(cells, pieces, harmed, _single((_ROAMING * limit) ** 2), _single(limit**2), strayed)


def _single(number: float) -> float:
    """Rounded as the ways that it is compared with are."""
    return float(np.float32(number))


def stop_sleepers(cells: SolidCells, awake: Awake | None) -> None:
    """Stops all that are not awake."""
    if not (awake and awake.cells.all()):
        for name in ("vx", "vy", "spin", "loitered"):
            cells[name][~awake.cells if awake else ...] = 0


@kernel
def _count_rest(
    cells: SolidCells,
    pieces: NDArray[np.int32],
    harmed: NDArray[np.bool_],
    roaming: float,
    resting: float,
    strayed: Array2D[np.bool_],
) -> None:
    """The limits are squared. `strayed` is room to note which pieces are harmed or have passed each."""
    for nth, cell in enumerate(cells):
        strayed[pieces[nth], 0] |= harmed[nth] or _squared(cell.roamed) > roaming
        strayed[pieces[nth], 1] |= harmed[nth] or _squared(cell.moved) > resting
    for nth, cell in enumerate(cells):
        travelled, disturbed = strayed[pieces[nth], 0], strayed[pieces[nth], 1]
        if travelled:
            cell.roamed[0] = cell.roamed[1] = 0
        if disturbed:
            cell.moved[0] = cell.moved[1] = 0
        cell.loitered = 0 if travelled else min(signed(cell.loitered) + 1, _LOITER_TICKS)
        fidgeting = cell.loitered == _LOITER_TICKS
        cell.still = 0 if disturbed and not fidgeting else min(signed(cell.still) + 1, REST_TICKS)
        if fidgeting:
            cell.vx, cell.vy, cell.spin = cell.vx * _CALMING, cell.vy * _CALMING, cell.spin * _CALMING


@helper
def _squared(way: NDArray[np.float32]) -> float:
    return way[0] * way[0] + way[1] * way[1]


@kernel
def _look_around(
    grid: Grid, cells: SolidCells, company: NDArray[np.uint16], burdens: NDArray[np.int64], wakes: bool, sloshes: bool
) -> None:
    """It also lets go of the pins whose terrain has gone.

    If liquid `sloshes` against solids, one that only fidgets ignores its load, which its own ripples keep changing.
    """
    for nth in range(len(cells)):
        cell = cells[nth]
        x, y = math.floor(cell.x), math.floor(cell.y)
        footing = _footing(grid, x, y) | (int(heap_mass(grid, cell.x, cell.y)) + burdens[nth] & 31) << _HEAP_SHIFT
        felt = (footing ^ cell.footing) & (_ALL_BUT_LOADS if sloshes and cell.loitered == _LOITER_TICKS else -1)
        if wakes and (felt or company[nth] < cell.company):
            cell.still = 0
        cell.footing, cell.company = footing, company[nth]
        for side in range(4 if cell.pins else 0):
            if not firm(grid, x + SIDES[side][0], y + SIDES[side][1]):
                cell.pins &= ~(1 << side)


@helper
def _footing(grid: Grid, x: int, y: int) -> int:
    """A bit for each cell of terrain around a place, for a bed of powder under it, and for liquid in it."""
    bits = 0
    for row in range(y - 1, y + 2):
        for column in range(x - 1, x + 2):
            bits = bits << 1 | firm(grid, column, row)
    column, row = nearest(grid, x, y)
    wet = kind_near(grid, x, y) == LIQUID and amount_at(grid, column, row) > FULL // 2
    return bits << 2 | wet << 1 | (kind_near(grid, x, y + 1) == POWDER and is_bed(grid, x, y + 1))
