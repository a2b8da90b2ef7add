"""Writes a scene in full, so that no later change of defaults can alter it."""

from dataclasses import replace
from pathlib import Path
from typing import Any

import msgspec

from scenes.format.scene_file import (
    VERSION,
    Contents,
    SceneFile,
    StoredKeyframe,
    StoredResume,
    records_of,
    sea_materials,
)
from scenes.io import files, json_text
from scenes.library.prefabs import PlacePrefab
from scenes.model import inputs
from scenes.model.image_edit import ImageEdit
from scenes.model.material_names import split_material_key
from scenes.model.scene import Scene
from scenes.rulefiles import loader
from sim.base.units import STANDARD_GRAVITY
from sim.edits.settings import Set, Use
from sim.engine import catalogue
from sim.engine.triggers import with_actions
from sim.model.editions import FIRST, built_ins
from sim.model.materials import built_in
from sim.model.reactions import Reaction
from sim.model.settings import Settings


def write(scene: Scene, path: Path) -> None:
    """It may replace a scene, but never one of this scene's images."""
    inputs.check_output(path, scene.images)
    portable = replace(scene, origin=scene.origin and scene.origin.seen_from(path.absolute().parent))
    document = _without_edits(portable)
    with_files = records_of(edit for edit in scene.edits if isinstance(edit, ImageEdit | PlacePrefab))
    if images := inputs.unnamed(scene.images, document | {"edits": [*with_files]}, path):
        document["images"] = images
    with files.atomic_write(path) as stream:
        pieces = json_text.layout_in_pieces(document | {"edits": records_of(scene.edits)})
        stream.writelines(piece.encode(errors="replace") for piece in pieces)


def to_document(scene: Scene) -> dict[str, Any]:
    """The scene as JSON values."""
    return _without_edits(scene) | {"edits": [*records_of(scene.edits)]}


def _without_edits(scene: Scene) -> dict[str, Any]:
    settings = scene.settings
    sides = set(msgspec.structs.astuple(settings.edges))
    kept = _kept_materials(scene)
    file = SceneFile(
        siltworks=VERSION,
        name=scene.name,
        about=scene.about,
        size=scene.size,
        seed=settings.seed,
        edges=sides.pop() if len(sides) == 1 else settings.edges,
        gravity="down" if settings.gravity == STANDARD_GRAVITY else settings.gravity or "none",
        ambient=293.0 if settings.ambient == 293 else settings.ambient,
        wind=settings.wind or 0.0,
        sea_level=settings.sea_level,
        catalogue=settings.edition,
        versions=dict(settings.versions),
        parameters=_kept_parameters(scene),
        materials={name: msgspec.to_builtins(settings.materials[name]) for name in kept},
        reactions=_kept_reactions(settings, set(kept)),
        look=scene.look,
        edits=scene.edits,  # type: ignore[arg-type]
        checks=scene.checks,
        start=Contents.of(scene.start) if scene.start else None,
        origin=scene.origin,
    )
    file = msgspec.structs.replace(file, edits=(), resume=_resume(scene, file))
    document = msgspec.to_builtins(file)
    always = ("seed", "edges", "gravity", "ambient", "parameters", "edits")
    document |= {key: msgspec.to_builtins(getattr(file, key)) for key in always if key not in document}
    return json_text.whole_numbers({key: document[key] for key in file.__struct_fields__ if key in document})


def _kept_parameters(scene: Scene) -> dict[str, Any]:
    """All but those of the user's own versions that the scene does not use, so that it opens without their files."""
    used, edits = (
        {*scene.settings.versions.items()},
        [edit for edit in with_actions(scene.edits) if isinstance(edit, Use | Set)],
    )
    used.update((edit.family, edit.version) for edit in edits if isinstance(edit, Use))
    used.update((edit.key, str(edit.value).casefold()) for edit in edits if isinstance(edit, Set))
    kept = {
        f"{name}.{parameter.name}"
        for name, family in catalogue.FAMILIES.items()
        for version in family.versions
        if (name, version.id) in used or not loader.origin(name, version.id)
        for parameter in version.parameters
    }
    kept.update(edit.key for edit in edits if isinstance(edit, Set))
    known = catalogue.FAMILIES.parameters().items()
    return {key: scene.settings.parameters.get(key, each.default) for key, each in known if key in kept}


def _kept_materials(scene: Scene) -> list[str]:
    """Those in use, those that they can turn into, and any that the user has made or changed."""
    table, standard = scene.settings.materials, built_in(scene.settings.edition)
    names = {"air", *(name for name, material in table.items() if material != standard.get(name))}
    names.update(sea_materials(scene.settings.sea_level, scene.edits))
    names.update(check.material for check in scene.checks if check.material)
    for edit in with_actions(scene.edits):
        names.update(edit.named_materials().values())
        if isinstance(edit, Set) and (setting := split_material_key(edit.key)):
            names.update((setting[0], str(edit.value).casefold()))
    for snapshot in (scene.start, scene.resume and scene.resume.keyframe and scene.resume.keyframe[0]):
        if snapshot:
            names.update(snapshot.materials, snapshot.actors.named_materials().values())
    kept = table.with_links(names)
    return [name for name in table if name in kept]


def _kept_reactions(settings: Settings, kept: set[str]) -> tuple[Reaction, ...]:
    """All between the kept materials, and any that the built-in table would not give back."""
    reactions, standard = settings.materials.reactions, built_ins(settings.edition).reactions
    listed = tuple(each for each in reactions if each.pair <= kept or each not in standard)
    if settings.edition == FIRST:
        return listed
    pairs = {each.pair for each in listed}
    absent = (each for each in standard if each.pair <= kept and each.pair not in pairs)
    return (*listed, *(Reaction(between=each.between, become=each.between, chance=0) for each in absent))


def _resume(scene: Scene, file: SceneFile) -> StoredResume | None:
    if scene.resume is None:
        return None
    keyframe = None
    if scene.resume.keyframe:
        snapshot, applied = scene.resume.keyframe
        keyframe = StoredKeyframe.of(
            snapshot, tick=snapshot.tick, edits=applied, active=snapshot.active, last_change=snapshot.last_change
        )
    return StoredResume(digest=file.digest(), tick=scene.resume.tick, keyframe=keyframe)
