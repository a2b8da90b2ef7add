"""Requests that add, rename and delete materials, and that move them to and from a library."""

from pathlib import Path

from editor.model.gestures import Gesture
from editor.worker.session import Session
from scenes.library import storage
from scenes.library.materials import MaterialSet
from scenes.library.using import with_replaced_materials
from scenes.model import material_names
from sim.base.errors import InputError
from sim.base.limits import MAX_MATERIALS
from sim.base.units import Name
from sim.base.validation import convert


def add(session: Session, name: str, like: str) -> str:
    """It exists from the start, and reacts as its model does. Being unused so far, it changes nothing in the run."""
    name, table = convert(name, Name), session.world.settings.materials
    if name in table:
        raise InputError(f"there is already a material called {name!r}")
    if len(table) == MAX_MATERIALS:
        raise InputError(f"a scene has at most {MAX_MATERIALS} materials")
    session.document.add_materials(table.with_copy(name, like, table[like]), Gesture.named(f"Add {name}"))
    return name


def rename(session: Session, old: str, new: str) -> str:
    session.set_comparison(None)
    session.document.revise(f"Rename {old}", lambda scene: material_names.renamed(scene, old, new))
    return convert(new, Name)


def is_used(session: Session, name: str) -> bool:
    return material_names.is_used(session.document.scene.at(session.document.timeline), name)


def delete(session: Session, name: str, replacement: str | None) -> None:
    session.set_comparison(None)
    session.document.revise(f"Delete {name}", lambda scene: material_names.deleted(scene, name, replacement))


def keep(session: Session, name: str, path: Path) -> None:
    storage.write(MaterialSet.of(session.world.settings, [name]), path)


def clashes(session: Session, path: Path) -> list[str]:
    """The materials of a file that the scene has in another form."""
    return sorted(storage.read_materials(path).beside(session.world.settings.materials)[1])


def take(session: Session, path: Path, replacing: bool = False) -> str:
    """Returns the scene's name for the file's first material."""
    found, table = storage.read_materials(path), session.world.settings.materials
    first, names = next(iter(found.materials)), dict[str, str]()
    if replacing:
        session.document.revise(f"Replace {first}", lambda scene: with_replaced_materials(scene, found))
    else:
        grown, names = found.beside(table)
        if grown is not table:
            session.document.add_materials(grown, Gesture.named(f"Add {first}"))
    return names.get(first, first)
