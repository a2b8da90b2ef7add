"""Moves on the fronts and grains that are under way. Every version does, so a toggle loses none of them."""

import numpy as np

from sim.actors.blasts.front import Front
from sim.actors.blasts.state import FLYING, GONE, GRAIN, GRAIN_UNITS, LANDING, MAX_GRAINS, STRANDED
from sim.base.units import TICKS_PER_SECOND
from sim.cells.grid import REPAINT
from sim.cells.layers import ART, TEMPERATURE
from sim.physics.blasts import wind
from sim.rules.blast import fireball, impulses
from sim.rules.blast.cratering import Ejecta, pass_cells
from sim.rules.blast.grains import Slots, fly
from sim.rules.blast.landing import Search, land
from sim.world.turn import AfterEdit, Turn
from sim.world.world import World

_RETRY_TICKS = 30  # between a stranded grain's searches for air


def advance_fronts(turn: Turn) -> None:
    if turn.world.blasts.fronts:
        _advance_fronts(turn)
    if turn.world.blasts.grains.size:
        _move_grains(turn)


def drop_loose_pieces(world: World) -> None:
    """Gives `debris` a turn now, so that what a crater has cut loose is there to be pushed."""
    AfterEdit(world, "debris").take()
    world.bodies.notice_edit()


def _advance_fronts(turn: Turn) -> None:
    """All the breaking comes before any pushing, so that the parts of a body fly apart."""
    world, blasts = turn.world, turn.world.blasts
    for front in blasts.fronts:
        front.advance()
        world.cells.touch(front.region, REPAINT)
        _pass_cells(turn, front)
    drop_loose_pieces(world)
    for front in blasts.fronts:
        impulses.damage_bodies(turn, front)
    drop_loose_pieces(world)
    for front in blasts.fronts:
        impulses.push_bodies(turn, front)
        impulses.knock_playtest(turn, front)
    blasts.fronts = [front for front in blasts.fronts if not front.finished]
    world.note_movement()


def _pass_cells(turn: Turn, front: Front) -> None:
    world, blasts = turn.world, turn.world.blasts
    ring = np.flatnonzero(front.is_passing(front.arrival))
    fireball.scorch(turn, front, ring)
    winds = turn[wind.WIND] / TICKS_PER_SECOND * wind.uptake(front.charge.radius, 1, turn.grid.materials["density"])
    throwing = Ejecta(winds, turn.gravity > 0, turn.dice(), _slots(world))
    grains = np.zeros(min(len(ring), MAX_GRAINS - len(blasts.grains)), GRAIN)
    broken, thrown = pass_cells(turn.grid, front.region[:2], front.planes, ring, throwing, grains)
    world.active += broken + thrown
    if thrown:
        blasts.grains = np.concatenate([blasts.grains, grains[:thrown]])
        if len(blasts.grains) == MAX_GRAINS:
            world.notify(f"A blast left some loose matter in place: at most {MAX_GRAINS:,} cells are in flight.")


def _move_grains(turn: Turn) -> None:
    world, grains = turn.world, turn.world.blasts.grains
    phases = grains["phase"]
    if flying := np.count_nonzero(phases == FLYING):
        fly(turn.grid, grains, turn.gravity * GRAIN_UNITS / TICKS_PER_SECOND**2)
        world.active += int(flying)
    if world.tick % _RETRY_TICKS == 0:
        phases[phases == STRANDED] = LANDING
    if (phases == LANDING).any():
        for layer, values in ((ART, grains["art"]), (TEMPERATURE, grains["heat"])):
            if values.any():  # a world that was restored while all of a layer was in flight does not have it
                turn.slot(layer)
        world.active += land(turn.grid, grains, _slots(world), turn.scratch(_search), turn.dice())
    world.blasts.grains = grains[phases != GONE]


def _slots(world: World) -> Slots:
    return Slots(*(world.cells.find(layer) for layer in (ART, TEMPERATURE)))


def _search(_: World) -> Search:
    return Search.empty()
