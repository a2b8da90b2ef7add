"""Finds the scenes in folders that hold other JSON too, such as exports and other programs' settings."""

import json
import re
from collections.abc import Iterable, Iterator
from pathlib import Path

import msgspec

from scenes.format.scene_file import SceneFile
from scenes.io import files
from scenes.model.scene import Warn
from sim.base.errors import InputError

_SCENE_KEYS = {field.encode_name for field in msgspec.structs.fields(SceneFile)}
_TELLING_KEYS = {"size", "edits", "checks"}
_KEY = re.compile(rb'"([\w$]+)"\s*:')


def scene_files(paths: Iterable[Path], warn: Warn) -> Iterator[Path]:
    """The files that are named, whatever they hold, and the scenes in the folders."""
    for path in paths:
        yield from _scenes_in(path, warn) if path.is_dir() else [path]


def _scenes_in(folder: Path, warn: Warn) -> list[Path]:
    found = []
    for path in sorted(folder.rglob("*")):
        hidden = any(part.startswith(".") for part in path.relative_to(folder).parts)
        if not hidden and path.suffix.casefold() == ".json" and path.is_file():
            if _may_be_scene(path):
                found.append(path)
            else:
                warn(f"skipped {path}, which is not a scene")
    if not found:
        raise InputError("there are no scenes (*.json) in this folder", file=str(folder))
    return found


def _may_be_scene(path: Path) -> bool:
    """A file in doubt counts as a scene, so that a broken one fails and is not passed over."""
    try:
        data = files.read_bytes(path)
    except InputError:
        return True
    try:
        document = json.loads(data)
    except (ValueError, RecursionError):
        data = data.replace(b"\0", b"")  # which makes UTF-16 searchable
        keys = {key.decode() for key in _KEY.findall(data)}
        return b"siltworks" in data or keys <= _SCENE_KEYS or not keys.isdisjoint(_TELLING_KEYS)
    keys = {key.casefold() for key in document} if isinstance(document, dict) else set()
    return "siltworks" in keys or (bool(keys & _TELLING_KEYS) and len(keys & _SCENE_KEYS) >= len(keys - _SCENE_KEYS))
