"""What a living cell can find out about its surroundings, and how one dies or revives where it is."""

from typing import NamedTuple

from sim.cells.cell import convert, kelvin_at, kind_at, material_at, place
from sim.cells.grid import CHUNK, FIRE, MATERIAL_MASK, MOVED, STATIC, TERRAIN, Grid
from sim.cells.layers import ART, NO_SLOT, TEMPERATURE, Layer
from sim.cells.marks import mark_cell
from sim.cells.sweep import coins
from sim.jit.bits import signed
from sim.jit.kernel import helper, routine
from sim.model.roles import Roles
from sim.physics.tissue.finder import TissueFinder
from sim.world.turn import Turn

FRAILTY = Layer("tissue_frailty", 16)
"""How far a cell's vigour is below `FULL_VIGOUR`, so that tissue which has just been painted has all of it."""

FULL_VIGOUR = 1 << 16


class Habitat(NamedTuple):
    roles: Roles
    dice: int
    ambient: float
    temperatures: int  # a row of `grid.wide`, or `NO_SLOT`
    art: int


def habitat_of(turn: Turn) -> Habitat:
    world = turn.world
    slots = (world.cells.find(layer) for layer in (TEMPERATURE, ART))
    return Habitat(turn.scratch(TissueFinder).roles, turn.dice(), float(world.settings.ambient), *slots)


@helper
def role_at(grid: Grid, habitat: Habitat, x: int, y: int) -> int:
    return signed(habitat.roles[material_at(grid, x, y)])


@helper
def fraction(habitat: Habitat, x: int, y: int, draw: int) -> float:
    """At random, from 0 up to but not including 1."""
    return (coins(habitat, x, y, draw) & 0xFFFFFFFF) / 0x100000000


@helper
def hotter_than(grid: Grid, habitat: Habitat, x: int, y: int, kelvin: float) -> bool:
    """A flame beside a cell counts as any heat, since not every version of fire has a temperature."""
    across = (kind_at(grid, x - 1, y) == FIRE) | (kind_at(grid, x + 1, y) == FIRE)
    down = (kind_at(grid, x, y - 1) == FIRE) | (kind_at(grid, x, y + 1) == FIRE)
    return across | down | (kelvin_at(grid, habitat.temperatures, habitat.ambient, x, y) > kelvin)


@routine
def become(grid: Grid, habitat: Habitat, x: int, y: int, material: int) -> None:
    """Changes what a static cell is made of. If it stays static it keeps its layers, all but its artwork."""
    if grid.materials[material].kind != STATIC:
        convert(grid, x, y, material)
        return
    at = place(grid, x, y)
    grid.matter[at] = signed(grid.matter[at]) & ~MATERIAL_MASK | material
    if habitat.art != NO_SLOT:
        grid.wide[habitat.art, at] = 0
    grid.seen[material] = 1
    grid.touched[y // CHUNK, x // CHUNK] |= TERRAIN
    mark_cell(grid, MOVED, x, y)
