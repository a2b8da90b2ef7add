"""Temperatures that an edit gives. Matter that is put past its melting or freezing point changes in the next tick."""

from typing import Annotated, Any

import numpy as np

from sim.actors.bodies import raster
from sim.actors.bodies.body import Body
from sim.actors.bodies.lattice import lattice_of, unpacked, warmed
from sim.actors.bodies.warmth import WARM_CELL
from sim.base.units import Region
from sim.cells.cell import material_at, place
from sim.cells.filling import Ids, Where
from sim.cells.layers import NO_SLOT, PER_KELVIN, TEMPERATURE, coded
from sim.cells.masks import Mask
from sim.jit.arrays import Array2D
from sim.jit.bits import signed
from sim.jit.kernel import helper, kernel
from sim.physics.heat.table import THERMALS, Thermal
from sim.physics.heat.units import LATENT
from sim.world.record import WorldRecord, find_slot, grid_of, slot, table
from sim.world.world import World

AT_ONCE = 1_000_000 * PER_KELVIN


def set_cells(world: World, tile: Region, where: Mask, kelvin: float, step: float | None = None) -> None:
    """Takes some cells to a temperature, or at most `step` toward it. The caller wakes and touches them."""
    heat_cells(world.core.record(), tile.x, tile.y, where, coded(kelvin), most_change(step))


@kernel
def heat_cells(world: WorldRecord, left: int, top: int, where: Where, target: int, most: int) -> None:
    """`set_cells`, in the units of `TEMPERATURE`."""
    heat, latent, thermals = slot(world, TEMPERATURE), find_slot(world, LATENT), table(world, THERMALS)
    grid = grid_of(world)
    for row in range(where.shape[0]):
        for column in range(where.shape[1]):
            if where[row, column]:
                at, thermal = (
                    place(grid, left + column, top + row),
                    thermals[material_at(grid, left + column, top + row)],
                )
                grid.wide[heat, at] = after = _toward(signed(grid.wide[heat, at]), thermal, target, most)
                if world.heat_spreads and (latent != NO_SLOT or _latent(after, thermal)):
                    if latent == NO_SLOT:
                        latent = slot(world, LATENT)
                        grid = grid_of(world)
                    grid.narrow[latent, at] = _latent(after, thermal)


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


def set_solids(world: World, tile: Region, where: Mask, only: int | None, kelvin: float, step: float | None) -> None:
    """`set_bodies`, for deformable solids, under the versions that let them hold heat."""
    if (solids := world.solids).cells.size and solids.hold_heat:
        ids = solids.cells["material"] * solids.within(tile, where)
        ids *= only is None or ids == only
        _heat_lattice(world.core.record(), ids[None], solids.warmth[None], coded(kelvin), most_change(step))
        world.cells.touch(tile)


def _set(world: World, body: Body, chosen: Mask, kelvin: float, step: float | None) -> None:
    cells = unpacked(body)
    ids = np.ascontiguousarray(lattice_of(body, world.settings.materials).ids * chosen)
    _heat_lattice(world.core.record(), ids, cells, coded(kelvin), most_change(step))
    world.bodies.set_warmth(body.name, warmed(cells))


def most_change(step: float | None) -> int:
    return round(step * PER_KELVIN) if step else AT_ONCE


@kernel
def _heat_lattice(
    world: WorldRecord, ids: Ids, cells: Annotated[Array2D[Any], WARM_CELL], target: int, most: int
) -> None:
    for row in range(ids.shape[0]):
        for column in range(ids.shape[1]):
            if ids[row, column]:
                cell, thermal = cells[row, column], table(world, THERMALS)[ids[row, column]]
                cell.temperature = after = _toward(signed(cell.temperature), thermal, target, most)
                cell.latent = _latent(after, thermal) * world.heat_spreads


@helper
def _toward(stored: int, thermal: Thermal, target: int, most: int) -> int:
    before = stored or thermal.fresh
    return before + min(max(target - before, -most), most)


@helper
def _latent(temperature: int, thermal: Thermal) -> int:
    return (temperature > thermal.high) * thermal.to_heat - (temperature < thermal.low) * thermal.to_cool
