"""Generates the terrain of a new scene. The same kind, size and seed always give the same terrain."""

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from scenes.model.scene import Scene
from sim.base import progress
from sim.base.colors import rgb_of
from sim.base.limits import check_size
from sim.base.units import Region
from sim.cells.shades import PERIOD
from sim.edits.ants import AddAnts
from sim.engine import snapshot
from sim.engine.catalogue import default_settings
from sim.model.editions import NEWEST
from sim.world.world import World

Field = NDArray[np.float64]
Layers = dict[str, NDArray[np.bool_]]  # where each material goes; a later one covers an earlier

_SEA = 0.78
_TURF = 0.008
_OCTAVES = 4
_FARM_SURFACE = 0.4
_HOME_CELLS = 3.6
_CRUMBS = 6  # on the ground, and as many in it


class TerrainTile(NamedTuple):
    """The cells of one tile, in units of the world's shorter side. A larger world is the same land in more detail."""

    x: Field
    y: Field
    width: float
    height: float
    cell: float
    seed: int

    def noise(self, layer: int, across: float, down: float) -> Field:
        """Value noise from about -1 to 1, with so many bumps to a unit each way."""
        octaves = range(_OCTAVES)
        waves = (
            _lattice(self.x * across * 2**nth, self.y * down * 2**nth, self.seed * 64 + layer * 8 + nth)
            for nth in octaves
        )
        return sum((wave * 0.45**nth for nth, wave in zip(octaves, waves, strict=True)), np.zeros(1)) / 1.2

    def ground(self, inside: Callable[["TerrainTile"], Field]) -> Layers:
        """Stone under earth, with turf wherever there is sky just above."""
        depth = inside(self)
        bare = inside(self._replace(y=self.y - max(3 * self.cell, _TURF))) <= 0
        return {"earth": depth > 0, "stone": depth > 0.13 + 0.06 * self.noise(7, 6, 9), "grass": (depth > 0) & bare}


class TerrainGenerator(NamedTuple):
    about: str
    layers: Callable[[TerrainTile], Layers]
    open_sides: bool = False
    sea: bool = False
    ants: bool = False  # whether it has a colony, at the middle of `_FARM_SURFACE`, and ground that holds tunnels
    look: str = "day"  # the preset that the editor gives it


def generate(kind: str, size: tuple[int, int], seed: int) -> Scene:
    check_size(*size)
    generator, side = GENERATORS[kind], "open" if GENERATORS[kind].open_sides else "closed"
    settings = default_settings(NEWEST).changed("seed", seed)
    settings = settings.changed("edges", {"left": side, "right": side, "top": side})
    settings = replace(settings, sea_level=round(_SEA * size[1]) if generator.sea else None)
    settings = settings.changed("powder", "load") if generator.ants else settings
    world = World(size, settings)
    for tile in progress.tracked(world.cells.region.tiles(PERIOD)):
        for material, where in generator.layers(_land(tile, size, seed)).items():
            world.cells.paint(
                tile, np.broadcast_to(where, (tile.height, tile.width)), settings.materials.id_of(material)
            )
    start = snapshot.take(world)
    edits = (_colony(size),) if generator.ants else ()
    return Scene(size=size, settings=settings, start=start if start.materials else None, edits=edits)


def preview(kind: str, size: tuple[int, int], seed: int, side: int) -> NDArray[np.uint8]:
    """RGB, at most `side` each way."""
    scale = min(side / max(size), 1)
    small, materials = (max(round(size[0] * scale), 1), max(round(size[1] * scale), 1)), default_settings().materials
    rgb = np.empty((small[1], small[0], 3), np.uint8)
    for material, where in {
        "air": np.ones(1, np.bool_),
        **GENERATORS[kind].layers(_land(Region(0, 0, *small), small, seed)),
    }.items():
        rgb[np.broadcast_to(where, rgb.shape[:2])] = rgb_of(materials[material].color)
    return rgb


def _land(tile: Region, size: tuple[int, int], seed: int) -> TerrainTile:
    cell = 1 / min(size)
    x, y = (np.arange(tile.x, tile.right)[None, :] + 0.5) * cell, (np.arange(tile.y, tile.bottom)[:, None] + 0.5) * cell
    return TerrainTile(x, y, size[0] * cell, size[1] * cell, cell, seed % 2**24)


def _lattice(x: Field, y: Field, salt: int) -> Field:
    """`x` is a row and `y` a column, so random values are needed only at the few corners that they span."""
    left, top = int(np.floor(x.min())), int(np.floor(y.min()))
    columns, rows = np.arange(left, x.max() + 2).astype(np.int64), np.arange(top, y.max() + 2).astype(np.int64)
    corners = (columns * 0x9E3779B1 + rows[:, None] * 0x85EBCA6B + salt * 0x27D4EB2F).astype(np.uint32)
    for factor in (0x2C1B3C6D, 0x297A2D39):
        corners = (corners ^ corners >> np.uint32(15)) * np.uint32(factor)
    values = corners / 2**31 - 1
    for axis, place in ((1, x[0] - left), (0, y[:, 0] - top)):
        whole = place.astype(np.intp)
        blend = np.expand_dims((place - whole) ** 2 * (3 - 2 * (place - whole)), 1 - axis)
        values = values.take(whole, axis) * (1 - blend) + values.take(whole + 1, axis) * blend
    return values


def _tank(land: TerrainTile) -> Layers:
    wall = max(0.03, land.cell)
    return {"stone": (land.x < wall) | (land.x > land.width - wall) | (land.y > land.height - wall)}


def _meadow(land: TerrainTile) -> Layers:
    return land.ground(lambda land: land.y - 0.75 * land.height)


def _hills(land: TerrainTile) -> Layers:
    return land.ground(lambda land: land.y - 0.6 * land.height + 0.26 * land.noise(0, 1.7, 0.9))


def _caves(land: TerrainTile) -> Layers:
    layers = land.ground(lambda land: land.y - 0.2 * land.height + 0.1 * land.noise(0, 2, 1))
    hollow = (abs(land.noise(1, 2.2, 4)) < 0.09) | (land.noise(2, 3, 5) > 0.48)
    return {material: where & ~(hollow & (land.y < land.height - 0.04)) for material, where in layers.items()}


def _islands(land: TerrainTile) -> Layers:
    def inside(land: TerrainTile) -> Field:
        shore = 0.5 * (2 * land.x / land.width - 1) ** 6
        return land.y - (_SEA * land.height - 0.07) + 0.36 * land.noise(0, 3.2, 1.6) - shore

    layers, under = land.ground(inside), land.y >= _SEA * land.height
    return {"water": under, **layers, "grass": layers["grass"] & ~under}


def _ant_farm(land: TerrainTile) -> Layers:
    """Dry sand lies only deep down and in pockets, which ants dig round, because it holds no tunnel."""
    depth = land.y - _FARM_SURFACE * land.height
    share = depth / ((1 - _FARM_SURFACE) * land.height)
    waves = share + 0.07 * land.noise(0, 2.2, 1)
    in_the_way = np.maximum(0.3 - abs(land.x / land.width - 0.5), 0) + np.maximum(0.3 - share, 0)
    pockets = land.noise(1, 4, 11) - 3 * in_the_way > 0.5
    home = np.hypot(land.x - land.width / 2, depth) < _HOME_CELLS * land.cell
    return {
        "dirt": depth > 0,
        "wet sand": (depth > 0) & ((abs(waves - 0.25) < 0.035) | (abs(waves - 0.58) < 0.06)),
        "sand": (depth > 0) & (pockets | (waves > 0.9)),
        "food": _crumbs(land, depth),
        "home": home,
    }


def _crumbs(land: TerrainTile, depth: Field) -> NDArray[np.bool_]:
    """Those on the ground keep clear of the middle, where the mound will be."""
    random, found = np.random.RandomState(land.seed), np.zeros(1, np.bool_)
    for nth in range(2 * _CRUMBS):
        out, down, size = random.random_sample(3)
        buried, side = nth >= _CRUMBS, nth % 2 * 2 - 1
        x = land.width * (0.5 + side * (0.05 + 0.3 * out if buried else 0.22 + 0.25 * out))
        y = land.height * (0.08 + 0.35 * down) if buried else -0.004
        radius = 0.014 + 0.012 * size
        lump = np.hypot(land.x - x, (depth - y) * (2.2 if buried else 1)) < radius * (0.8 if buried else 1)
        found = found | lump & (buried | (depth <= 0))
    return found


def _colony(size: tuple[int, int]) -> AddAnts:
    at = size[0] // 2, max(round(_FARM_SURFACE * size[1] - 2.5 * _HOME_CELLS), 0)
    return AddAnts(at=at, count=min(max(size[0] // 2, 1), 1_000), radius=_HOME_CELLS)


GENERATORS = {
    "Empty": TerrainGenerator("Nothing but air, between four walls.", lambda _: {}),
    "Tank": TerrainGenerator("A stone tank, to try rules in.", _tank, look="studio"),
    "Meadow": TerrainGenerator("Level ground, with open sides.", _meadow, open_sides=True),
    "Hills": TerrainGenerator("Rolling earth over stone. The seed shapes it.", _hills),
    "Caves": TerrainGenerator("Winding tunnels and chambers. The seed shapes them.", _caves),
    "Islands": TerrainGenerator("Land in an open sea. The seed shapes it.", _islands, open_sides=True, sea=True),
    "Ant farm": TerrainGenerator("Dirt and sand that hold tunnels, with a home, food and ants.", _ant_farm, ants=True),
}
