"""What is cut loose in a game's runtime: crumbs become powder, and a piece leaves the grid as an event."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from sim.base.limits import MAX_BODY_SIDE, MAX_MATERIALS
from sim.cells.arena import Scratch, release, shaped
from sim.cells.cell import material_at, place, write
from sim.cells.filling import Where
from sim.cells.grid import SHADE_SHIFT, SHADES, Grid
from sim.cells.layers import ART, NO_SLOT, TEMPERATURE
from sim.cells.marks import announce
from sim.jit.bits import signed
from sim.jit.emission import entry
from sim.jit.kernel import helper, routine
from sim.model.version import Embedded
from sim.physics.burning import BURN
from sim.physics.embedded import events
from sim.physics.embedded.terrain import take_cuts
from sim.physics.heat.units import LATENT
from sim.physics.islands.chunk_graph import LABELS
from sim.physics.islands.parts import PARTS
from sim.physics.islands.search import CHOSEN, KEPT_SHEETS, draw, search
from sim.rules.debris.falling import CRUMB, POWDERS
from sim.world.record import WorldRecord, arena_of, find_slot, grid_of, table, value

CRUMBS_SPARED = Scratch("debris.crumbs spared", np.bool_, least=1)
"""Set, the next `drop_islands` makes pieces of them too."""

_ISLAND, _COUNTS = Scratch("debris.island", np.bool_), Scratch("debris.counts", np.int64)


@entry
def notice_terrain(world: WorldRecord) -> None:
    """Takes the terrain as it is, so that nothing falls for the changes so far."""
    take_cuts(world)


@entry
def drop_islands(world: WorldRecord) -> None:
    arena, cuts, spared = arena_of(world), take_cuts(world), table(world, CRUMBS_SPARED)
    crumb, spared[0] = 0 if spared[0] else value(world, CRUMB), False
    for nth in range(search(world, cuts) if len(cuts.chunks) else 0):
        chosen = table(world, CHOSEN)[nth]
        part = table(world, PARTS)[chosen]
        where = shaped(arena, _ISLAND, (part.bottom - part.top, part.right - part.left))
        where[:] = False
        draw(world, chosen, where)
        if part.cells < crumb:
            _crumble(world, part.left, part.top, where)
        else:
            lift(world, part.left, part.top, where)
    if len(table(world, LABELS)) > KEPT_SHEETS:
        release(arena, LABELS)


STAYING = Embedded((notice_terrain,), (notice_terrain,))
FALLING = Embedded((drop_islands, notice_terrain), (drop_islands, notice_terrain))


@routine
def lift(world: WorldRecord, left: int, top: int, where: Where) -> None:
    """A piece that is too large for a body stays in place."""
    height, width = where.shape
    if max(width, height) <= MAX_BODY_SIDE:
        event, grid, art = events.post(world, events.PIECE, width, height), grid_of(world), find_slot(world, ART)
        cells = table(world, events.CELLS)[-where.size :]
        for nth, cell in enumerate(cells):
            x, y = left + nth % width, top + nth // width
            cell.art, cell.material, cell.shade = 0, 0, 0
            if where[y - top, x - left]:
                cell.art, cell.material = _read(grid.wide, art, place(grid, x, y)), material_at(grid, x, y)
                cell.shade = _shade_at(grid, x, y)
                _rewrite(world, grid, x, y, 0)
        _weigh(world, event, cells)
        event.x, event.y = left + event.centre_x, top + event.centre_y


@helper
def _weigh(world: WorldRecord, event: Any, cells: NDArray[Any]) -> None:
    materials, counts = grid_of(world).materials, shaped(arena_of(world), _COUNTS, (MAX_MATERIALS,))
    counts[:], across, down, squares = 0, 0.0, 0.0, 0.0
    for nth, cell in enumerate(cells):
        if cell.material:
            x, y, mass = nth % event.width + 0.5, nth // event.width + 0.5, materials[cell.material].density
            across, down, squares = across + mass * x, down + mass * y, squares + mass * (x * x + y * y + 1 / 6)
            event.mass += mass
            counts[cell.material] += 1
            if counts[cell.material] > counts[event.material]:
                event.material = cell.material
    if event.mass:
        event.centre_x, event.centre_y = across / event.mass, down / event.mass
        event.moment = max(squares - across * event.centre_x - down * event.centre_y, 0.0)


@routine
def _crumble(world: WorldRecord, left: int, top: int, where: Where) -> None:
    """Each cell keeps its shade, artwork and heat."""
    grid, wide = grid_of(world), (find_slot(world, ART), find_slot(world, TEMPERATURE))
    narrow = find_slot(world, LATENT), find_slot(world, BURN)
    for y in range(top, top + where.shape[0]):
        for x in range(left, left + where.shape[1]):
            if where[y - top, x - left]:
                at = place(grid, x, y)
                wides = _read(grid.wide, wide[0], at), _read(grid.wide, wide[1], at)
                narrows = _read(grid.narrow, narrow[0], at), _read(grid.narrow, narrow[1], at)
                _rewrite(world, grid, x, y, signed(table(world, POWDERS)[material_at(grid, x, y)]))
                for nth in range(2):
                    if wides[nth]:
                        grid.wide[wide[nth], at] = wides[nth]
                    if narrows[nth]:
                        grid.narrow[narrow[nth], at] = narrows[nth]


@helper
def _rewrite(world: WorldRecord, grid: Grid, x: int, y: int, material: int) -> None:
    write(grid, x, y, material, _shade_at(grid, x, y))
    announce(grid, x, y)
    world.woken += 1


@helper
def _shade_at(grid: Grid, x: int, y: int) -> int:
    return signed(grid.matter[place(grid, x, y)]) >> SHADE_SHIFT & SHADES - 1


@helper
def _read(layers: NDArray[Any], slot: int, at: np.uint64) -> int:
    return 0 if slot == NO_SLOT else signed(layers[slot, at])
