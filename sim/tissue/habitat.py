"""What a living cell can find out about its surroundings, and how one dies or revives where it is."""

from typing import TYPE_CHECKING, NamedTuple

from sim.cells.cell import convert, kind_at, material_at, place
from sim.cells.grid import CHUNK, FIRE, MARGIN_X, MARGIN_Y, MATERIAL_MASK, MOVED, STATIC, TERRAIN, Grid
from sim.cells.layers import ART, PER_KELVIN, TEMPERATURE, Layer
from sim.cells.marks import mark_cell
from sim.compiled.bits import scramble, signed
from sim.compiled.kernel import helper, routine
from sim.tissue.census import Census
from sim.tissue.roles import Roles

if TYPE_CHECKING:
    from sim.rules.turn import Turn

SIDES = ((0, -1), (1, 0), (0, 1), (-1, 0))

FRAILTY = Layer("tissue_frailty", 16)
"""How far a cell's vigour is below `FULL_VIGOUR`, so that tissue which has just been painted has all of it."""

FULL_VIGOUR = 1 << 16

_NO_SLOT = -1


class Habitat(NamedTuple):
    roles: Roles
    dice: int
    ambient: float
    temperatures: int  # a row of `grid.wide`, or `_NO_SLOT`
    art: int


def habitat_of(turn: "Turn") -> Habitat:
    world = turn.world
    slots = (world.cells.slots.get(layer, _NO_SLOT) for layer in (TEMPERATURE, ART))
    return Habitat(turn.scratch(Census).roles, turn.dice(), float(world.settings.ambient), *slots)


@helper
def role_at(grid: Grid, habitat: Habitat, x: int, y: int) -> int:
    return signed(habitat.roles[material_at(grid, x, y)])


@helper
def luck(habitat: Habitat, x: int, y: int, draw: int) -> int:
    """Sixty-four random bits. `draw` tells apart several uses at one place."""
    return scramble(habitat.dice ^ (draw << 44 | (y + MARGIN_Y) << 22 | (x + MARGIN_X)))


@helper
def fraction(habitat: Habitat, x: int, y: int, draw: int) -> float:
    """At random, from 0 up to but not including 1."""
    return (luck(habitat, x, y, draw) & 0xFFFFFFFF) / 0x100000000


@helper
def hotter_than(grid: Grid, habitat: Habitat, x: int, y: int, kelvin: float) -> bool:
    """A flame beside a cell counts as any heat, since not every version of fire has a temperature."""
    stored = 0 if habitat.temperatures == _NO_SLOT else signed(grid.wide[habitat.temperatures, place(grid, x, y)])
    across = (kind_at(grid, x - 1, y) == FIRE) | (kind_at(grid, x + 1, y) == FIRE)
    down = (kind_at(grid, x, y - 1) == FIRE) | (kind_at(grid, x, y + 1) == FIRE)
    return across | down | ((stored / PER_KELVIN if stored else habitat.ambient) > kelvin)


@routine
def become(grid: Grid, habitat: Habitat, x: int, y: int, material: int) -> None:
    """Changes what a static cell is made of. If it stays static it keeps its layers, all but its artwork."""
    if grid.materials[material].kind != STATIC:
        convert(grid, x, y, material)
        return
    at = place(grid, x, y)
    grid.matter[at] = signed(grid.matter[at]) & ~MATERIAL_MASK | material
    if habitat.art != _NO_SLOT:
        grid.wide[habitat.art, at] = 0
    grid.seen[material] = 1
    grid.touched[y // CHUNK, x // CHUNK] |= TERRAIN
    mark_cell(grid, MOVED, x, y)
