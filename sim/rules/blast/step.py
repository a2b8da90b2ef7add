"""Moves on the fronts and grains that are under way. Every version does, so a toggle loses none of them."""

from typing import Annotated, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from sim.actors.blasts.front import Front
from sim.actors.blasts.state import FLYING, GONE, GRAIN, GRAIN_UNITS, LANDING, MAX_GRAINS, STRANDED, Planes
from sim.actors.cargo import moisture_in
from sim.base.units import TICKS_PER_SECOND
from sim.cells.arena import Scratch, shaped
from sim.cells.grid import REPAINT
from sim.cells.layers import ART, MOISTURE, TEMPERATURE
from sim.jit.arrays import Array2D
from sim.jit.bits import signed
from sim.jit.kernel import helper, kernel
from sim.physics.blasts import wind
from sim.rules.blast import fireball, impulses
from sim.rules.blast.cratering import Ejecta, pass_cells
from sim.rules.blast.grains import Slots, fly
from sim.rules.blast.landing import land, search_in
from sim.world.record import WorldRecord, arena_of, dice, find_slot, grid_of, slot
from sim.world.turn import AfterEdit, Turn
from sim.world.world import World

_RETRY_TICKS = 30  # between a stranded grain's searches for air

_RING, THROWN = Scratch("blast.ring", np.int64), Scratch("blast.thrown", GRAIN)


class Wave(NamedTuple):
    """A front in one tick."""

    corner: tuple[int, int]
    planes: Planes
    arrival: Array2D[np.float32]
    inner: float  # its radius a tick ago
    outer: float
    joules: float
    wind: float  # in cells a tick


def advance_fronts(turn: Turn) -> None:
    blasts = turn.world.blasts
    if blasts.fronts:
        _advance_fronts(turn)
    if blasts.grains.size:
        blasts.grains = blasts.grains[: turn.run(move_grains, blasts.grains)]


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
    radii, strengths = (front.last_radius, front.radius), (turn[fireball.HEAT], turn[wind.WIND] / TICKS_PER_SECOND)
    wave = Wave(front.region[:2], front.planes, front.arrival, *radii, *strengths)
    if thrown := turn.run(pass_wave, wave, MAX_GRAINS - len(blasts.grains)):
        blasts.grains = np.concatenate([blasts.grains, world.core[THROWN][:thrown]])
        if len(blasts.grains) == MAX_GRAINS:
            world.notify(f"A blast left some loose matter in place: at most {MAX_GRAINS:,} cells are in flight.")


@kernel
def pass_wave(world: WorldRecord, wave: Wave, most_grains: int) -> int:
    """Heats, breaks and throws. Returns how many grains it has put in `THROWN`."""
    ring = _ring(world, wave)
    fireball.scorch(world, wave.corner, wave.planes, ring, wave.inner, wave.joules)
    throwing = Ejecta(wave.wind, world.gravity > 0, dice(world), _slots(world))
    grains = shaped(arena_of(world), THROWN, (min(len(ring), most_grains),))
    broken, thrown = pass_cells(grid_of(world), wave.corner, wave.planes, ring, throwing, grains)
    world.active += broken + thrown
    return thrown


@helper
def _ring(world: WorldRecord, wave: Wave) -> NDArray[np.int64]:
    """The cells that it passes, as flat indices into its planes."""
    (height, width), total = wave.arrival.shape, 0
    ring, reach = shaped(arena_of(world), _RING, (wave.arrival.size,)), int(wave.outer) + 1
    for row in range(max(wave.planes.y - reach, 0), min(wave.planes.y + reach + 1, height)):
        for column in range(max(wave.planes.x - reach, 0), min(wave.planes.x + reach + 1, width)):
            if wave.inner <= wave.arrival[row, column] < wave.outer:
                ring[total], total = row * width + column, total + 1
    return ring[:total]


@kernel
def move_grains(world: WorldRecord, grains: Annotated[NDArray[Any], GRAIN]) -> int:
    """Returns how many are left, which are then at the start."""
    for grain in grains:
        world.active += grain.phase == FLYING
    fly(grid_of(world), grains, world.gravity * GRAIN_UNITS / TICKS_PER_SECOND**2)
    landing = art = heat = damp = False
    for grain in grains:
        if grain.phase == STRANDED and world.tick % _RETRY_TICKS == 0:
            grain.phase = LANDING
        landing, art, heat = landing | (grain.phase == LANDING), art | (grain.art != 0), heat | (grain.heat != 0)
        damp |= moisture_in(grid_of(world), signed(grain.matter)) != 0
    if landing:
        if art:  # a world that was restored while all of a layer was in flight does not have it
            slot(world, ART)
        if heat:
            slot(world, TEMPERATURE)
        if damp:
            slot(world, MOISTURE)
        world.active += land(grid_of(world), grains, _slots(world), search_in(arena_of(world)), dice(world))
    left = 0
    for nth in range(len(grains)):
        if grains[nth].phase != GONE:
            grains[left] = grains[nth]
            left += 1
    return left


@helper
def _slots(world: WorldRecord) -> Slots:
    return Slots(find_slot(world, ART), find_slot(world, TEMPERATURE), find_slot(world, MOISTURE))
