"""Sets loose what a cut has left unsupported: large pieces as bodies, and crumbs as powder."""

import math

import numpy as np
from numpy.typing import NDArray

from sim.actors.bodies.sprite import Patch
from sim.base.units import Region
from sim.cells.arena import Scratch
from sim.cells.bounds import BY_MATERIAL, Bounds, Ids
from sim.cells.masks import Mask
from sim.model.material import Material
from sim.model.materials import MaterialTable
from sim.model.version import Parameter
from sim.physics import patches
from sim.physics.islands.search import loose_islands
from sim.physics.lifting import lift
from sim.world.turn import Turn
from sim.world.world import World

CRUMB = Parameter(
    name="crumb",
    about="A loose piece with fewer cells than this becomes powder.",
    default=8,
    minimum=1,
    maximum=1_000,
    unit="cells",
)


def drop_islands(turn: Turn) -> None:
    world = turn.world
    if changes := world.bodies.notice_terrain():
        for region, where in loose_islands(world, changes):
            _drop(turn, region, where)


def _drop(turn: Turn, region: Region, where: Mask) -> None:
    world = turn.world
    if np.count_nonzero(where) < turn[CRUMB]:
        warmth = patches.copy_warmth(world.cells, region, where)
        patches.lay(world.cells, region, crumbled(turn, patches.copy(world.cells, region, where)), warmth)
    else:
        lift(world, region, where, "", "debris")


def crumbled(turn: Turn, patch: Patch) -> Patch:
    return patch._replace(ids=turn.world.core[POWDERS][patch.ids])


def _powders(world: World) -> NDArray[np.uint8]:
    """The id of what each material crumbles to."""
    table = world.settings.materials
    return np.array([0, *(table.id_of(powder_of(table, name)) for name in table.names[1:])], np.uint8)


POWDERS = Scratch("debris.powders", np.uint8, _powders, Bounds(BY_MATERIAL, Ids()))


def powder_of(table: MaterialTable, name: str) -> str:
    """The powder that is most like a material. In a table with no powder, crumbs stay as they are."""
    powders = (other for other, material in table.items() if material.kind == "powder")
    return min(powders, key=lambda other: _unlikeness(table[name], table[other]), default=name)


def _unlikeness(solid: Material, powder: Material) -> tuple[bool, bool, float]:
    """Crumbs must burn as the solid does, and be no denser. After that, colour and density decide."""
    colors = math.dist(bytes.fromhex(solid.color[1:]), bytes.fromhex(powder.color[1:]))
    densities = abs(solid.density - powder.density) / (solid.density + powder.density)
    burns_otherwise = bool(solid.flammability) != bool(powder.flammability)
    return burns_otherwise, powder.density > solid.density, colors + 100 * densities
