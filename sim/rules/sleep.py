"""Ends the cells' part of a tick: counts those that changed, and lets the others sleep."""

from sim.cells.sleep import close_tick
from sim.world.record import WorldRecord, grid_of
from sim.world.stage import Entry, stage
from sim.world.turn import Turn


@stage
def _close(world: WorldRecord) -> None:
    world.active, world.woken = close_tick(grid_of(world)), 0


def _host(turn: Turn, entry: Entry) -> None:
    turn.call(entry)
    turn.world.cells.woken = 0


run = _close.hosted_by(_host)
