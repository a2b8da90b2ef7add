"""A runtime's picture of its world and of its pieces, from the editor's own painters."""

from typing import Any

import numpy as np

from scenes.picture import blasts as blast_painter
from scenes.picture.bodies import sprite_color
from scenes.picture.cells import sky_at
from scenes.picture.color import Rgb, pack, unpack
from scenes.picture.glow import add_glow
from scenes.picture.scenery import background, passes
from scenes.picture.scenery.lighting import in_the_open
from scenes.picture.scenery.tables import SKY, STYLE, has_parallax
from scenes.picture.terrain import MOTTLE, paint_terrain
from sim.actors.bodies.sprite import Patch
from sim.base.units import Point, Region
from sim.cells.arena import Scratch, extended, resized, shaped
from sim.cells.cell import amount_at, kind_at, properties_at
from sim.cells.filling import touch_box
from sim.cells.grid import CHUNK, FULL, POWDER, REPAINT, Box, Grid
from sim.jit.arrays import Array2D
from sim.jit.bits import signed
from sim.jit.emission import entry
from sim.jit.kernel import helper, routine
from sim.physics.embedded import blasts, events
from sim.world.record import WorldRecord, arena_of, clipped, grid_of, table

PICTURE, DIRTY = (
    Scratch("picture.whole", np.uint32, lasting=True),
    Scratch("picture.dirty", (np.int32, 4), lasting=True),
)
PIECE = Scratch("picture.piece", np.uint32, lasting=True)

_STALE, _ROOFED = Scratch("picture.stale", np.bool_, lasting=True), Scratch("picture.roofed", np.bool_)
_PIXELS, _CELLS = Scratch("picture.pixels", np.uint32), Scratch("picture.piece cells", np.uint8)
_COVER, _CAMERA = Scratch("picture.hidden", np.uint8), Scratch("picture.camera", np.float64, lasting=True)
_PATCH = 4  # chunks a side


@entry
def draw(world: WorldRecord, sky: bool, whole: bool, view: Box) -> None:
    """Brings `PICTURE` up to date within a view, and lists in `DIRTY` where it has painted."""
    arena, grid = arena_of(world), grid_of(world)
    view, last = clipped(world, view), shaped(arena, _CAMERA, (2,))
    camera = (view[0] + view[2] - grid.width) / 2, (view[1] + view[3] - grid.height) / 2
    if whole or (sky and camera != (last[0], last[1]) and has_parallax(world)):
        touch_box(grid, (0, 0, grid.width, grid.height), REPAINT)
    resized(arena, DIRTY, 0)
    shaped(arena, PICTURE, (grid.height, grid.width))
    last[0], last[1] = camera
    stale = _take_stale(world)[: -(-view[3] // CHUNK), : -(-view[2] // CHUNK)]
    for row in range(view[1] // CHUNK, stale.shape[0]):
        for column in range(view[0] // CHUNK, stale.shape[1]):
            if stale[row, column]:
                stop, below = _take_patch(stale, column, row)
                left, top, right, bottom = clipped(world, (column * CHUNK, row * CHUNK, stop * CHUNK, below * CHUNK))
                _paint(world, (left, top, right, bottom), sky, camera)
                dirty = extended(arena, DIRTY, 1)[0]
                dirty[0], dirty[1], dirty[2], dirty[3] = left, top, right - left, bottom - top


@entry
def take_event(world: WorldRecord) -> None:
    """Paints the oldest in `PIECE`, and discards it."""
    arena, event, cells = arena_of(world), table(world, events.EVENTS)[0], table(world, events.CELLS)
    pixels, planes = (
        shaped(arena, PIECE, (event.height, event.width)),
        shaped(arena, _CELLS, (2, event.height, event.width)),
    )
    patch = Patch(planes[0], planes[1], pixels)
    for nth in range(pixels.size):
        at = divmod(nth, event.width)
        patch.ids[at], patch.shades[at], pixels[at] = cells[nth].material, cells[nth].shade, cells[nth].art
    for nth in range(pixels.size if event.type == events.PIECE else 0):
        row, column = divmod(nth, event.width)
        material = grid_of(world).materials[patch.ids[row, column]]
        if patch.ids[row, column] and not pixels[row, column]:
            color = sprite_color(patch, material, table(world, MOTTLE), column + 0.5, row + 0.5, 1.0, 0.0)
            pixels[row, column] = _with_alpha(color, material.opacity)
    events.discard(world, 1)


@helper
def _take_stale(world: WorldRecord) -> Array2D[np.bool_]:
    """A cell shades what lies below it and lights the edges beside it, so its neighbouring chunks change too."""
    touched = grid_of(world).touched
    stale = shaped(arena_of(world), _STALE, touched.shape)
    for row in range(touched.shape[0]):
        for column in range(touched.shape[1]):
            if touched[row, column] & REPAINT:
                touched[row, column] ^= REPAINT
                stale[max(row - 1, 0) : row + 2, max(column - 1, 0) : column + 2] = True
    return stale


@helper
def _take_patch(stale: Array2D[np.bool_], left: int, top: int) -> tuple[int, int]:
    """Clears a rectangle of stale chunks, and returns its right and bottom."""
    right, bottom = left + 1, top + 1
    while right < min(left + _PATCH, stale.shape[1]) and stale[top, right]:
        right += 1
    while bottom < min(top + _PATCH, stale.shape[0]) and stale[bottom, left:right].all():
        bottom += 1
    stale[top:bottom, left:right] = False
    return right, bottom


@routine
def _paint(world: WorldRecord, box: Box, sky: bool, camera: Point) -> None:
    (left, top, right, bottom), arena, grid = box, arena_of(world), grid_of(world)
    shape, picture = (bottom - top, right - left), shaped(arena, PICTURE, (grid.height, grid.width))
    pixels, cover, is_plain = shaped(arena, _PIXELS, shape), shaped(arena, _COVER, shape), not len(table(world, STYLE))
    patch = background.Patch(left, top, pixels, cover)
    if is_plain:
        paint_terrain(world, left, top, shaped(arena, _ROOFED, shape), pixels)
    else:
        passes.paint_behind(world, patch, camera, sky)
    for front in table(world, blasts.FRONTS):
        _paint_front(world, front, box, pixels)
        if not is_plain:
            planes, arrival = blasts.planes_of(world, front), blasts.arrival_of(world, front)
            corner, radius = (front.left, front.top), blasts.radii_of(front)[1]
            passes.add_blast(world, patch, corner, planes, arrival, radius, blasts.burnt_of(front))
    blast_painter.paint_grains(pixels, left, top, table(world, blasts.GRAINS), grid.materials)
    for charge in table(world, blasts.CHARGES):
        blast_painter.paint_spark(pixels, charge.x - left, charge.y - top)
    if is_plain:
        add_glow(world, left, top, pixels)
    else:
        passes.paint_ahead(world, patch, True)
    for y in range(top, bottom):
        behind = signed(pack(sky_at(grid, y))) if is_plain else in_the_open(world, table(world, SKY)[y])
        for x in range(left, right):
            pixel, covered = pixels[y - top, x - left], 0 if is_plain else cover[y - top, x - left] / 255
            picture[y, x] = pixel if sky else _without_sky(grid, x, y, pixel, behind, covered)


@helper
def _paint_front(world: WorldRecord, front: Any, box: Box, pixels: Array2D[np.uint32]) -> None:
    own = blasts.box_of(front)
    left, top, right, bottom = max(own[0], box[0]), max(own[1], box[1]), min(own[2], box[2]), min(own[3], box[3])
    blast_painter.paint_front(
        pixels,
        (left - box[0], top - box[1]),
        Region(left - front.left, top - front.top, right - left, bottom - top),
        blasts.planes_of(world, front),
        blasts.arrival_of(world, front),
        blasts.radii_of(front)[1],
        blasts.burnt_of(front),
        table(world, MOTTLE),
    )


@helper
def _without_sky(grid: Grid, x: int, y: int, pixel: int, sky: int, covered: float) -> int:
    """What gives the pixel when it is laid over the sky. It is as opaque as its cell or its scenery, or more."""
    alpha = max(properties_at(grid, x, y).opacity * min(amount_at(grid, x, y) / FULL, 1.0), covered)
    if alpha == 1 or (pixel == sky and kind_at(grid, x, y) < POWDER):
        return pixel if alpha == 1 else 0
    seen, behind = unpack(pixel), unpack(sky)
    for nth in range(3):
        change = seen[nth] - behind[nth]
        alpha = max(alpha, abs(change) / max(255 - behind[nth] if change > 0 else behind[nth], 1.0))
    alpha = max(alpha, 1 / 255)
    red, green = behind[0] + (seen[0] - behind[0]) / alpha, behind[1] + (seen[1] - behind[1]) / alpha
    return _with_alpha((red, green, behind[2] + (seen[2] - behind[2]) / alpha), alpha)


@helper
def _with_alpha(color: Rgb, alpha: float) -> int:
    return pack(color) & 0xFFFFFF | int(alpha * 255 + 0.5) << 24
