"""As `two-way`, for solids as well as bodies, and for all that meets terrain: wood is wood, whatever its form.

Each is a wall to liquid, powder, gas, air, rays, ants and tissue. A vessel keeps its `cargo`, each face bears a
`pressure`, reactions eat it (`corrosion`), and liquid seeps into the `gaps` that would hold it down. Under this version
other families also let a ball or a box lose cells.
"""

import numpy as np

from sim.actors.bodies.lattice import made_of
from sim.cells.presence import PresenceCache
from sim.jit.kernel import kernel
from sim.model.version import Trait, Version
from sim.physics.heat.hot_tiles import is_quiet
from sim.physics.liquid.currents import scope_of
from sim.physics.walls import reserve
from sim.rules.coupling.body_table import BodyTable
from sim.rules.coupling.body_walls import wall_off
from sim.rules.coupling.burdens import Soles
from sim.rules.coupling.cargo import carry_cargo
from sim.rules.coupling.corrosion import corrode, reactive_names
from sim.rules.coupling.eviction import Evictor
from sim.rules.coupling.forces import DRAG, OUTCOME, deliver, workspace
from sim.rules.coupling.loads import Scene, load_bodies, load_solids
from sim.rules.coupling.solid_table import SolidTable
from sim.rules.coupling.wakes import close_wakes
from sim.world.record import WorldRecord
from sim.world.turn import Turn
from sim.world.world import World


def run(turn: Turn) -> None:
    world = turn.world
    if not (tables := _tables(turn)) or _is_still(turn):
        return
    scope = scope_of(turn)  # it may add a layer, which replaces the grid
    for table in tables:
        _react(turn, table)
    if not (tables := _tables(turn)):  # a reaction may have eaten a solid
        return
    for table in tables:
        carry_cargo(turn.grid, scope, table.hulls, table.masks)
    for table in tables:
        wall_off(turn, table)
    for table in tables:
        if table.hulls["intruders"].any():
            turn.scratch(Evictor).evict(turn, table, reserve(world, 0))
        close_wakes(turn, table)
    for table in tables:
        scene = Scene(scope, table.hulls, table.masks, turn.scratch(workspace), Soles.of(world))
        if isinstance(table, SolidTable):
            world.solids.loads[:] = 0
            turn.run(load_solids, scene, table.owners, world.solids.cells, world.solids.loads)
        else:
            table.note_pulls()
            turn.run(load_bodies, scene, turn[DRAG], outcomes := np.zeros(len(table.hulls), OUTCOME))
            deliver(turn, table, outcomes, scope.gravity)


def raise_walls(turn: Turn) -> None:
    """For the stages outside this one's, in which ants and tissue meet bodies and solids."""
    for table in _tables(turn):
        wall_off(turn, table, only_air=True)


VERSION = Version(
    id="unified",
    badge="selectable",
    default_from=2,
    summary="Bodies and solids hold back liquid and gas, bear their pressure, burn, corrode and carry ants.",
    why="A plank should do what a plank does, whether it was painted, dropped or set free.",
    flaws=(
        "Liquid that a piston cannot push anywhere slips past it, so there is no hydraulic press. A ball or a box that"
        " loses a cell turns into a plain sprite. Bodies in a pile pass no weight to tissue."
    ),
    choose_when="Nearly always.",
    demo="warehouse-flood",
    parameters=(DRAG,),
    traits=(Trait.DISPLACES, Trait.UNIFIES),
    run=run,
)


def _tables(turn: Turn) -> list[BodyTable | SolidTable]:
    """Those that are not empty, up to date."""
    world, tables = turn.world, list[BodyTable | SolidTable]()
    if world.bodies.all() or BodyTable in world.scratch:
        tables.append(turn.scratch(BodyTable))
    if world.solids.cells.size:
        tables.append(turn.scratch(SolidTable))
    for table in tables:
        table.refresh()
    return [table for table in tables if table.hulls.size]


def _is_still(turn: Turn) -> bool:
    world = turn.world
    stirring = world.active or world.conducting or world.bodies.moving or world.last_change >= world.tick
    return not stirring and turn.run(_is_quiet)


@kernel
def _is_quiet(world: WorldRecord) -> bool:
    return is_quiet(world)


def _reactive(world: World) -> PresenceCache[frozenset[str]]:
    return PresenceCache(lambda _: reactive_names(world))


def _react(turn: Turn, table: BodyTable | SolidTable) -> None:
    world = turn.world
    if names := turn.scratch(_reactive).of(turn.grid):
        if isinstance(table, SolidTable):
            reactive = np.isin(world.solids.cells["material"], world.settings.materials.ids_of(names))
            chosen = world.solids.pieces.add_up(reactive) > 0
        else:
            chosen = np.array([not names.isdisjoint(made_of(body)) for body in table.bodies])
            chosen &= world.settings.has("debris", Trait.RESHAPES)
        if chosen.any():
            corrode(turn, table, chosen)
