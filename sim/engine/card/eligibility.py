"""Whether a graphics card can run a world: only if nothing but the three `margolus` versions has any work in it.

None of those makes new matter, so a world that can run there stays so until it is edited. Where it is unclear whether
a rule has work, it counts as having some.
"""

from collections.abc import Iterator, Mapping

import numpy as np
from numpy.typing import NDArray

from sim.actors.saved import SavedActors
from sim.base.limits import MAX_MATERIALS
from sim.cells.cell import material_at
from sim.cells.grid import KIND_MASK, STATIC, Grid
from sim.cells.layers import TEMPERATURE
from sim.engine.card.texels import MARKED
from sim.engine.stages import STAGES
from sim.jit.kernel import kernel
from sim.model.material import Material
from sim.model.roles import role_of
from sim.model.settings import Settings
from sim.model.version import Trait, idle
from sim.physics.heat.table import table_of, unstable
from sim.rules.fire.parameters import JITTER
from sim.world.world import World

_ACTORS = {"blasts": "a blast", "ants": "ants", "solids": "solids", "playtest": "a player", "triggers": "triggers"}
_MARGIN_KELVIN = 1.0  # for the rounding of an ignition point


def obstacle(world: World) -> str | None:
    """Why the world has to run on the processor, or None."""
    return next(_obstacles(world), None)


def _obstacles(world: World) -> Iterator[str]:
    yield from _in_settings(world.settings, world.tick)
    if (actors := world.saved_actors()) != SavedActors():
        kinds = (words for key, words in _ACTORS.items() if getattr(actors, key))
        yield f"the scene has {next(kinds, 'bodies' if actors.bodies else 'more than cells')}"
    table, found = world.settings.materials, np.zeros(MAX_MATERIALS, np.uint8)
    _find_materials(world.cells.grid, found)
    present = {name: table[name] for number, name in enumerate(table.names) if found[number] or not number}
    yield from _in_versions(world.settings, present)
    yield from _in_materials(world, present)
    yield from _in_planes(world)


def _in_settings(settings: Settings, tick: int) -> Iterator[str]:
    for family in (stage.family for stage in STAGES if stage.family):
        if all(version.id != settings.versions[family.name] for version in family.versions):
            yield f"{_chosen(settings, family.name)} comes from a rule file"
    if settings.versions["scheduler"] not in ("active", "full"):
        yield f"{_chosen(settings, 'scheduler')} runs only a part of the world"
    if not settings.gravity:
        yield "there is no gravity, so nothing falls"
    if any(source.until is None or tick < source.until for source in settings.sources):
        yield "the scene has an emitter or a drain"
    if settings.sea_level is not None:
        yield "the scene has a sea"
    if settings.triggers:
        yield "the scene has triggers"
    if settings.wind and settings.has("air", Trait.FLOWS):
        yield f"there is wind under {_chosen(settings, 'air')}"


def _in_versions(settings: Settings, present: Mapping[str, Material]) -> Iterator[str]:
    examples = {material.kind: name for name, material in reversed(list(present.items()))}
    for family in ("powder", "liquid", "gas"):
        if family in examples and settings.versions[family] != "margolus":
            yield f"{examples[family]} moves by {_chosen(settings, family)}, not by {family}=margolus"
    if "static" in examples and settings.versions["debris"] == "structural":
        yield f"{examples['static']} bears loads under debris=structural"
    if "liquid" in examples and "powder" in examples and settings.version("erosion").run is not idle:
        yield f"{examples['liquid']} can carry {examples['powder']} off under {_chosen(settings, 'erosion')}"
    if "water" in present and settings.version("wetting").run is not idle:
        for name, material in present.items():
            if material.kind == "powder" and material.porosity:
                yield f"{name} soaks up water under {_chosen(settings, 'wetting')}"


def _in_materials(world: World, present: Mapping[str, Material]) -> Iterator[str]:
    settings = world.settings
    has_heat = unstable(table_of(world)) & settings.heat_spreads
    for name, material in present.items():
        kelvin = (material.temperature or settings.ambient) + _MARGIN_KELVIN
        lights = material.flammability and kelvin >= material.ignites_at * (1 - settings.value("fire", JITTER))
        if material.kind == "fire" or (lights and settings.has("fire", Trait.THERMAL)):
            yield f"{name} burns"
        if has_heat[settings.materials.id_of(name)]:
            yield f"{name} warms, cools or changes phase under {_chosen(settings, 'heat')}"
        if material.settles_to not in (None, name):
            yield f"{name} settles to {material.settles_to}"
        if role_of(material):
            yield f"{name} is living matter"
        if material.magnet_tesla:
            yield f"{name} has a magnetic field"
        if material.blows and settings.has("air", Trait.FLOWS):
            yield f"{name} blows under {_chosen(settings, 'air')}"
    for reaction in settings.materials.reactions:
        if reaction.chance and reaction.pair <= present.keys():
            yield "{} reacts with {}".format(*reaction.between)


def _in_planes(world: World) -> Iterator[str]:
    cells = world.cells
    for layer in cells.slots:
        values = cells.layer(layer)
        if not values.any():
            continue
        if layer == TEMPERATURE:
            yield "something is hot or cold"
        elif not layer.cosmetic:
            yield f"cells carry the layer `{layer.name}`"
        elif (cells.state[values != 0] & KIND_MASK != STATIC).any():
            yield f"loose cells carry the layer `{layer.name}`"
    if cells.matter.max() >= MARKED:
        yield "a cell holds four or more cells of liquid"


def _chosen(settings: Settings, family: str) -> str:
    return f"{family}={settings.versions[family]}"


@kernel
def _find_materials(grid: Grid, found: NDArray[np.uint8]) -> None:
    """`Grid.seen` would not do, since it keeps those that have gone."""
    for y in range(grid.height):
        for x in range(grid.width):
            found[material_at(grid, x, y)] = 1
