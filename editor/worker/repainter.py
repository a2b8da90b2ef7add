"""Keeps the window's picture of a world up to date, by repainting what has changed and is in view.

During a long tick the window pans and zooms over the picture that it has. So after one, the view's surroundings are
painted too, and the backdrop keeps its place among them until the view comes to rest.
"""

from collections import Counter
from collections.abc import Iterator
from time import perf_counter

import numpy as np

from editor.frame import PixelPatch, TickTimings
from scenes.picture import joints, painter
from scenes.picture.scenery import tables
from sim.actors.bodies.body import Body
from sim.base.limits import MAX_MATERIALS
from sim.base.units import Point, Region
from sim.cells.grid import CHUNK, REPAINT
from sim.cells.masks import Mask, with_surroundings
from sim.measures.registry import named_volumes, tally
from sim.model.version import Overlay
from sim.world.world import World

_TALLY_SIDE = 4 * CHUNK
_VIEW_TILE, _SURROUNDING_TILE = 16, 8  # chunks a side. The painter shares one of the first between threads
_SECONDS_A_FRAME = 0.04  # a vast view fills in over several frames, so that requests are still answered
_SURROUNDINGS_TO_TICK = 1 / 8


class Repainter:
    def __init__(self) -> None:
        self.view = Region(0, 0, 0, 0)
        self.overlay: Overlay | None = None
        self.hidden: frozenset[str] = frozenset()
        self._world: World | None = None
        self._stale: Mask = np.zeros((0, 0), np.bool_)
        self._tallies = np.zeros((0, 0, MAX_MATERIALS), np.int64)
        self._bodies: tuple[Body, ...] = ()
        self._joints: set[joints.Figure] = set()
        self._urgent: list[Region] = []
        self._resume_at = 0
        self._painted_view = self.view
        self._camera: Point | None = None  # the middle of the view, if the backdrop depends on it
        self._waits = Counter[Region]()  # for how many frames each tile of the surroundings has been out of date
        self._ticks, self._seconds = 0, Counter[str]()

    def restyle(self, overlay: Overlay | None, hidden: frozenset[str]) -> None:
        """`hidden` names kinds of object, and `lighting`."""
        self.overlay, self.hidden, self._stale[:] = overlay, hidden, True

    @property
    def behind(self) -> bool:
        """Whether any of the view is still to be painted."""
        return bool(self._world and self._stale[self._visible(self._world).slices].any())

    @property
    def moved(self) -> bool:
        """Whether the view has changed since it was last painted."""
        return self.view != self._painted_view

    def note_changes(self, world: World, changed: bool, long_tick: float = 0.0) -> None:
        """Takes in what has happened to the world. An overlay can change anywhere, so it is repainted whole."""
        tables.prepare(world)
        touched = world.cells.take_touched(REPAINT)
        if world is not self._world:
            self._world, self._stale, touched = world, np.ones_like(touched), np.ones_like(touched)
            blocks = world.cells.region.coarsened(_TALLY_SIDE)
            self._tallies = np.zeros((blocks.height, blocks.width, MAX_MATERIALS), np.int64)
        self._count(world, touched)
        # A cell shades what lies below it and lights the edges beside it, so its neighbouring chunks change too.
        self._stale |= with_surroundings(touched) | bool(self.overlay and changed)
        if not (long_tick and self.moved) and (camera := self._parallax_camera(world)) != self._camera:
            self._camera, self._stale[:] = camera, True
        before, self._bodies = self._bodies, world.bodies.all()
        for body in set(before).symmetric_difference(self._bodies):
            self._stale[body.bounds.clipped(world.cells.region).coarsened(CHUNK).slices] = True
        drawn, self._joints = self._joints, set(joints.figures(world))
        for figure in drawn ^ self._joints:
            self._stale[figure.bounds.clipped(world.cells.region).coarsened(CHUNK).slices] = True

    def count_tick(self, world: World) -> None:
        """Takes the timings of a tick that has just run."""
        self._ticks += 1
        self._seconds.update(world.seconds)

    def take_timings(self, world: World) -> TickTimings | None:
        ticks, seconds = self._ticks, self._seconds
        self._ticks, self._seconds = 0, Counter()
        if not ticks:
            return None
        return TickTimings(ticks, {name: 1000 * spent / ticks for name, spent in seconds.items()}, world.active)

    def volumes(self, world: World) -> dict[str, float]:
        return named_volumes(world, self._tallies.sum(axis=(0, 1)))

    def prioritize(self, region: Region) -> None:
        """Has the next frame include a region, however much else is waiting."""
        self._urgent.append(region)

    def repaint(self, world: World, long_tick: float = 0.0) -> list[PixelPatch]:
        """`long_tick` is the seconds that the next tick is likely to take, if they are many."""
        self._painted_view = self.view
        patches = self._paint_view(world, perf_counter() + max(_SECONDS_A_FRAME, long_tick))
        if long_tick:
            patches += self._paint_surroundings(world, perf_counter() + _SURROUNDINGS_TO_TICK * long_tick)
        return patches

    def _paint_view(self, world: World, deadline: float) -> list[PixelPatch]:
        patches: list[PixelPatch] = []
        visible = self._visible(world)
        while self._urgent:
            patches += self._paint(world, self._urgent.pop().coarsened(CHUNK).clipped(visible))
        tiles = visible.tiles(_VIEW_TILE)
        for nth in range(self._resume_at, self._resume_at + len(tiles)):
            patches += self._paint(world, tiles[nth % len(tiles)])
            if perf_counter() > deadline:
                self._resume_at = nth + 1
                break
        return patches

    def _paint_surroundings(self, world: World, deadline: float) -> Iterator[PixelPatch]:
        """The nearer a tile is to the view, the more often it has its turn."""
        view, tiles = self._visible(world), world.cells.region.coarsened(CHUNK).tiles(_SURROUNDING_TILE)
        self._waits = waits = Counter({tile: self._waits[tile] + 1 for tile in tiles if self._stale[tile.slices].any()})
        for tile in sorted(waits, key=lambda tile: (_gap(view, tile) + _SURROUNDING_TILE) / waits[tile]):
            if perf_counter() > deadline:
                break
            del waits[tile]
            yield from self._paint(world, tile)

    def _paint(self, world: World, chunks: Region) -> Iterator[PixelPatch]:
        for stale in _rectangles(self._stale, chunks):
            region = Region(*(CHUNK * each for each in stale)).clipped(world.cells.region)
            yield PixelPatch(region, painter.paint(world, region, self.overlay, self.hidden, self._camera))

    def _parallax_camera(self, world: World) -> Point | None:
        seen = self.view.clipped(world.cells.region)
        if seen.empty or world.scenery.look is None or not tables.has_parallax(world.core.record()):
            return None
        return seen.x + seen.width / 2, seen.y + seen.height / 2

    def _visible(self, world: World) -> Region:
        view = self.view.clipped(world.cells.region)
        return Region(0, 0, 0, 0) if view.empty else view.coarsened(CHUNK)

    def _count(self, world: World, touched: Mask) -> None:
        for row, column in {(row, column) for row, column in (np.argwhere(touched) * CHUNK // _TALLY_SIDE).tolist()}:
            block = Region(column * _TALLY_SIDE, row * _TALLY_SIDE, _TALLY_SIDE, _TALLY_SIDE).clipped(
                world.cells.region
            )
            self._tallies[row, column] = 0
            tally(world, block, self._tallies[row, column])


def _gap(one: Region, other: Region) -> int:
    return max(one.x - other.right, other.x - one.right, one.y - other.bottom, other.y - one.bottom, 0)


def _rectangles(stale: Mask, tile: Region) -> Iterator[Region]:
    """Covers the stale chunks of a tile with a few rectangles, and clears them."""
    part = stale[tile.slices]
    while part.any():
        top, left = (int(each) for each in np.argwhere(part)[0])
        right = left + int(np.append(part[top, left:], False).argmin())
        bottom = top + int(np.append(part[top:, left:right].all(axis=1), False).argmin())
        part[top:bottom, left:right] = False
        yield Region(tile.x + left, tile.y + top, right - left, bottom - top)
