"""Everything in a circle vanishes, and everything near is pushed straight away from its centre, in one instant."""

import math

import numpy as np

from sim.actors.blasts.state import Charge
from sim.base.units import Point
from sim.cells.shades import PERIOD
from sim.edits import shapes
from sim.model.material import INDESTRUCTIBLE
from sim.model.version import Version
from sim.physics.blasts.ants import feel_charge
from sim.physics.blasts.solids import meet_charge
from sim.physics.blasts.strength import REACH
from sim.physics.blasts.wind import WIND, knock, playtest_targets, shove
from sim.rules.blast.step import advance_fronts, drop_loose_pieces
from sim.world.turn import AfterEdit, Turn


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
)


def _dig(turn: Turn, charge: Charge) -> None:
    world, cells = turn.world, turn.world.cells
    breakable = cells.grid.materials["hardness"] < INDESTRUCTIBLE
    for tile in shapes.around([charge.at], math.ceil(charge.radius)).clipped(cells.region).tiles(PERIOD):
        crater = shapes.capsule(tile, charge.at, charge.at, charge.radius)
        for name in {name for body in world.bodies.near(tile) if body.sprite for name in body.sprite.materials}:
            if breakable[material := world.settings.materials.id_of(name)]:
                world.bodies.erase(tile, crater, material)
        cells.paint(tile, crater & np.take(breakable, cells.material[tile.slices]), 0)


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
