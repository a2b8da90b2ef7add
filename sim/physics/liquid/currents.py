"""How fast liquid moves, under a version that keeps track of that. Under the others it counts as still."""

from sim.base.units import TICKS_PER_SECOND
from sim.cells.cell import material_at
from sim.cells.grid import Grid
from sim.cells.layers import NO_SLOT
from sim.jit.kernel import helper, routine
from sim.physics.liquid.drops import PACE, VELOCITY, LiquidScope, current_at, launch, velocity_at
from sim.physics.liquid.standing import is_falling, is_standing
from sim.world.turn import Turn


def scope_of(turn: Turn) -> LiquidScope:
    world, window = turn.world, turn.world.window
    slot = turn.slot(VELOCITY) if VELOCITY in world.settings.version("liquid").layers else NO_SLOT
    gravity = turn.gravity / TICKS_PER_SECOND**2
    return LiquidScope(*window.box, slot, world.tick, turn.dice(), gravity)


@helper
def in_flight(grid: Grid, scope: LiquidScope, x: int, y: int) -> bool:
    return scope.slot != NO_SLOT and is_falling(grid, x, y)


@helper
def drop_velocity(grid: Grid, scope: LiquidScope, x: int, y: int) -> tuple[float, float]:
    """Of a cell in flight, in cells a tick."""
    vx, vy = velocity_at(grid, scope, x, y)
    return vx / PACE, vy / PACE


@routine
def stream(grid: Grid, scope: LiquidScope, x: int, top: int, bottom: int) -> float:
    """The current in the lowest liquid between two rows of a column. It is kept in the cell at that liquid's foot."""
    for y in range(bottom - 1, top - 1 if scope.slot != NO_SLOT else bottom, -1):
        if is_standing(grid, x, y):
            while is_standing(grid, x, y + 1) and material_at(grid, x, y + 1) == material_at(grid, x, y):
                y += 1
            return current_at(grid, scope, x, y)
    return 0.0


@helper
def throw(grid: Grid, scope: LiquidScope, x: int, y: int, vx: float, vy: float) -> None:
    if scope.slot != NO_SLOT and scope.gravity:
        launch(grid, scope, x, y, int(vx * PACE), int(vy * PACE))
