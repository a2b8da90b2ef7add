"""The files that a scene came from, and the guard that keeps every output off them."""

import os
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

from scenes.io import files, json_text
from scenes.model.scene import Scene
from scenes.rulefiles import loader
from sim.base.errors import InputError
from sim.model.look import LAYER_NAMES


def check_output(path: Path, inputs: Iterable[Path]) -> None:
    """Refuses a file that cannot be written, or that is one of `inputs` or a loaded rule file, under any name."""
    files.check_writable(path)
    if path.is_file() and (lost := _among(path, (*inputs, *loader.loaded()))):
        alias = "" if lost.name == path.name else f", {lost.name}"
        raise InputError(f"the output would overwrite its own input{alias}; choose another name", file=str(path))


def of_scene(scene: Scene) -> list[Path]:
    """Its file, if it has one, and its images."""
    return [*([Path(scene.source).absolute()] if scene.source else []), *scene.images]


def of_files(paths: Iterable[Path]) -> Iterator[Path]:
    """Scene files and their images. A scene that is too broken to run still has its images protected."""
    for path in paths:
        yield path
        with suppress(InputError):
            yield from images_in(json_text.parse(files.read_bytes(path)), path.parent, str(path))


def images_in(document: Any, folder: Path, source: str = "") -> frozenset[Path]:
    """Where the images are that a scene's JSON names. Behind a link, a relative name has more than one meaning."""
    real, names = _real(Path(source)).parent if source else folder.absolute(), set(_names(document))
    found = {base / name for base in (folder.absolute(), real) for name in names}
    return frozenset(found | {Path(os.path.normpath(folder.absolute() / name)) for name in names})


def unnamed(images: Iterable[Path], document: Any, path: Path) -> tuple[str, ...]:
    """The images that a scene's JSON would lose track of if it were saved at `path`, as seen from there."""
    folder = _real(path).parent
    named = {_real(folder / name) for name in _names(document)}
    existing = {_real(image) for image in images if files.signature(image) and not image.is_dir()}
    return tuple(sorted(_seen_from(folder, image) for image in existing - named))


def _names(document: Any) -> Iterator[str]:
    """The JSON need not be a valid scene."""
    if not isinstance(document, dict):
        return
    edits, origin, listed, library = (document.get(key) for key in ("edits", "origin", "images", "library"))
    records = [*(edits if isinstance(edits, list | tuple) else ()), isinstance(origin, dict) and origin.get("image")]
    if isinstance(look := document.get("look"), dict):
        records += [decal for layer in map(look.get, LAYER_NAMES) if isinstance(layer, list | tuple) for decal in layer]
    names = [record.get(key) for record in records if isinstance(record, dict) for key in ("path", "art")]
    for name in (*names, *(name for each in (listed, library) if isinstance(each, list | tuple) for name in each)):
        if name and isinstance(name, str) and "\0" not in name:
            yield name


def _among(path: Path, others: Iterable[Path]) -> Path | None:
    for other in others:
        with suppress(OSError, ValueError):  # it is no longer there
            if path.samefile(other):
                return other
    return None


def _real(path: Path) -> Path:
    return Path(os.path.realpath(path))


def _seen_from(folder: Path, path: Path) -> str:
    try:
        return Path(os.path.relpath(path, folder)).as_posix()
    except ValueError:  # it is on another drive
        return path.as_posix()
