"""Temperatures in kelvin, for measures, the inspector and the overlay."""

import numpy as np
from numpy.typing import NDArray

from sim.actors.bodies.body import Body
from sim.actors.bodies.lattice import lattice_of, sampled, unpacked
from sim.actors.solids.raster import NO_OWNER
from sim.base.units import Region
from sim.cells.layers import PER_KELVIN, TEMPERATURE
from sim.model.version import Overlay
from sim.physics.air.fields import field
from sim.world.world import World

Kelvins = NDArray[np.float64]

_NOTICEABLE = 0.5


def temperatures(world: World, region: Region) -> Kelvins:
    """Of the cells of the grid."""
    cells = world.cells
    stored = cells.layer(TEMPERATURE)[region.slices] if TEMPERATURE in cells.slots else np.zeros((), np.uint32)
    kelvins = _kelvins(world, stored, ids := cells.material[region.slices])
    if not world.air.is_calm:
        kelvins += np.where((ids == 0) & (stored == 0), field(world, region, "warmth"), 0)
    return kelvins


def in_body(world: World, body: Body) -> Kelvins:
    """Of each place in a body's lattice, with NaN where it has no cell."""
    ids = lattice_of(body, world.settings.materials).ids
    cells = unpacked(body)
    return np.where(ids > 0, _kelvins(world, cells["temperature"], ids), np.nan)


def of_body(world: World, name: str | None) -> float | None:
    body = world.bodies.get(name or "")
    return float(np.nanmean(in_body(world, body))) if body else None


def of_solids(world: World) -> Kelvins:
    """Of each of their cells."""
    return _kelvins(world, world.solids.warmth["temperature"], world.solids.cells["material"])


def as_seen(world: World, region: Region) -> Kelvins:
    """`temperatures`, with bodies and solids in front."""
    return _with_bodies(world, region, temperatures(world, region))


def _with_bodies(world: World, region: Region, kelvins: Kelvins) -> Kelvins:
    if world.solids.cells.size and world.solids.hold_heat:
        owners = world.solids.owners(region)
        np.copyto(kelvins, of_solids(world)[owners], where=owners != NO_OWNER)
    for body in world.bodies.near(region):
        part = body.bounds.clipped(region)
        values = sampled(body, in_body(world, body), part, np.nan)
        np.copyto(kelvins[part.slices_in(region)], values, where=~np.isnan(values))
    return kelvins


def _kelvins(world: World, stored: NDArray[np.uint32], ids: NDArray[np.uint8]) -> Kelvins:
    own = world.settings.materials.records["temperature"]
    return np.where(stored == 0, np.where(own > 0, own, world.settings.ambient)[ids], stored / PER_KELVIN)


def _shown(world: World, region: Region) -> Kelvins:
    """Air is left clear unless it is hot or cold, so that shapes still show."""
    kelvins = temperatures(world, region)
    kelvins[(world.cells.material[region.slices] == 0) & (abs(kelvins - world.settings.ambient) < _NOTICEABLE)] = np.nan
    return _with_bodies(world, region, kelvins)


OVERLAYS = (
    Overlay(name="temperature", about="Temperature", values=_shown, scale=(250, 1_500), unit="K"),
    Overlay(name="warmth", about="Temperature, from ice to steam", values=_shown, scale=(250, 400), unit="K"),
)
