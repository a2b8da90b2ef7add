"""A look as the arrays that compiled code reads, in the editor and in a level file."""

from operator import is_
from typing import Any

import numpy as np
from numpy.typing import NDArray

from scenes.picture import patches
from scenes.picture.scenery import ground, patterns
from scenes.picture.scenery.ground import BLOCK
from scenes.picture.scenery.images import Pixels
from scenes.picture.scenery.sheets import Sheet, Tiles, is_flat, sheets_of
from sim.base.colors import packed_pixels, rgb_of
from sim.base.limits import MAX_CELLS, MAX_COORDINATE, MAX_SIDE
from sim.cells.arena import Scratch
from sim.cells.bounds import ANY, FLAG, Bounds, Values, up_to
from sim.cells.grid import CHUNK, REPAINT
from sim.jit.emission import entry
from sim.jit.kernel import kernel
from sim.model.look import LAYER_NAMES, LayerName, Look
from sim.world.record import WorldRecord, table
from sim.world.world import World

BACKDROP, WALL, FOREGROUND = range(3)
_MOST_PIXELS = 1 << 28

_STYLE: dict[str, Values] = {
    **dict.fromkeys(("red", "green", "blue", "depths"), (0, 1)),  # the first three are the ambient
    **dict.fromkeys(("lighting", "shows_wall"), FLAG),
}
_SHEET: dict[str, Values] = {
    "layer": (BACKDROP, FOREGROUND),
    "x": (-2 * MAX_COORDINATE, 2 * MAX_COORDINATE),
    "y": (-2 * MAX_COORDINATE, 2 * MAX_COORDINATE),
    "parallax": (0, 1),
    "repeats": FLAG,
    "goes_on": FLAG,
    "height": (1, _MOST_PIXELS),
    "width": (1, _MOST_PIXELS),
    "start": (0, _MOST_PIXELS),
}


class _Cache:
    """All that takes time to work out from a timeline's look and start."""

    def __init__(self, size: tuple[int, int]) -> None:
        self.look: Look | None = None
        self.flat: dict[LayerName, Tiles] = {name: Tiles(size) for name in LAYER_NAMES}
        self.sheets: list[Sheet] = []
        self.build: tuple[object, ...] | None = None
        self.walls: Pixels = np.zeros((0, 0), np.uint32)
        self.bits: NDArray[np.int64] | None = None  # at tick 0 nothing has been dug, so it waits


def _cache(world: World) -> _Cache:
    if "tables" not in world.scenery.kept:
        world.scenery.kept["tables"] = _Cache(world.size)
    return world.scenery.kept["tables"]


def _style(world: World) -> list[tuple[float, ...]]:
    if (look := world.scenery.look) is None:
        return []
    ambient = (each / 255 for each in rgb_of(look.ambient))
    return [(*ambient, look.depths, look.lighting, look.natural_wall and "wall" not in look.hidden)]


def _sky(world: World) -> Any:
    look = world.scenery.look
    return packed_pixels(*patterns.gradient(look.sky, world.size[1]).round().T) if look else []


def _sheets(world: World) -> list[tuple[Any, ...]]:
    starts = np.cumsum([0, *(each.pixels.size for each in _cache(world).sheets)])
    return [(*each[:-1], *each.pixels.shape, start) for each, start in zip(_cache(world).sheets, starts, strict=False)]


def _pixels(world: World) -> Pixels:
    return np.concatenate([np.zeros(0, np.uint32), *(each.pixels.ravel() for each in _cache(world).sheets)])


def _bits(world: World) -> Any:
    return [] if (bits := _cache(world).bits) is None else bits.ravel()


def _array(name: str, kind: Any, make: Any, most: int, values: Any = ANY) -> Scratch:
    if isinstance(kind, dict):
        real = ("red", "green", "blue", "depths", "parallax")
        kind, values = np.dtype([(key, np.float64 if key in real else np.int64) for key in kind]), kind
    return Scratch(f"look.{name}", kind, make, Bounds(up_to(most), values), lasting=True)


STYLE = _array("style", _STYLE, _style, 1)
"""It is empty for the plain picture."""
SKY = _array("sky", np.uint32, _sky, MAX_SIDE)
SHEETS, PIXELS = _array("sheets", _SHEET, _sheets, 1 << 14), _array("pixels", np.uint32, _pixels, _MOST_PIXELS)
WALLS = _array("walls", np.uint32, lambda world: _cache(world).walls.ravel(), MAX_CELLS)
GROUND = _array("ground", np.int64, _bits, MAX_CELLS)


def prepare(world: World, for_later_ticks: bool = False) -> None:
    """Brings them up to date with the look and the start, and flags for repainting the chunks that this changes."""
    if world.scenery.look is not None or _cache(world).look is not None:
        _follow_look(world, _cache(world))
        _follow_ground(world, _cache(world), bool(world.tick or for_later_ticks))


@entry
def is_look_whole(world: WorldRecord) -> bool:
    """Whether they fit the world, which those of a level file need not."""
    blocks, words = -(-world.width // BLOCK) * -(-world.height // BLOCK), -(-world.width // 64) * world.height
    whole = len(table(world, SKY)) == world.height and len(table(world, WALLS)) == blocks
    for sheet in table(world, SHEETS):
        whole &= sheet.start + sheet.height * sheet.width <= len(table(world, PIXELS))
    return not len(table(world, STYLE)) or (whole and len(table(world, GROUND)) in (0, words))


@kernel
def has_parallax(world: WorldRecord) -> bool:
    least = 1.0
    for sheet in table(world, SHEETS):
        least = min(least, sheet.parallax)
    return least < 1


def _follow_look(world: World, cache: _Cache) -> None:
    if (look := world.scenery.look) is cache.look:
        return
    before, cache.look = cache.look, look
    for name, tiles in cache.flat.items():
        for tile in tiles.follow([each for each in look.shown(name) if is_flat(each, name)] if look else []):
            world.cells.touch(tile, REPAINT)
    cache.sheets = [*sheets_of(look, cache.flat, world.size[1])] if look else []
    if _without_tiles(look) != _without_tiles(before):
        world.cells.touch(world.cells.region, REPAINT)
    for array in (STYLE, SKY, SHEETS, PIXELS):
        patches.forget(world, array)


def _without_tiles(look: Look | None) -> object:
    if look is None:
        return None
    far = [each for each in look.backdrop if not is_flat(each, "backdrop")]
    return look.sky, far, look.natural_wall, look.hidden, look.lighting, look.ambient, look.depths


def _follow_ground(world: World, cache: _Cache, needs_bits: bool) -> None:
    origin = world.scenery.origin()
    build = origin.ingredients() if origin else cache.build or ()
    is_rebuilt = cache.build is None or len(build) != len(cache.build) or not all(map(is_, build, cache.build))
    if not is_rebuilt and (cache.bits is not None or not needs_bits):
        return
    start = origin.branch(0).world if world.tick and origin else world
    cache.build, cache.bits = build, ground.ground_bits(start) if needs_bits else None
    patches.forget(world, GROUND)
    if is_rebuilt:
        before, cache.walls = cache.walls, ground.wall_blocks(start)
        changed = np.argwhere(cache.walls != before) if before.size else np.zeros((0, 2), np.intp)
        world.cells.grid.touched[tuple((changed // (CHUNK // BLOCK)).T)] |= REPAINT
        patches.forget(world, WALLS)
