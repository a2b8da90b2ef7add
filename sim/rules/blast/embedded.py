"""Starts fronts, and moves them and their grains on, in a game's runtime."""

import math

import numpy as np

from sim.actors.blasts.front import find_arrivals
from sim.actors.blasts.state import MAX_FRONT_CELLS, MAX_GRAINS, Planes
from sim.base.units import TICKS_PER_SECOND
from sim.cells.arena import Scratch, extended, release, resized, shaped
from sim.cells.bounds import ONE, Bounds
from sim.cells.filling import touch_box
from sim.cells.grid import REPAINT
from sim.jit.emission import entry
from sim.jit.kernel import helper, routine
from sim.physics.blasts.wind import WIND
from sim.physics.embedded import blasts
from sim.physics.embedded.blasts import CHARGES, DETOURS, FRONTS, GRAINS, arrival_of, planes_of, radii_of
from sim.physics.embedded.host import DEBRIS, give_turn, note_movement
from sim.rules.blast.fast_marching import farthest_for, find_course
from sim.rules.blast.fireball import HEAT
from sim.rules.blast.step import THROWN, Wave, move_grains, pass_wave
from sim.world.record import WorldRecord, arena_of, clipped, grid_of, table

_STRENGTHS = Scratch(  # a front has both under any version
    "blast.strengths",
    np.dtype([("heat", np.float64), ("wind", np.float64)]),
    lambda world: [(world.settings.value("blast", HEAT), world.settings.value("blast", WIND))],
    Bounds(ONE, {each.name: (each.minimum, each.maximum) for each in (HEAT, WIND)}),
)
_DETOUR, _SPENT = Scratch("blast.new detour", np.uint16), Scratch("blast.new spent", np.uint8)

_farthest_for = helper(farthest_for)


@routine
def start_fronts(world: WorldRecord, sound: float) -> None:
    while len(table(world, CHARGES)) and len(table(world, DETOURS)) <= MAX_FRONT_CELLS:
        _start(world, *blasts.take_charge(world), sound)


@entry
def advance_fronts(world: WorldRecord) -> None:
    arena, strengths = arena_of(world), table(world, _STRENGTHS)[0]
    for front in table(world, FRONTS):
        front.age += 1
        touch_box(grid_of(world), blasts.box_of(front), REPAINT)
        (inner, outer), corner, wind = radii_of(front), (front.left, front.top), strengths.wind / TICKS_PER_SECOND
        wave = Wave(corner, planes_of(world, front), arrival_of(world, front), inner, outer, strengths.heat, wind)
        grains = extended(arena, GRAINS, pass_wave(world, wave, MAX_GRAINS - len(table(world, GRAINS))))
        for nth in range(len(grains)):
            grains[nth] = table(world, THROWN)[nth]
    if len(table(world, FRONTS)):
        give_turn(world, DEBRIS)
        blasts.retire_fronts(world)
        note_movement(world)
    if len(table(world, GRAINS)):
        resized(arena, GRAINS, move_grains(world, table(world, GRAINS)))


@helper
def _start(world: WorldRecord, x: int, y: int, radius: float, sound: float) -> None:
    arena, reach = arena_of(world), math.ceil(_farthest_for(radius))
    left, top, right, bottom = clipped(world, (x - reach, y - reach, x + reach + 1, y + reach + 1))
    if left < right:
        shape = bottom - top, right - left
        whole = Planes(shaped(arena, _DETOUR, shape), shaped(arena, _SPENT, shape), x - left, y - top, radius)
        first, above, stop, below = find_course(world, left, top, whole, _farthest_for(radius))
        if first < stop:
            front = blasts.add_front(world, x, y, radius, sound, (left + first, top + above, left + stop, top + below))
            kept = planes_of(world, front)
            for row in range(below - above):
                for column in range(stop - first):
                    kept.detour[row, column] = whole.detour[above + row, first + column]
                    kept.spent[row, column] = whole.spent[above + row, first + column]
            front.farthest = find_arrivals(kept, arrival_of(world, front))
        release(arena, _DETOUR)
        release(arena, _SPENT)
