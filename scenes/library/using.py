"""Brings a library's files into a scene: one that is being read, or one that is running."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any

from scenes.library import storage
from scenes.library.materials import MaterialSet
from scenes.library.prefabs import PlacePrefab, renaming_notice
from scenes.model.material_entries import read_entries
from scenes.model.material_names import without_settings_of
from scenes.model.scene import Scene
from scenes.objects.copying import named_in
from sim.actors.saved import SavedActors
from sim.base.errors import within
from sim.edits.edit import Edit, revised
from sim.engine.timeline import Timeline
from sim.model.materials import Entry, MaterialTable
from sim.model.reactions import Reaction

Numbered = list[tuple[int, Edit]]
"""Edits, each with the place in its file of the edit that it comes from."""


def listed_materials(names: Sequence[str], folder: Path) -> tuple[dict[str, Entry], list[Reaction]]:
    """What a scene's `library` holds. Each name is of a material's file, or of a folder of them."""
    entries: dict[str, Entry] = {}
    reactions: dict[frozenset[str], Reaction] = {}
    for nth, name in enumerate(names):
        path = folder / name
        for each in filter(storage.is_material, storage.entries(path)) if path.is_dir() else [path]:
            with within(f".library[{nth}]"):
                found = storage.read_materials(each)
            entries |= read_entries(found.materials)
            reactions |= {reaction.pair: reaction for reaction in found.reactions}
    return entries, list(reactions.values())


def expanded(
    edits: Sequence[Edit], table: MaterialTable, start: SavedActors, folder: Path, warn: Callable[[str], Any]
) -> tuple[Numbered, MaterialTable]:
    """A file's edits with each prefab's in its place, and the table with the materials that they bring."""
    read, result = cache(storage.read_prefab), Numbered()
    beside = [*named_in(start.bodies, start.joints), *edits]
    for nth, edit in enumerate(edits):
        made = [edit]
        if isinstance(edit, PlacePrefab):
            with within(f".edits[{nth}]"):
                table, renamed, made = edit.placed(read(folder / edit.path), table, beside)
            beside += made
            if renamed:
                warn(f"$.edits[{nth}]: {renaming_notice(renamed)}")
        result += [(nth, each) for each in made]
    return result, table


def with_more_materials(timeline: Timeline, table: MaterialTable) -> Timeline:
    """The same run, from a start that also has what is new in `table`. Nothing has used it, so nothing is replayed."""
    start, (snapshot, _, applied) = timeline.start, timeline.keyframe()
    new = {name: table[name] for name in table if name not in timeline.world.settings.materials}
    materials = {**start.settings.materials, **new}
    brought = (each for each in table.reactions if not each.pair.isdisjoint(new) and each.names <= materials.keys())
    settings = replace(
        start.settings, materials=MaterialTable(materials, (*start.settings.materials.reactions, *brought))
    )
    resume, threads = (snapshot, applied), timeline.sweep_pool.threads
    run = Timeline(timeline.size, settings, replace(start.snapshot), timeline.edits, resume=resume, threads=threads)
    run.scenery.look = timeline.scenery.look
    run.seek(timeline.tick)
    return run


def with_replaced_materials(scene: Scene, materials: MaterialSet) -> Scene:
    """The scene with these in place of any of the same names, from its start, and without its changes to them."""
    edits = scene.edits
    for name in materials.materials:
        edits = without_settings_of(edits, name)
    settings = replace(scene.settings, materials=materials.replacing(scene.settings.materials))
    revised(settings, edits)
    return replace(scene, settings=settings, start=scene.start and replace(scene.start), edits=edits, resume=None)
