"""Temperatures that an edit gives. Matter that is put past its melting or freezing point changes in the next tick."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from sim.actors.bodies import raster
from sim.actors.bodies.body import Body
from sim.actors.bodies.lattice import lattice_of, unpacked, warmed
from sim.base.units import Region
from sim.cells.layers import PER_KELVIN, TEMPERATURE, coded
from sim.cells.masks import Mask
from sim.physics.heat.table import Table, table_of
from sim.physics.heat.units import LATENT
from sim.world.world import World


def set_cells(world: World, tile: Region, where: Mask, kelvin: float, step: float | None = None) -> None:
    """Takes some cells to a temperature, or at most `step` toward it. The caller wakes and touches them."""
    cells, thermal = world.cells, table_of(world)[world.cells.material[tile.slices][where]]
    plane = cells.layer(TEMPERATURE)[tile.slices]
    plane[where] = after = _toward(plane[where], thermal, kelvin, step)
    if world.settings.heat_spreads and ((latent := _latent(after, thermal)).any() or LATENT in cells.slots):
        cells.layer(LATENT)[tile.slices][where] = latent.view(np.uint16)


def set_body(world: World, body: Body, kelvin: float) -> None:
    _set(world, body, lattice_of(body, world.settings.materials).ids > 0, kelvin, None)


def set_bodies(world: World, tile: Region, where: Mask, only: int | None, kelvin: float, step: float | None) -> None:
    """`set_cells`, for the cells of bodies that lie over those. `only` is a material's id, or None for all."""
    for body in world.bodies.near(tile):
        ids = lattice_of(body, world.settings.materials).ids
        chosen = ids > 0 if only is None else (ids > 0) & (ids == only)
        xs, ys = raster.places(body, *np.nonzero(chosen))
        over = (xs >= tile.x) & (xs < tile.right) & (ys >= tile.y) & (ys < tile.bottom)
        over[over] = where[ys[over] - tile.y, xs[over] - tile.x]
        chosen[chosen] = over
        _set(world, body, chosen, kelvin, step)


def _set(world: World, body: Body, chosen: Mask, kelvin: float, step: float | None) -> None:
    cells = unpacked(body)
    thermal = table_of(world)[lattice_of(body, world.settings.materials).ids[chosen]]
    cells["temperature"][chosen] = after = _toward(cells["temperature"][chosen], thermal, kelvin, step)
    cells["latent"][chosen] = _latent(after, thermal) * world.settings.heat_spreads
    world.bodies.set_warmth(body.name, warmed(cells))


def _toward(stored: NDArray[np.uint32], thermal: Table, kelvin: float, step: float | None) -> NDArray[np.int64]:
    before, most = np.where(stored == 0, thermal["fresh"], stored), round((step or 1e6) * PER_KELVIN)
    return before + (coded(kelvin) - before).clip(-most, most)


def _latent(temperatures: NDArray[np.int64], thermal: Table) -> NDArray[Any]:
    hot, cold = temperatures > thermal["high"], temperatures < thermal["low"]
    return (hot * thermal["to_heat"] - cold * thermal["to_cool"]).astype(np.int16)
