"""Numbers that describe a world."""

import hashlib
import math
from collections.abc import Callable
from typing import NamedTuple

import msgspec
import numpy as np
from numpy.typing import NDArray

from sim.actors.bodies.body import Body
from sim.base.limits import MAX_MATERIALS
from sim.base.units import TICKS_PER_SECOND, Region
from sim.cells.grid import AMOUNT_SHIFT, FULL, MATERIAL_MASK, UNSHADED, Grid, index
from sim.cells.layers import MOISTURE
from sim.jit.bits import signed
from sim.jit.kernel import kernel
from sim.jit.lanes import LANES, load
from sim.measures import ants, machines, magnetics, moisture, routes, structure, tissue
from sim.measures.cells import (
    ACROSS,
    ACTIVE,
    AIR_SPEED,
    AIR_X,
    AIR_Y,
    ALIGHT,
    CURRENT,
    DOWN,
    FIRINGS,
    FRONTS,
    KELVIN,
    LEAST,
    MEAN,
    MOST,
    OXYGEN,
    PRESSURE,
    REST_TICK,
    SOAKED,
    SPREAD,
    SUM,
    TOP,
    VOLUME,
    Formula,
)
from sim.measures.solids import READERS
from sim.measures.subject import Subject, SubjectKind
from sim.model.water import WATER
from sim.physics.heat import temperatures as heat
from sim.world.world import World

_TILE = 1024


class Measure(NamedTuple):
    about: str
    of: SubjectKind
    read: Callable[[World, Subject], float | str | None]  # None where there is nothing to measure
    rate_ticks: int = 0  # if set, the measure is the change in `read` a second, over this many ticks
    formula: Formula | None = None  # by which a game's runtime reads it, if that can

    @property
    def is_slow(self) -> bool:
        """Too slow to be read at every frame of a scene that is playing."""
        return bool(self.rate_ticks) or self.of == "route"


def volumes(world: World) -> dict[str, float]:
    """How much there is of each material, in full cells."""
    totals = np.zeros(MAX_MATERIALS, np.int64)
    tally(world, world.cells.region, totals)
    return named_volumes(world, totals)


def tally(world: World, region: Region, totals: NDArray[np.int64]) -> None:
    """Adds the amounts in a part of the grid to `totals`, by material id. Moisture counts as water."""
    grid, slots, materials = world.cells.grid, world.cells.slots, world.settings.materials
    add_amounts(grid, *region.box, totals)
    if MOISTURE in slots and WATER in materials:
        totals[materials.id_of(WATER)] += sum_of_layer(grid, slots[MOISTURE], *region.box)


def named_volumes(world: World, totals: NDArray[np.int64]) -> dict[str, float]:
    """The volumes for the amounts in the grid, with what is carried outside it."""
    carried = world.carried()
    amounts = ((name, int(totals[nth]) + carried.get(name, 0)) for nth, name in enumerate(world.settings.materials))
    return {name: amount / FULL for name, amount in amounts if amount}


@kernel
def add_amounts(grid: Grid, left: int, top: int, right: int, bottom: int, totals: NDArray[np.int64]) -> None:
    """Adds the amounts in a rectangle to `totals`, by material id."""
    for y in range(top, bottom):
        for x in range(left, right, LANES):
            at, cells = index(grid, x, y), min(LANES, right - x)
            plain = np.int64(grid.matter[at]) & UNSHADED
            if ~((load(grid.matter, at) & UNSHADED) == plain) == 0:
                totals[plain & MATERIAL_MASK] += (plain >> AMOUNT_SHIFT) * cells
            else:
                for matter in grid.matter[at : at + cells]:
                    totals[matter & MATERIAL_MASK] += matter >> AMOUNT_SHIFT


@kernel
def sum_of_layer(grid: Grid, slot: int, left: int, top: int, right: int, bottom: int) -> int:
    total = 0
    for y in range(top, bottom):
        row = grid.narrow[slot, index(grid, left, y) : index(grid, right, y)]
        for x in range(len(row)):
            total += signed(row[x])
    return total


def world_hash(world: World) -> str:
    """A digest of the world's contents: what each cell holds, and where each body is going."""
    cells, table = world.cells, world.settings.materials
    names = sorted(volumes(world))
    ranks = np.zeros(MAX_MATERIALS, np.uint32)
    ranks[[table.id_of(name) for name in names]] = np.arange(1, len(names) + 1)
    digest = hashlib.sha256(msgspec.json.encode([world.size, names, world.saved_actors()]))
    tiles = cells.region.tiles(_TILE)
    for tile in tiles:
        digest.update((cells.amounts(tile) << 8 | ranks.take(cells.material[tile.slices])).astype("<u4").tobytes())
    for layer in sorted(cells.slots):
        if not layer.cosmetic and (plane := cells.layer(layer)).any():
            digest.update(layer.name.encode())
            for tile in tiles:
                digest.update(plane[tile.slices].astype("<u4").tobytes())
    return digest.hexdigest()[:32]


def _select(world: World, subject: Subject) -> tuple[Region, NDArray[np.uint32]]:
    """The subject's region, and how much of its material each cell there holds. A cell of air counts as full."""
    region = world.cells.region if subject.region is None else subject.region.clipped(world.cells.region)
    if subject.material is None:
        return region, world.cells.amounts(region)
    wanted = world.cells.material[region.slices] == world.settings.materials.id_of(subject.material)
    return region, wanted * (np.uint32(FULL) if subject.material == "air" else world.cells.amounts(region))


def _volume(world: World, subject: Subject) -> float:
    if subject.region is None and subject.material != "air":
        totals = volumes(world)
        return sum(totals.values()) if subject.material is None else totals.get(subject.material, 0.0)
    soaked_up = moisture.held(world, Subject(region=subject.region)) if subject.material in (None, WATER) else 0.0
    return (Formula(VOLUME).read(world, subject) or 0.0) + soaked_up


def _fronts(world: World, subject: Subject) -> int:
    region = subject.region or world.cells.region
    return sum(not Region(*front.charge.at, 1, 1).clipped(region).empty for front in world.blasts.fronts)


def _of_cells(about: str, quantity: int, summary: int = SUM) -> Measure:
    return Measure(about, "cells", Formula(quantity, summary).read, formula=Formula(quantity, summary))


def _of_body(about: str, value: Callable[[Body], float]) -> Measure:
    def read(world: World, subject: Subject) -> float | None:
        return next((value(body) for body in world.bodies.all() if body.name == subject.body), None)

    return Measure(about, "body", read)


def _of_field(about: str, value: Callable[[World, Region, NDArray[np.bool_]], float | None], air: bool) -> Measure:
    """With `air`, no material means every cell."""

    def read(world: World, subject: Subject) -> float | None:
        region, amounts = _select(world, subject)
        return value(world, region, (amounts > 0) | (air and subject.material is None))

    return Measure(about, "cells", read)


def _of_player(about: str, axis: int) -> Measure:
    return Measure(about, "world", lambda world, _: at[axis] if (at := world.playtest.position) else None)


MEASURES = {
    "volume": Measure("How much there is, in full cells", "cells", _volume, formula=Formula(VOLUME)),
    "moisture": Measure("The water that grains hold, in full cells", "cells", moisture.held, formula=Formula(SOAKED)),
    "current": _of_cells("The mean speed of liquid, in cells a second", CURRENT, MEAN),
    "surface": _of_cells("The mean row of the top, over the columns that hold any", TOP, MEAN),
    "flatness": _of_cells("The rows between the highest and the lowest of those tops", TOP, SPREAD),
    "centre.x": _of_cells("The centre of volume, across", ACROSS, MEAN),
    "centre.y": _of_cells("The centre of volume, down", DOWN, MEAN),
    "flow": Measure(
        "The net volume gained a second, over the last second", "cells", _volume, TICKS_PER_SECOND, Formula(VOLUME)
    ),
    "temperature": _of_cells("The mean temperature, in kelvin", KELVIN, MEAN),
    "tissue.pores": Measure("The gaps of four cells or more that living matter encloses", "cells", tissue.pores),
    "tissue.pieces": Measure("The separate pieces of living matter, of four cells or more", "cells", tissue.pieces),
    "tissue.vigour": Measure("The mean vigour of living cells, from 0 to 1", "cells", tissue.mean_vigour),
    "field": _of_field("The mean strength of the magnetic field, in tesla", magnetics.strength, air=True),
    "field.x": _of_field("The mean magnetic field, across", magnetics.across, air=True),
    "field.y": _of_field("The mean magnetic field, down", magnetics.down, air=True),
    "alignment": _of_field(
        "How well cells line up with the field: 0 by chance, up to 1", magnetics.alignment, air=False
    ),
    "spikes": _of_field("How many peaks, 3 cells tall or more, the top has", magnetics.spikes, air=False),
    "temperature.min": _of_cells("The lowest temperature", KELVIN, LEAST),
    "temperature.max": _of_cells("The highest temperature", KELVIN, MOST),
    "burning": _of_cells("The cells of fuel that are alight", ALIGHT),
    "active": Measure(
        "The cells that changed in the last tick", "world", lambda world, _: world.active, formula=Formula(ACTIVE)
    ),
    "rest_tick": Measure(
        "The tick since which nothing has moved",
        "world",
        lambda world, _: world.last_change if world.last_change < world.tick else None,
        formula=Formula(REST_TICK),
    ),
    "hash": Measure("A digest of the world's contents", "world", lambda world, _: world_hash(world)),
    "body.x": _of_body("A body's centre, across", lambda body: body.x),
    "body.y": _of_body("A body's centre, down", lambda body: body.y),
    "body.angle": _of_body("How far a body has turned clockwise, in radians", lambda body: body.angle),
    "body.speed": _of_body("A body's speed, in cells a second", lambda body: math.hypot(body.vx, body.vy)),
    "ants": Measure("The living ants; with a material, those that carry it", "cells", ants.living),
    "ants.carrying": Measure("The living ants with a load", "cells", ants.carrying),
    "ants.delivered": Measure("The cells of food that ants have brought home, in all", "world", ants.delivered),
    "body.temperature": Measure("A body's mean temperature", "body", lambda world, of: heat.of_body(world, of.body)),
    **{name: Measure(about, "cells", read) for name, (about, read) in READERS.items()},
    "player.x": _of_player("The middle of the playtest character's soles, across", 0),
    "player.y": _of_player("The middle of the playtest character's soles, down", 1),
    "player.health": Measure("The playtest character's health, from 100 down to 0", "world", machines.player_health),
    "air.pressure": _of_cells("The air's mean pressure, in atmospheres over the outside's", PRESSURE, MEAN),
    "air.speed": _of_cells("The air's mean speed, in cells a second", AIR_SPEED, MEAN),
    "air.x": _of_cells("The air's mean velocity, across", AIR_X, MEAN),
    "air.y": _of_cells("The air's mean velocity, down", AIR_Y, MEAN),
    "air.oxygen": _of_cells("The air's mean oxygen, as a share of the outside's", OXYGEN, MEAN),
    "fronts": Measure(
        "The shock fronts under way that started in the region", "cells", _fronts, formula=Formula(FRONTS)
    ),
    **{name: Measure(about, "cells", read) for name, (about, read) in structure.READERS.items()},
    "player.inside": Measure(
        "1 while any of the character is in the region, or else 0", "area", machines.player_inside
    ),
    "reachable": Measure("1 if the character can get from one marker to another, or else 0", "route", routes.reachable),
    "body.inside": Measure("1 while any of a body is in the region, or else 0", "body in area", machines.body_inside),
    "bodies": Measure("The bodies that reach into the region", "cells", machines.bodies_inside),
    "joint.force": Measure("The force on a joint, over the last tick", "joint", machines.joint_force),
    "joint.intact": Measure("1 while a joint holds, or else 0", "joint", machines.joint_intact),
    "trigger.count": Measure(
        "How many times a trigger has fired", "trigger", machines.trigger_count, formula=Formula(FIRINGS)
    ),
}
