"""Paints cells in a runtime, for a level's script and for the game."""

import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

from sim.cells import upkeep
from sim.cells.arena import Scratch, ask_host, release, shaped
from sim.cells.cell import kind_at, material_at, place
from sim.cells.filling import Where, touch_box
from sim.cells.grid import MATERIAL_MASK, REPAINT, Box
from sim.cells.layers import NO_SLOT
from sim.cells.marks import wake_box
from sim.cells.placement import Placement, box_round, cover_sprite
from sim.cells.runs import FLAGGED, NO_RUN, RunStore, run_at, updated_runs
from sim.edits import shapes
from sim.edits.stamping import EVERYTHING, Style, stamp
from sim.embedded import script
from sim.embedded.layers import bits_of, slot_with
from sim.jit.arrays import Array2D
from sim.jit.bits import signed
from sim.jit.emission import entry
from sim.jit.kernel import helper, routine
from sim.physics.heat.assignment import heat_cells
from sim.world.record import WorldRecord, arena_of, clipped, grid_of, table

_WHERE, _IDS = Scratch("painting.where", np.bool_), Scratch("painting.ids", np.uint8)
_FLOODED = RunStore.named("painting.flooded", ())


@entry
def cover_rect(world: WorldRecord, box: Box) -> Box:
    """Like each `cover`, it marks the cells for `paint_covered`, and returns a rectangle of the world round them."""
    box = clipped(world, box)
    covered(world, box)[:] = True
    return box


@entry
def cover_circle(world: WorldRecord, x: float, y: float, radius: float) -> Box:
    box = clipped(world, _grown((x, y, x, y), math.ceil(radius)))
    shapes.cover_disc(box[0], box[1], covered(world, box), x, y, radius)
    return box


@entry
def cover_path(world: WorldRecord, points: Array2D[np.float64], radius: float, closed: bool) -> Box:
    """A stroke, or if it is closed, a polygon."""
    left, top, right, bottom = np.inf, np.inf, -np.inf, -np.inf
    for x, y in points:
        left, top, right, bottom = min(left, x), min(top, y), max(right, x), max(bottom, y)
    box = clipped(world, _grown((left, top, right, bottom), math.ceil(radius) + 1))
    where = covered(world, box)
    where[:] = False
    if closed:
        shapes.cover_polygon(box[0], box[1], where, points)
    else:
        shapes.cover_stroke(box[0], box[1], where, points, radius, False)
    return box


@entry
def cover_picture(world: WorldRecord, sprite: Placement, alpha: NDArray[np.uint8], step: int, threshold: int) -> Box:
    box = clipped(world, box_round(sprite))
    cover_sprite(box[0], box[1], covered(world, box), sprite, alpha, step, threshold)
    return box


@routine
def paint_covered(world: WorldRecord, box: Box, material: int, over: int) -> None:
    ids = shaped(arena_of(world), _IDS, (1, 1))
    ids[0, 0] = material
    stamp(world, box[0], box[1], covered(world, box), ids, Style(over, False, False, 0, 0.0))


@helper
def covered(world: WorldRecord, box: Box) -> Where:
    return shaped(arena_of(world), _WHERE, (box[3] - box[1], box[2] - box[0]))


@routine
def paint_step(world: WorldRecord, step: Any) -> None:
    """One whose `op` is `PAINT`, `FILL` or `HEAT`."""
    box = step.left, step.top, step.right, step.bottom
    where, ids = covered(world, box), shaped(arena_of(world), _IDS, (step.bottom - step.top, step.right - step.left))
    cells = table(world, script.SHAPES)[max(step.row, 0) :]
    for row in range(where.shape[0]):
        for column in range(where.shape[1]):
            cell = 1 if step.row == script.NONE else signed(cells[row * where.shape[1] + column])
            where[row, column] = 0 < cell <= world.material_count
            ids[row, column] = max(cell - 1, 0) if step.material == script.NONE else step.material
    if step.sprays:
        shapes.thin_out(step.left, step.top, where, world.tick + step.phase)
    if step.op == script.FILL:
        _keep_flooded(world, box, int(step.x), int(step.y), where)
    if step.op == script.HEAT:
        _heat(world, step, box, where)
    else:
        style = Style(step.over, step.keep_air != 0, step.keep_art != 0, step.temperature, step.moisture)
        stamp(world, step.left, step.top, where, ids, style)


@routine
def lay_words(world: WorldRecord, step: Any) -> None:
    """Gives the cells that the step before painted their `matter`, or a layer, as a paste does."""
    box, bits = (step.left, step.top, step.right, step.bottom), bits_of(world, step.layer)
    if bits and slot_with(world, step.layer) == NO_SLOT:
        ask_host(arena_of(world), step.layer, 0)
    grid, where, slot = grid_of(world), covered(world, box), slot_with(world, step.layer)
    for nth, word in enumerate(table(world, script.WORDS)[step.row : step.row + where.size]):
        row, column = divmod(nth, where.shape[1])
        at = place(grid, step.left + column, step.top + row)
        if where[row, column] and not bits:
            grid.matter[at] = signed(word) & ~MATERIAL_MASK | signed(grid.matter[at]) & MATERIAL_MASK
        elif where[row, column] and bits == 16:
            grid.narrow[slot, at] = word
        elif where[row, column] and not grid.wide[slot, at]:
            grid.wide[slot, at] = word
    upkeep.derive(grid, box)


@helper
def _grown(bounds: tuple[float, float, float, float], border: int) -> Box:
    left, top = math.floor(bounds[0]) - border, math.floor(bounds[1]) - border
    return left, top, math.ceil(bounds[2]) + 1 + border, math.ceil(bounds[3]) + 1 + border


@routine
def _keep_flooded(world: WorldRecord, box: Box, x: int, y: int, where: Where) -> None:
    (left, top, right, bottom), grid, arena = box, grid_of(world), arena_of(world)
    if not (left <= x < right and top <= y < bottom):
        where[:] = False
        return
    kinds = 1 << kind_at(grid, x, y) | 1 << (kind_at(grid, x, y) | FLAGGED)
    release(arena, _FLOODED.state)
    runs = updated_runs(arena, RunStore(_FLOODED.state, _FLOODED.even, _FLOODED.odd, kinds, True, False), grid, box)
    part = runs.part[run_at(runs, x, y)]
    for row in range(bottom - top):
        for column in range(right - left):
            run = run_at(runs, left + column, top + row)
            where[row, column] &= run != NO_RUN and runs.part[run] == part


@helper
def _heat(world: WorldRecord, step: Any, box: Box, where: Where) -> None:
    grid, found = grid_of(world), False
    for row in range(where.shape[0]):
        for column in range(where.shape[1]):
            material = material_at(grid, step.left + column, step.top + row)
            where[row, column] &= material != 0 if step.over == EVERYTHING else material == step.over
            found |= where[row, column]
    if found:
        heat_cells(world, step.left, step.top, where, step.temperature, step.most)
        wake_box(grid, *box)
        touch_box(grid, box, REPAINT)
        world.woken += where.size
