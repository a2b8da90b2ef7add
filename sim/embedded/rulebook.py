"""A rulebook is every table that follows from one set of settings. A level has one for each that its edits lead to."""

from typing import Any

import msgspec.inspect
import numpy as np

from sim.base.limits import MAX_COORDINATE, MAX_MATERIALS
from sim.cells import upkeep
from sim.cells.arena import Scratch
from sim.cells.bounds import ANY, BY_MATERIAL, FLAG, ONE, Bounds, Ids, Values
from sim.cells.filling import touch_box
from sim.cells.grid import AIR, GAS, LIQUID, POWDER, REPAINT, STATIC, TERRAIN, WALL_WEIGHT
from sim.cells.marks import wake_box
from sim.cells.properties import LINKS, NUMBERS, PROPERTIES
from sim.embedded import air
from sim.jit.emission import entry
from sim.jit.kernel import helper, routine
from sim.jit.pointers import array_at
from sim.model.material import Material
from sim.model.version import Trait
from sim.physics.heat.units import HOTTEST
from sim.world.record import WorldRecord, grid_of, table
from sim.world.world import World


def _range_of(kind: Any) -> Values:
    """Of a property's type. One that must be over 0 must be at least the least number that is."""
    return FLAG if isinstance(kind, msgspec.inspect.BoolType) else (5e-324 if kind.ge is None else kind.ge, kind.le)


_TYPES = {each.name: each.type for each in msgspec.inspect.type_info(Material).fields}  # type: ignore[attr-defined]
_PROPERTIES: dict[str, Values] = {
    "kind": (AIR, STATIC),
    **dict.fromkeys(("weight", "red", "green", "blue"), (0, 255)),
    **dict.fromkeys(LINKS, Ids()),
    **{name: _range_of(_TYPES[name]) for name in NUMBERS},
}
MATERIALS = Scratch(
    "rules.materials",
    PROPERTIES,
    lambda world: world.settings.materials.records[: len(world.settings.materials)],
    Bounds(BY_MATERIAL, _PROPERTIES),
)

_IN_RECORD: dict[str, Values] = {
    "seed": ANY,
    "ambient": (1, HOTTEST),
    "gravity": (0, 100_000),
    "sea_level": (-MAX_COORDINATE, MAX_COORDINATE),
    **dict.fromkeys(("open_left", "open_right", "open_top", "open_bottom", "has_sea", "heat_spreads"), FLAG),
    "sea_material": Ids(),
    "has_heavy_gas": FLAG,
}
_SETTINGS = _IN_RECORD | {"kelvin": (0, 100_000), "air_flows": FLAG}  # `kelvin` is the ambient, unrounded


def _settings(world: World) -> list[tuple[float, ...]]:
    own = (getattr(world.core.fields, name) for name in _IN_RECORD)
    return [(*own, world.settings.ambient, world.settings.has("air", Trait.FLOWS))]


SETTINGS = Scratch(
    "rules.settings",
    np.dtype([(name, np.float64 if name in ("gravity", "kelvin") else np.int64) for name in _SETTINGS]),
    _settings,
    Bounds(ONE, _SETTINGS),
)


@routine
def are_materials_sound(world: WorldRecord) -> bool:
    """Whether their kinds and weights agree, which is what keeps matter inside the walls."""
    materials, sound = table(world, MATERIALS), True
    for nth, each in enumerate(materials):
        sound &= (each.kind == AIR) == (nth == 0) and (each.kind == STATIC) == (each.weight == WALL_WEIGHT)
        sound &= each.weight > materials[0].weight or not LIQUID <= each.kind <= POWDER
        sound &= each.kind != GAS or each.weight <= materials[0].weight or table(world, SETTINGS)[0].has_heavy_gas != 0
    return sound and not (materials[0].flammability or materials[0].settles_to)


_fill_margin = helper(upkeep.fill_margin)


@entry
def adopt_rulebook(world: WorldRecord) -> None:
    """Follows the tables that the host has just put in place."""
    new, grid = table(world, SETTINGS)[0], grid_of(world)
    world.seed, world.ambient, world.gravity, world.heat_spreads = new.seed, new.ambient, new.gravity, new.heat_spreads
    world.open_left, world.open_right = new.open_left, new.open_right
    world.open_top, world.open_bottom, world.has_heavy_gas = new.open_top, new.open_bottom, new.has_heavy_gas
    world.has_sea, world.sea_level, world.sea_material = new.has_sea, new.sea_level, new.sea_material
    for nth in range(min(len(table(world, MATERIALS)), MAX_MATERIALS)):
        grid.materials[nth] = table(world, MATERIALS)[nth]
    upkeep.derive(grid, (0, 0, grid.width, grid.height))
    closed = not new.open_left, not new.open_right, not new.open_top, not new.open_bottom
    size, shape = (grid.width, grid.height), (world.rows, world.pitch)
    _fill_margin(array_at(world.state, np.uint8, shape), size, closed, AIR, STATIC)
    _fill_margin(array_at(world.weight, np.uint8, shape), size, closed, grid.materials[0].weight, WALL_WEIGHT)
    air.make_room(world, new.air_flows != 0)
    touch_box(grid, (0, 0, grid.width, grid.height), REPAINT | TERRAIN)
    wake_all(world)


@helper
def wake_all(world: WorldRecord) -> None:
    wake_box(grid_of(world), 0, 0, world.width, world.height)
    world.woken += world.width * world.height
