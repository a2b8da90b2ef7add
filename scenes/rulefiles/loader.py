"""Puts a rule file's versions in the catalogue, replaces them, and takes them out. Nothing else runs a user's code."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

from scenes.rulefiles.copies import RuleFile
from scenes.rulefiles.decorator import Declared, collecting
from scenes.rulefiles.errors import explain
from sim.base.errors import InputError
from sim.cells.layers import SHARED_LAYERS
from sim.engine import catalogue
from sim.model.version import Family, Version


class VersionKey(NamedTuple):
    family: str
    id: str


class _Loaded(NamedTuple):
    file: RuleFile
    versions: tuple[VersionKey, ...]


_loaded: dict[Path, _Loaded] = {}


def load(path: Path, in_use: Collection[tuple[str, str]] = ()) -> tuple[VersionKey, ...]:
    """Runs a file, and offers its versions in place of any that it had before. If that fails, nothing changes.

    It fails if a version that is `in_use`, as (family, id), would go. An error in a version's `run`, or in compiling
    its kernels, is raised by the tick that meets it, as an `InputError` with the file and line.
    """
    return _install(RuleFile.read(path), in_use)


def unload(path: Path) -> None:
    _remove(path.resolve())


def loaded() -> dict[Path, tuple[VersionKey, ...]]:
    """The versions of each file, by its absolute path."""
    return {path: each.versions for path, each in _loaded.items()}


def origin(family: str, version: str) -> Path | None:
    """The file that a version came from, or None if it is built in."""
    return next((path for path, each in _loaded.items() if (family, version) in each.versions), None)


def sources() -> tuple[RuleFile, ...]:
    """What another process needs for `replace_loaded`."""
    return tuple(each.file for each in _loaded.values())


def replace_loaded(files: Sequence[RuleFile]) -> None:
    """Makes these the loaded files, whether or not they exist on this machine."""
    if tuple(files) != sources():
        for path in list(_loaded):
            _remove(path)
        for file in files:
            _install(file)


def _install(file: RuleFile, in_use: Collection[tuple[str, str]] = ()) -> tuple[VersionKey, ...]:
    declared = _declarations(file)
    keys, old = tuple(VersionKey(family, version.id) for family, version in declared), loaded().get(file.path, ())
    for key in old:
        if key in in_use and key not in keys:
            raise InputError(f"it no longer has {key.family}={key.id}, which the scene uses", file=str(file.path))
    families = _without(old)
    for family, version in declared:
        if clash := _clash(families, family, version):
            raise InputError(clash, f"line {version.run.__code__.co_firstlineno}", str(file.path))
        families[family] = replace(families[family], versions=(*families[family].versions, _guarded(version, file)))
    catalogue.FAMILIES.update(families)  # in one step, so that no other thread finds a version missing
    _loaded[file.path] = _Loaded(file, keys)
    return keys


def _remove(path: Path) -> None:
    if gone := _loaded.pop(path, None):
        catalogue.FAMILIES.update(_without(gone.versions))


def _declarations(file: RuleFile) -> list[Declared]:
    with collecting() as declared:
        try:
            file.execute()
        except (Exception, SystemExit) as error:
            raise explain(error, file) from None
    if not declared:
        raise InputError("it adds no version; put `@version(FAMILY, ID)` above a function", file=str(file.path))
    return declared


def _without(keys: Collection[VersionKey]) -> dict[str, Family]:
    return {
        name: replace(family, versions=tuple(each for each in family.versions if (name, each.id) not in keys))
        for name, family in catalogue.FAMILIES.items()
    }


def _clash(families: dict[str, Family], family: str, version: Version) -> str | None:
    """Why a version cannot join the others. They may share a parameter or a layer, but not only its name."""
    siblings = families[family].versions
    if any(other.id == version.id for other in siblings):
        return f"{family} already has a version {version.id!r}"
    if name := _redefined(version.parameters, families[family].parameters.values()):
        return f"{family} already has a different parameter {name!r}"
    layers = (layer for each in families.values() for other in each.versions for layer in other.layers)
    if name := _redefined(version.layers, (*SHARED_LAYERS, *layers)):
        return f"there is already a different layer {name!r}"
    return None


def _redefined(new: Iterable[Any], old: Iterable[Any]) -> str | None:
    known = {each.name: each for each in old}
    return next((each.name for each in new if known.setdefault(each.name, each) != each), None)


def _guarded(version: Version, file: RuleFile) -> Version:
    def run(turn: Any) -> Any:
        try:
            return version.run(turn)
        except (Exception, SystemExit) as error:
            raise explain(error, file) from None

    return replace(version, run=run)
