"""One tick of the ants, for every version."""

import math

import numpy as np
from numpy.typing import NDArray

from sim.actors.ants.state import GONE, PER_CELL
from sim.base.units import TICKS_PER_SECOND
from sim.cells.grid import AMOUNT_SHIFT, FIRE, FULL
from sim.cells.layers import ART, MOISTURE, NO_SLOT, TEMPERATURE
from sim.physics.blasts import ants as blast_effects
from sim.physics.heat.table import table_of
from sim.physics.powder.slopes import TREADS
from sim.rules.ants import pheromones, teams
from sim.rules.ants.context import STEP, TEMPERS, AntContext
from sim.rules.ants.digging import dig
from sim.rules.ants.foraging import forage
from sim.rules.ants.marks import MARKS, DigRules
from sim.rules.ants.parameters import BRANCHING, DIGGERS, SCOUTS, SPEED, STRENGTH
from sim.rules.ants.senses import SCORCHING
from sim.rules.ants.survival import FASTEST, survive
from sim.rules.ants.walking import walk
from sim.world.turn import Turn
from sim.world.world import World

FORAGING_LAYERS = pheromones.LAYERS[:2]
DIGGING_LAYERS = (*pheromones.LAYERS, MARKS)


def step_ants(turn: Turn, digs: bool = False, team: int = 0) -> None:
    """Seen from above there is no down to dig toward, so with no gravity every version only forages."""
    world = turn.world
    if world.ants.swarm.size:
        blast_effects.feel_fronts(world)
        _act(turn, digs and turn.gravity > 0, team)
    if world.cells.slots:
        pheromones.age(turn)


def _act(turn: Turn, digs: bool, team: int) -> None:
    world, ants = turn.world, turn.world.ants
    marks, context = turn.slot(MARKS) if digs else NO_SLOT, _habits(turn, digs)
    grid = turn.grid
    moving, gone = survive(grid, ants.swarm, context)
    if gone:
        ants.remove(ants.swarm["pose"] == GONE)
    changed, delivered = forage(grid, ants.swarm, context)
    if digs:
        dig_rules = DigRules(marks, float(turn[STRENGTH]), team, float(turn[BRANCHING]))
        dug, straining = dig(grid, ants.swarm, context, dig_rules, turn.world.core[TREADS])
        changed += dug + (teams.carry_in_teams(grid, ants.swarm, context, dig_rules) if straining else 0)
    walk(grid, ants.swarm, context)
    ants.delivered += delivered
    world.active += changed
    if moving or gone:
        world.note_movement()


def _habits(turn: Turn, digs: bool) -> AntContext:
    """It allocates the layers that it names, which replaces `turn.grid`."""
    world = turn.world
    for layer, field in ((ART, "art"), (TEMPERATURE, "heat")):
        if layer not in world.cells.slots and np.count_nonzero(world.ants.swarm[field]):
            turn.slot(layer)  # a world that was restored while all of a layer was in ants' jaws does not have it
    if MOISTURE not in world.cells.slots and world.ants.swarm["matter"].max() >> AMOUNT_SHIFT > FULL:
        turn.slot(MOISTURE)
    food, home = map(turn.slot, FORAGING_LAYERS)
    face, outdoors = map(turn.slot, pheromones.LAYERS[2:]) if digs else (NO_SLOT, NO_SLOT)
    slots, fresh = world.cells.slots, turn.scratch(_fresh_temperatures)
    born_hot = bool(fresh[0] > SCORCHING or np.count_nonzero(turn.grid.seen[: len(fresh)][fresh > SCORCHING]))
    return AntContext(
        dice=turn.dice(),
        tick=world.tick,
        gravity=min(math.ceil(turn.gravity * PER_CELL / TICKS_PER_SECOND**2), FASTEST),
        pace=round(turn[SPEED] * STEP / TICKS_PER_SECOND),
        scouts=float(turn[SCOUTS]),
        digs=digs,
        diggers=round(turn[DIGGERS] * TEMPERS),
        scents=(food, home, face, outdoors),
        art=world.cells.find(ART),
        heat=world.cells.find(TEMPERATURE),
        moisture=world.cells.find(MOISTURE),
        fresh=fresh,
        any_heat=TEMPERATURE in slots or born_hot or world.cells.may_hold(FIRE),
    )


def _fresh_temperatures(world: World) -> NDArray[np.int64]:
    return np.ascontiguousarray(table_of(world)["fresh"])
