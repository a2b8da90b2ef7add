"""What every version of tissue does round its own step: find the cells, let heat kill, and lay out the field."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from sim.cells.cell import place, properties_at
from sim.cells.grid import RESTLESS, Grid
from sim.cells.layers import NO_SLOT
from sim.cells.marks import mark_cell
from sim.jit.bits import signed
from sim.jit.kernel import helper, kernel
from sim.model.roles import LIVING
from sim.physics.tissue.finder import Places, TissueFinder, has_work
from sim.physics.tissue.habitat import FRAILTY, FULL_VIGOUR, Habitat, become, habitat_of, hotter_than, role_at
from sim.rules.tissue.ring import SOLID, Curve, Ring, blank
from sim.rules.tissue.room import Room, room_around
from sim.world.turn import Turn
from sim.world.world import World


class Crowd(NamedTuple):
    """Which cells a version's field is made of."""

    roles: int
    by_vigour: bool = False  # if not, each counts in full


class GrowthContext(NamedTuple):
    """All that a version's kernel works with besides the grid."""

    habitat: Habitat
    room: Room
    ring: Ring  # its density is that of the start of the step
    places: Places  # every living cell and all of the crowd, as they were before heat killed any


@dataclass(frozen=True)
class GrowthRule:
    """The `run` of a version."""

    crowd: Crowd
    field: Callable[[World], Curve]  # how well each level of crowding suits it
    step: Callable[[Turn, GrowthContext], None]

    def __call__(self, turn: Turn) -> None:
        if not has_work(turn, LIVING):
            return
        places, habitat = turn.scratch(TissueFinder).take(turn, LIVING | self.crowd.roles), habitat_of(turn)
        if not len(places):
            return
        if _scorch(turn.grid, habitat, places):
            ring, frailties = turn.scratch(_Rings).fresh(), turn.slot(FRAILTY) if self.crowd.by_vigour else NO_SLOT
            _lay_out(turn.grid, habitat, places, self.crowd.roles, frailties, ring)
            with room_around(turn, places) as room:
                self.step(turn, GrowthContext(habitat, room, ring, places))
            _lay_out(turn.grid, habitat, places, 0, NO_SLOT, ring)
        # Colliders must hear of these changes. Debris must not, or each cell that let go of the rest would crumble.
        turn.world.bodies.notice_terrain()


class _Rings:
    def __init__(self, world: World) -> None:
        grid = world.cells.grid
        self._ring = blank(grid.state.size // grid.pitch, grid.pitch)

    def fresh(self) -> Ring:
        self._ring = self._ring._replace(edition=self._ring.edition + 1)
        return self._ring


@helper
def vigour_at(grid: Grid, frailties: int, x: int, y: int) -> int:
    return FULL_VIGOUR - signed(grid.narrow[frailties, place(grid, x, y)])


@helper
def set_vigour(grid: Grid, frailties: int, x: int, y: int, vigour: int) -> None:
    """The least that a living cell can have is 1."""
    grid.narrow[frailties, place(grid, x, y)] = FULL_VIGOUR - min(max(vigour, 1), FULL_VIGOUR)


@kernel
def _scorch(grid: Grid, habitat: Habitat, places: Places) -> int:
    """Kills what is too hot and keeps the rest awake. Returns how many live."""
    alive = 0
    for nth in range(len(places)):
        x, y = signed(places[nth, 0]), signed(places[nth, 1])
        if role_at(grid, habitat, x, y) & LIVING:
            material = properties_at(grid, x, y)
            if hotter_than(grid, habitat, x, y, material.lethal_kelvin):
                become(grid, habitat, x, y, material.dies_to)
            else:
                mark_cell(grid, RESTLESS, x, y)
                alive += 1
    return alive


@kernel
def _lay_out(grid: Grid, habitat: Habitat, places: Places, roles: int, frailties: int, ring: Ring) -> None:
    """With no roles, it leaves the ring's density blank again."""
    for nth in range(len(places)):
        x, y = signed(places[nth, 0]), signed(places[nth, 1])
        vigour = FULL_VIGOUR if frailties == NO_SLOT else vigour_at(grid, frailties, x, y)
        density = (vigour * SOLID + FULL_VIGOUR - 1) // FULL_VIGOUR
        ring.density[place(grid, x, y)] = np.uint16(density if role_at(grid, habitat, x, y) & roles else 0)
