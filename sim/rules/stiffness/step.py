"""A tick of the solids, once a version has said how stiff they are."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from sim.actors.bodies.edges import edges_passed, way_back
from sim.actors.solids.pieces import selected
from sim.actors.solids.state import REST_TICKS, SolidCells
from sim.base.units import STANDARD_GRAVITY, TICKS_PER_SECOND
from sim.cells.grid import LIQUID
from sim.cells.masks import Mask
from sim.jit.clock import now
from sim.model.version import Trait
from sim.physics.solids.lattice import Lattice
from sim.physics.solids.softening import softness
from sim.physics.solids.turns import FractureTurn, is_quiet
from sim.rules.stiffness import rest, rigid
from sim.rules.stiffness.assembly import assemble, disassemble, temper
from sim.rules.stiffness.contacts import CONTACT
from sim.rules.stiffness.elasticity import FORCES, creep
from sim.rules.stiffness.hulls import Hulls
from sim.rules.stiffness.loose import bear_loads, float_cells, load_cells
from sim.rules.stiffness.moduli import DAMPING, MOST_SUBSTEPS, Stiffness
from sim.rules.stiffness.powder import bears_powder
from sim.rules.stiffness.search import Search
from sim.rules.stiffness.solver import Touching, advance
from sim.world.turn import Turn
from sim.world.world import World

_ROUND = 8  # substeps between two turns of `fracture`
_CREEP_EVERY = 2 * _ROUND
_CREEP_TICKS = 3.0  # the time constant
_SWING_DRAG = 0.025  # a tick
_RECOVERY = 30.0  # the share of an overlap that is undone a second

Chooser = Callable[[Turn, SolidCells], Stiffness]
"""A version's part: the stiffness for some cells."""


@dataclass(frozen=True)
class Solver:
    """The `run` of a version."""

    choose: Chooser

    def __call__(self, turn: Turn) -> None:
        world, solids = turn.world, turn.world.solids
        if not solids.cells.size or is_quiet(world):
            return
        awake = rest.find_awake(world)
        rest.stop_sleepers(solids.cells, awake)
        if awake:
            cropped = _outside(world) if world.tick == 0 else False
            _move(turn, self.choose, awake)
            _drop_strays(world, cropped)
            rest.note_surroundings(world, wakes=False)
            world.note_movement()


def _move(turn: Turn, choose: Chooser, awake: rest.Awake) -> None:
    world, bodies = turn.world, awake.bodies
    cells, pieces = selected(world.solids.cells, awake.cells), world.solids.pieces.of[awake.cells]
    _slow_swinging(cells, pieces, turn[DAMPING])
    moduli, substeps = choose(turn, cells)
    substeps = max(substeps, min(rigid.substeps_for(bodies), MOST_SUBSTEPS))
    seconds = 1 / (TICKS_PER_SECOND * substeps)
    lattice = assemble(turn, cells, moduli, len(bodies), seconds)
    rigid.add_stand_ins(world, bodies, lattice, seconds)
    coupled = world.settings.versions["coupling"] != "off"
    if world.settings.has("fracture", Trait.SOFTENS):
        temper(turn, lattice.bonds, cells, softness(world)[awake.cells])
    if world.settings.has("coupling", Trait.UNIFIES):
        loads = world.solids.loads.compress(awake.cells)
        bear_loads(lattice.points, loads, STANDARD_GRAVITY * seconds**2, turn.gravity * seconds**2)
    elif coupled and world.cells.may_hold(LIQUID):
        float_cells(turn.grid, lattice, turn.gravity * seconds**2)
    if bears_powder(world):
        load_cells(turn.grid, lattice, turn.gravity * seconds**2)
    hulls, search = Hulls.of(bodies), Search.of(len(cells), coupled)
    supports = rigid.supports(turn.grid, bodies, hulls, lattice.points)
    found, received = np.empty(len(search.pairs), CONTACT), np.zeros((len(bodies), 3))
    touching = Touching(hulls, supports, search, found, received, _RECOVERY * seconds)
    _run_rounds(turn, lattice, touching, substeps)
    rigid.apply_reactions(world, bodies, lattice, touching, seconds, calm=bool(cells["still"].min() == REST_TICKS))
    rest.count_rest(world, cells, pieces, disassemble(lattice, cells, seconds))
    world.solids.update(awake.cells, cells)


def _slow_swinging(cells: SolidCells, pieces: NDArray[np.int32], damping: float) -> None:
    """A piece that swings from its pins hardly strains, so creep would never stop it."""
    if (pinned := cells["pins"] > 0).any():
        kept = 1 - _SWING_DRAG * damping * (np.bincount(pieces, pinned) > 0)[pieces]
        cells["vx"] *= kept
        cells["vy"] *= kept


def _run_rounds(turn: Turn, lattice: Lattice, touching: Touching, substeps: int) -> None:
    world = turn.world
    crack, fracture_turn, cracking = world.settings.version("fracture").run, FractureTurn(world, lattice), 0.0
    forces = np.zeros(1, FORCES)[0]
    for done in range(0, substeps, _ROUND):
        advance(turn.grid, lattice, touching, forces, min(_ROUND, substeps - done))
        if done % _CREEP_EVERY == 0:
            creep(lattice, min(_CREEP_EVERY, substeps - done) / (substeps * _CREEP_TICKS))
        start = now()
        crack(fracture_turn)
        cracking += now() - start
    world.seconds["fracture"] += cracking
    world.seconds["stiffness"] -= cracking


def _outside(world: World) -> Mask:
    """The cells of the pieces that are wholly outside the world."""
    pieces = world.solids.pieces
    return ~pieces.near((0, 0, *world.size), 0.5)[pieces.of]


def _drop_strays(world: World, cropped: Mask | bool) -> None:
    """A piece that has left by an open edge is gone, as is one that started outside.

    A wall has no way out for a cell that is buried in it, so a piece that is pressed into a closed edge is put back.
    """
    solids, pieces, gone = world.solids, world.solids.pieces, _outside(world)
    for piece in np.unique(pieces.of[gone & ~np.asarray(cropped)]).tolist():
        left, top, right, bottom = pieces.boxes[piece].tolist()
        if edges_passed(world, box := (left - 0.5, top - 0.5, right + 0.5, bottom + 0.5)) == {"closed"}:
            cells = selected(solids.cells, own := pieces.of == piece)
            for axis, shift in zip("xy", way_back(world, box), strict=True):
                cells[axis] += shift
                cells[f"v{axis}"] *= not shift
            solids.update(own, cells)
            gone[own] = False
    solids.remove(gone)
