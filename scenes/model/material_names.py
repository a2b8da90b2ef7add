"""Renames and deletes a scene's own materials, wherever the scene names them."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any, TypeVar

import numpy as np
from msgspec import Struct, structs

from scenes.model.scene import Scene
from sim.actors.saved import SavedActors
from sim.base.errors import InputError
from sim.base.units import Name
from sim.base.validation import convert
from sim.cells.properties import LINKS
from sim.cells.shades import PERIOD
from sim.edits.edit import Edit, revised
from sim.edits.painting import Painting
from sim.edits.settings import React, Set
from sim.engine import snapshot
from sim.engine.triggers import Trigger, with_actions
from sim.model.editions import built_ins
from sim.model.materials import MaterialTable
from sim.model.settings import Settings
from sim.world.world import World

T = TypeVar("T")

_NAMING_FIELDS = {"material", "materials", "over", "legend", "band", "index", "between", "become", *LINKS}


def with_names(value: T, names: Mapping[str, str]) -> T:
    """Any record, or tuple of records, with some materials under other names."""
    return _renamed(value, names, naming=False)


def is_own(settings: Settings, name: str) -> bool:
    """A built-in material is in every scene, so it can be neither renamed nor deleted."""
    standard = built_ins(settings.edition)
    return name not in standard.materials or (
        name in standard.later and settings.materials[name] != standard.materials[name]
    )


def renamed(scene: Scene, old: str, new: str) -> Scene:
    table, new = _checked(scene, old), convert(new, Name)
    if new in table:
        raise InputError(f"there is already a material called {new!r}")
    names = {old: new}
    materials = {names.get(name, name): with_names(material, names) for name, material in table.items()}
    start = scene.start and replace(
        scene.start, materials={names.get(name, name): number for name, number in scene.start.materials.items()}
    )
    return _following(replace(scene, start=start), MaterialTable(materials, with_names(table.reactions, names)), names)


def deleted(scene: Scene, name: str, replacement: str | None) -> Scene:
    """`replacement` takes its place in cells, objects, edits and checks. Its own reactions go with it."""
    table, edits = _checked(scene, name), without_settings_of(scene.edits, name)
    if replacement is None and is_used(scene, name):
        raise InputError(f"{name!r} is in use; say which material is to take its place")
    if (heir := replacement or "air") == name:
        raise InputError("a material cannot take its own place")
    table.id_of(heir)
    if table[heir].kind != table[name].kind and _makes_objects(scene, name):
        raise InputError(f"objects are made of {name!r}, so only a {table[name].kind} material can take its place")
    names = {name: heir}
    materials = {other: with_names(material, names) for other, material in table.items() if other != name}
    reactions = with_names(tuple(each for each in table.reactions if name not in each.between), names)
    start = scene.start and _repainted(scene, scene.start, name, heir)
    return _following(replace(scene, start=start, edits=edits), MaterialTable(materials, reactions), names)


def is_used(scene: Scene, name: str) -> bool:
    """Whether a cell, an object, an edit, a check or another material would miss it."""
    table, start = scene.settings.materials, scene.start or snapshot.Snapshot()
    others = tuple(material for other, material in table.items() if other != name)
    reactions = tuple(each for each in table.reactions if name not in each.between)
    records = (without_settings_of(scene.edits, name), scene.checks, start.actors, others, reactions)
    if with_names(records, {name: ""}) != records:
        return True
    return name in start.materials and bool((_world_of(scene, start).cells.material == table.id_of(name)).any())


def _checked(scene: Scene, name: str) -> MaterialTable:
    scene.settings.materials.id_of(name)
    if not is_own(scene.settings, name):
        raise InputError(f"{name!r} is built in; only a scene's own materials can be renamed or deleted")
    return scene.settings.materials


def _following(scene: Scene, table: MaterialTable, names: Mapping[str, str]) -> Scene:
    settings, edits = replace(scene.settings, materials=table), with_names(scene.edits, names)
    revised(settings, edits)
    return replace(
        scene,
        settings=settings,
        start=scene.start and replace(scene.start, actors=with_names(scene.start.actors, names)),
        edits=edits,
        checks=with_names(scene.checks, names),
        origin=with_names(scene.origin, names),
        resume=None,
    )


def _renamed(value: Any, names: Mapping[str, str], naming: bool) -> Any:
    if isinstance(value, str):
        return names.get(value, value) if naming else value
    if isinstance(value, dict):
        return {key: _renamed(item, names, naming) for key, item in value.items()}
    if isinstance(value, tuple):
        items = tuple(_renamed(item, names, naming) for item in value)
        return value if items == value else items
    if isinstance(value, Set) and (setting := split_material_key(value.key)):
        name, key = setting
        changed = _renamed(str(value.value).casefold(), names, True) if key in LINKS and value.value else value.value
        return structs.replace(value, key=f"materials.{names.get(name, name)}.{key}", value=changed)
    if isinstance(value, Struct):
        fields = structs.asdict(value)
        changes = {key: _renamed(item, names, _is_naming(key, item)) for key, item in fields.items()}
        return value if changes == fields else structs.replace(value, **changes)
    return value


def _is_naming(key: str, value: object) -> bool:
    return key in _NAMING_FIELDS or (key == "color" and isinstance(value, dict))  # an image's map of colours


def split_material_key(key: str) -> tuple[str, str] | None:
    """The material and the property of a setting such as `materials.sand.density`, or None for any other."""
    name, _, attribute = key.removeprefix("materials.").rpartition(".")
    return (name, attribute) if key.startswith("materials.") else None


def without_settings_of(edits: tuple[Any, ...], name: str) -> tuple[Edit, ...]:
    """A log without the edits that change a material or its reactions."""

    def sets_it(edit: Edit) -> bool:
        if isinstance(edit, React):
            return name in edit.between
        return isinstance(edit, Set) and (split_material_key(edit.key) or ("",))[0] == name

    return tuple(
        structs.replace(edit, do=without_settings_of(edit.do, name)) if isinstance(edit, Trigger) else edit
        for edit in edits
        if not sets_it(edit)
    )


def _makes_objects(scene: Scene, name: str) -> bool:
    makers = (edit for edit in with_actions(scene.edits) if not isinstance(edit, Painting | React | Trigger))
    holders: tuple[Edit | SavedActors, ...] = (*makers, *([scene.start.actors] if scene.start else []))
    return any(name in each.named_materials().values() for each in holders)


def _world_of(scene: Scene, start: snapshot.Snapshot) -> World:
    snapshot.restore(world := World(scene.size, scene.settings), start)
    return world


def _repainted(scene: Scene, start: snapshot.Snapshot, name: str, heir: str) -> snapshot.Snapshot:
    """The cells keep their artwork and their heat, unless they become air."""
    world = _world_of(scene, start)
    cells, (old, new) = world.cells, scene.settings.materials.ids_of((name, heir)).tolist()
    for tile in cells.region.tiles(PERIOD):
        if (where := cells.material[tile.slices] == old).any():
            if new:
                np.copyto(cells.material[tile.slices], new, where=where)
                cells.derive(tile)
            else:
                cells.paint(tile, where, 0)
    cells.grid.seen[old] = 0
    return replace(snapshot.take(world), actors=start.actors)
