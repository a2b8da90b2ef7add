"""A library is a folder with a JSON file for each entry, so that a merge or a fault touches only that one."""

from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple, TypeVar
from urllib.parse import unquote

import msgspec
from msgspec.structs import replace

from scenes.io import files, json_text
from scenes.library.materials import FORMAT, MaterialSet
from scenes.library.pictures import thumbnail_of
from scenes.library.prefabs import Prefab
from sim.base.errors import InputError, within
from sim.base.validation import convert
from sim.edits.copying import Paste
from sim.model.clipping import Clipping
from sim.model.editions import FIRST, built_ins
from sim.model.material import Material

S = TypeVar("S", bound=MaterialSet)

MATERIAL, PREFAB, STAMP = ".material", ".prefab", ".stamp"

_UNSAFE = '%<>:"/\\|?*'  # in a file's name, on some system
_CONFLICT = b"\n<<<<<<< "


def entries(folder: Path) -> list[Path]:
    """A folder that cannot be read has none."""
    with suppress(OSError):
        found = (path for path in folder.iterdir() if path.suffix.casefold() in (MATERIAL, PREFAB, STAMP))
        return sorted(found, key=lambda path: (is_material(path), path.name.casefold()))
    return []


def is_material(path: Path) -> bool:
    return path.suffix.casefold() == MATERIAL


def name_of(path: Path) -> str:
    return unquote(path.stem)


def path_for(folder: Path, name: str, suffix: str) -> Path:
    return folder / ("".join(f"%{ord(each):02X}" if each in _UNSAFE or each < " " else each for each in name) + suffix)


def read_materials(path: Path) -> MaterialSet:
    document = _parsed(path)
    with within("$", str(path)):
        found = _converted(document, MaterialSet)
        if not found.materials:
            raise InputError("it has no material", ".materials")
        found.table()
    return found


def read_prefab(path: Path) -> Prefab:
    document = _parsed(path)
    with within("$", str(path)):
        is_stamp = isinstance(document, dict) and "data" in document
        prefab = _of_stamp(convert(document, Clipping)) if is_stamp else _converted(document, Prefab)
        prefab.check()
    return prefab


class Summary(NamedTuple):
    """What a list of entries shows of one."""

    thumbnail: bytes = b""
    material: Material | None = None
    problem: str = ""


def summary(path: Path) -> Summary:
    try:
        if is_material(path):
            found = read_materials(path)
            return Summary(material=found.table()[next(iter(found.materials))])
        prefab = read_prefab(path)
        return Summary(prefab.thumbnail or thumbnail_of(prefab))
    except InputError as error:
        return Summary(problem=str(error))


def write(entry: MaterialSet, path: Path) -> None:
    if isinstance(entry, Prefab):
        entry = replace(entry, thumbnail=thumbnail_of(entry))
    text = json_text.layout(json_text.whole_numbers(msgspec.to_builtins(entry))) + "\n"
    with files.atomic_write(path) as stream:
        stream.write(text.encode(errors="replace"))


def _parsed(path: Path) -> Any:
    data = files.read_bytes(path)
    with within(file=str(path)):
        if _CONFLICT in b"\n" + data:
            line = (b"\n" + data).partition(_CONFLICT)[0].count(b"\n") + 1
            raise InputError("it has a merge conflict that is not resolved", f"line {line}")
        return json_text.parse(data)


def _converted(document: Any, kind: type[S]) -> S:
    if isinstance(document, dict):
        if "siltworks" in document:
            raise InputError("this is a scene, and not a file of a library")
        version = json_text.whole_numbers(document.get("format"))
        if isinstance(version, int | float) and version > FORMAT:
            raise InputError(f"format {version} needs a newer Siltworks; this one reads format {FORMAT}", ".format")
    return convert(document, kind)


def _of_stamp(cells: Clipping) -> Prefab:
    """A stamp names its materials and does not describe them, so plain solids stand in for its own."""
    cells.check()
    own: dict[str, dict[str, Any]] = {name: {} for name in cells.materials if name not in built_ins(FIRST).materials}
    return Prefab(format=FORMAT, size=cells.size, materials=own, edits=(Paste(cells=cells),))
