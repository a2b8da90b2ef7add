"""The object code that ships with Siltworks: a zip file for each target, in which a kernel is named by its key."""

import zlib
from collections.abc import Mapping
from functools import cache
from io import BytesIO
from pathlib import Path
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile, ZipInfo

import resources
from sim.jit.cache import sealed, unsealed
from sim.jit.targets import Target

FOLDER = Path(resources.__file__).with_name("prebuilt")

_DAMAGE = (OSError, EOFError, KeyError, ValueError, RuntimeError, BadZipFile, zlib.error)


def path_of(target: Target) -> Path:
    return FOLDER / f"{target.name}.zip"


def load(target: Target, key: str) -> bytes | None:
    """None if the code is missing, damaged or for another target."""
    try:
        return unsealed(f"{key} {target}", _archive(path_of(target)).read(key))
    except _DAMAGE:
        return None


def keys(target: Target) -> set[str]:
    try:
        return set(_archive(path_of(target)).namelist())
    except _DAMAGE:
        return set()


def save(target: Target, codes: Mapping[str, bytes]) -> None:
    """Replaces the target's file. The same code always makes the same file."""
    FOLDER.mkdir(exist_ok=True)
    with ZipFile(draft := path_of(target).with_suffix(".tmp"), "w") as archive:
        for key in sorted(codes):
            archive.writestr(ZipInfo(key), sealed(f"{key} {target}", codes[key]), ZIP_DEFLATED, 9)
    draft.replace(path_of(target))
    _archive.cache_clear()


@cache
def _archive(path: Path) -> ZipFile:
    """It is read whole, so that no file stays open, and an upgrade cannot change it under a running program."""
    return ZipFile(BytesIO(path.read_bytes()))
