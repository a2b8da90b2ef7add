"""Reads a scene, or says exactly what is wrong with it."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

from scenes.format.scene_file import VERSION, Contents, SceneFile, sea_materials
from scenes.io import files, image_formats, json_text
from scenes.library import using
from scenes.model import body_names, inputs, looks, reimport
from scenes.model.image_edit import ImageEdit
from scenes.model.material_entries import check_texture, read_entries
from scenes.model.scene import Resume, Scene, Warn
from sim.actors.saved import SavedActors
from sim.base.errors import InputError, unknown, within
from sim.base.limits import MAX_BODIES, check_size
from sim.base.validation import convert
from sim.edits.bodies import AddBody
from sim.edits.edit import Edit, revised
from sim.edits.settings import Set
from sim.engine import catalogue
from sim.model import editions
from sim.model.materials import MaterialTable
from sim.model.settings import WORLD_KEYS, Settings


def read(path: Path, warn: Warn) -> Scene:
    data = files.read_bytes(path)
    with within(file=str(path)):
        image_formats.refuse_as_scene(path, data)
        document = json_text.parse(data)
    return from_document(document, path.parent, lambda text: warn(f"{path}: {text}"), str(path))


def from_document(document: Any, folder: Path, warn: Warn, source: str = "") -> Scene:
    """The scene in parsed JSON. Images are looked for in `folder`."""
    with within("$", source):
        _check_version(document)
        file = convert(document, SceneFile)
        check_size(*file.size, ".size")
        settings, actors = _settings(file, folder), file.start.actors if file.start else SavedActors()
        listed, table = using.expanded(file.edits, settings.materials, actors, folder, warn)
        settings = replace(settings, materials=table)
        edits = _edits(listed, file.size, settings, folder, warn)
        for nth, check in enumerate(file.checks):
            with within(f".checks[{nth}]"):
                check.validate(settings.materials)
        _check_contents(file.start, settings, ".start")
        if (origin := file.origin and file.origin.found_in(folder)) and (notice := reimport.size_notice(origin)):
            warn(notice)
        with within(".look"):
            look = looks.embedded(file.look, folder)
        scene = Scene(
            name=file.name,
            about=file.about,
            size=file.size,
            settings=settings,
            start=file.start.snapshot() if file.start else None,
            edits=edits,
            checks=file.checks,
            resume=_resume(file, settings, edits, warn),
            origin=origin,
            look=look,
            images=inputs.images_in(document, folder, source),
            source=source,
        )
    return body_names.matched(scene, listed, warn)


def _check_version(document: Any) -> None:
    if not isinstance(document, dict):
        raise InputError('a scene is an object, such as {"siltworks": 1, "size": [320, 180]}')
    version, edition = json_text.whole_numbers([document.get("siltworks"), document.get("catalogue")])
    if isinstance(version, int | float) and version > VERSION:
        cause = f"format version {version} needs a newer Siltworks; this one reads up to version {VERSION}"
        raise InputError(cause, ".siltworks")
    if isinstance(version, int | float) and version < 1:
        raise InputError(f"there is no format version {version}; this Siltworks writes {VERSION}", ".siltworks")
    if isinstance(edition, int | float) and edition > editions.FIRST:
        with within(".catalogue"):
            editions.checked(edition)


def _settings(file: SceneFile, folder: Path) -> Settings:
    entries, reactions = using.listed_materials(file.library, folder)
    entries |= {name: {**entries.get(name, {}), **entry} for name, entry in read_entries(file.materials).items()}
    pairs = {each.pair for each in file.reactions}
    reactions = [*file.reactions, *(each for each in reactions if each.pair not in pairs)]
    edition = file.catalogue or editions.FIRST
    # Only saving writes the first edition's number, and it lists every reaction. People type the later ones too.
    complete = file.catalogue is not None and edition == editions.FIRST
    table = MaterialTable.of(entries, set(_used_materials(file)), reactions, complete, edition)
    versions = catalogue.FAMILIES.default_versions(edition)
    settings = Settings(catalogue=catalogue.FAMILIES, edition=edition, materials=table, versions=versions)
    for key in WORLD_KEYS:
        settings = settings.changed(key, getattr(file, key))
    for family, version in file.versions.items():
        with within(f".versions.{family}"):
            settings = settings.changed(catalogue.FAMILIES.family(family).name, version)
    for key, given in file.parameters.items():
        for full, value in (
            {f"{key}.{name}": each for name, each in given.items()} if isinstance(given, dict) else {key: given}
        ).items():
            with within(f".parameters.{full}"):
                if full not in catalogue.FAMILIES.parameters():
                    raise unknown("parameter", full, catalogue.FAMILIES.parameters())
                settings = settings.changed(full, value)
    return settings


def _used_materials(file: SceneFile) -> Iterator[str]:
    yield from sea_materials(file.sea_level, file.edits)
    for edit in file.edits:
        yield from edit.named_materials().values()
    yield from (check.material for check in file.checks if check.material)
    for contents in (file.start, file.resume and file.resume.keyframe):
        if contents:
            yield from (*contents.materials, *contents.actors.named_materials().values())


def _edits(
    listed: using.Numbered, size: tuple[int, int], settings: Settings, folder: Path, warn: Warn
) -> tuple[Edit, ...]:
    """The log in the order that it applies, each edit tried against the settings that it will meet."""
    if sum(isinstance(edit, AddBody) for _, edit in listed) > MAX_BODIES:
        raise InputError(f"a scene holds at most {MAX_BODIES:,} bodies", ".edits")
    edits: list[Edit] = []
    for nth, edit in sorted(listed, key=lambda entry: entry[1].tick):
        with within(f".edits[{nth}]"):
            settings = edit.revise(settings)
            if isinstance(edit, Set) and edit.key.endswith(".texture"):
                for material in settings.materials.values():
                    check_texture(material, ".value")
            edits.append(edit.embedded(folder, warn, size) if isinstance(edit, ImageEdit) else edit)
    return tuple(edits)


def _check_contents(contents: Contents | None, settings: Settings, place: str) -> None:
    if contents:
        with within(f"{place}.actors"):
            contents.actors.check()
            for where, name in contents.actors.named_materials().items():
                settings.materials.id_of(name, where)
        for name in contents.materials:
            settings.materials.id_of(name, f"{place}.materials")


def _resume(file: SceneFile, settings: Settings, edits: tuple[Edit, ...], warn: Warn) -> Resume | None:
    if file.resume is None:
        return None
    if file.resume.digest != file.digest():
        warn(f"`resume` is ignored, because the scene has changed since it was saved at tick {file.resume.tick}")
        return None
    if (stored := file.resume.keyframe) is None:
        return Resume(file.resume.tick)
    settings = revised(settings, edits[: stored.edits])  # turning a magnet can add a material
    _check_contents(stored, settings, ".resume.keyframe")
    before, until = sum(edit.tick < stored.tick for edit in edits), sum(edit.tick <= stored.tick for edit in edits)
    if stored.tick > file.resume.tick or not before <= stored.edits <= until:
        raise InputError("the keyframe does not lie on the way to the saved tick", ".resume.keyframe")
    snapshot = stored.snapshot(tick=stored.tick, active=stored.active, last_change=stored.last_change)
    return Resume(file.resume.tick, (snapshot, stored.edits))
