"""Everything in a circle vanishes, and everything near is pushed straight away from its centre, in one instant."""

import math

import numpy as np

from sim.actors.blasts.state import Charge
from sim.actors.bodies.lattice import can_lose_cells, made_of
from sim.base.units import Point
from sim.cells.arena import Scratch, shaped
from sim.cells.cell import properties_at
from sim.cells.filling import fill
from sim.cells.layers import NO_SLOT
from sim.cells.shades import PERIOD
from sim.edits import shapes
from sim.jit.emission import entry
from sim.jit.kernel import kernel
from sim.model.material import INDESTRUCTIBLE
from sim.model.version import Embedded, Version
from sim.physics.blasts.ants import feel_charge
from sim.physics.blasts.solids import meet_charge
from sim.physics.blasts.strength import REACH
from sim.physics.blasts.wind import WIND, knock, playtest_targets, shove
from sim.physics.embedded.blasts import CHARGES, take_charge
from sim.physics.embedded.host import DEBRIS, give_turn, note_movement
from sim.rules.blast import embedded
from sim.rules.blast.step import advance_fronts, drop_loose_pieces
from sim.world.record import WorldRecord, arena_of, grid_of, table
from sim.world.turn import AfterEdit, Turn

_CRATER, _AIR = Scratch("blast.crater", np.bool_), Scratch("blast.air", np.uint8)


def run(turn: Turn) -> None:
    world = turn.world
    while world.blasts.charges:
        charge = world.blasts.take_charge()
        _dig(turn, charge)
        drop_loose_pieces(world)
        _push(turn, charge)
        feel_charge(world, charge)
        meet_charge(world, charge)
        world.note_movement()
    if not isinstance(turn, AfterEdit):
        advance_fronts(turn)


@entry
def _dig_craters(world: WorldRecord) -> None:
    while len(table(world, CHARGES)):
        _dig_cells(world, *take_charge(world))
        give_turn(world, DEBRIS)
        note_movement(world)


VERSION = Version(
    id="radial",
    badge="selectable",
    summary="A round crater and one outward impulse, at once.",
    why="It is what most artillery games do, and a designer can tell exactly what a blast will remove.",
    flaws="It ignores hardness, deletes sand and water, and reaches through any wall.",
    choose_when="Your game carves plain circles.",
    demo="bunker",
    parameters=(WIND,),
    run=run,
    embedded=Embedded((_dig_craters, embedded.advance_fronts), (_dig_craters,)),
)


def _dig(turn: Turn, charge: Charge) -> None:
    world = turn.world
    for tile in shapes.around([charge.at], math.ceil(charge.radius)).clipped(world.cells.region).tiles(PERIOD):
        bodies = (body for body in world.bodies.near(tile) if can_lose_cells(body, world.settings))
        for name in {name for body in bodies for name in made_of(body)}:
            if world.settings.materials[name].hardness < INDESTRUCTIBLE:
                crater = shapes.disc(tile, charge.at, charge.radius)
                world.bodies.erase(tile, crater, world.settings.materials.id_of(name))
    turn.run(_dig_cells, *charge.at, charge.radius)


@kernel
def _dig_cells(world: WorldRecord, x: int, y: int, radius: float) -> None:
    grid, arena, reach = grid_of(world), arena_of(world), math.ceil(radius)
    left, top = max(x - reach, 0), max(y - reach, 0)
    width, height = min(x + reach + 1, grid.width) - left, min(y + reach + 1, grid.height) - top
    if width > 0 and height > 0:
        crater = shaped(arena, _CRATER, (height, width))
        shapes.cover_disc(left, top, crater, float(x), float(y), radius)
        for row in range(height):
            for column in range(width):
                crater[row, column] &= properties_at(grid, left + column, top + row).hardness < INDESTRUCTIBLE
        world.woken += fill(grid, left, top, crater, shaped(arena, _AIR, (1, 1)), 0, NO_SLOT)


def _push(turn: Turn, charge: Charge) -> None:
    world = turn.world
    for body in world.bodies.near(shapes.around([charge.at], math.ceil(REACH * charge.radius))):
        if wind := _wind(turn, charge, (body.x, body.y)):
            shove(world, body, charge.radius, wind)
    for number, (x, y, width, height), _ in playtest_targets(world):
        if wind := _wind(turn, charge, (x + width / 2, y + height / 2)):
            knock(world, number, charge.radius, wind)


def _wind(turn: Turn, charge: Charge, at: Point) -> Point | None:
    dx, dy = at[0] - charge.at[0], at[1] - charge.at[1]
    distance, reach = math.sqrt(dx * dx + dy * dy), REACH * charge.radius
    if not 0 < distance < reach:
        return None
    speed = turn[WIND] * (1 - distance / reach) ** 2
    return dx / distance * speed, dy / distance * speed
