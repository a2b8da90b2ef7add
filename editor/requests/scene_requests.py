"""Requests that change what a scene is, and not only what happens in it."""

from editor.worker.session import Session
from scenes.model import reimport as reimporting
from scenes.model import resizing
from scenes.model.reimport import Reimport
from sim.base.units import Label, Region
from sim.base.validation import convert
from sim.edits.settings import Set
from sim.model.editions import NEWEST
from sim.model.settings import EDITION_KEY


def resize(session: Session, frame: Region, label: str) -> None:
    """Returns to tick 0, since the run would no longer be the same."""
    session.stop()
    session.set_comparison(None)
    session.document.replace_scene(label, resizing.resized(session.document.flattened(), frame))


def image_changed(session: Session) -> bool:
    return reimporting.is_stale(session.document.scene.origin)


def import_again(session: Session) -> Reimport | None:
    """If the image no longer fits the world nothing changes, and the user is to choose how to `finish_import`."""
    scene = session.document.flattened()
    if scene.origin is None:
        return None
    notices: list[str] = []
    with session.cancellable("Importing again"):
        reimport = reimporting.plan(scene, scene.origin, notices.append)
    if notices:
        session.warn("\n".join(notices))
    if reimport.frame != Region(0, 0, *scene.size):
        return reimport
    finish_import(session, reimport, resize=False)
    return None


def finish_import(session: Session, reimport: Reimport, resize: bool) -> None:
    scene = session.document.flattened()
    if scene.origin:
        session.stop()
        with session.cancellable("Importing again"):
            refreshed = reimporting.applied(scene, scene.origin, reimport, resize)
        if resize:
            session.set_comparison(None)
        session.document.replace_scene("Import again", refreshed)


def rename(session: Session, name: str) -> None:
    session.document.describe("Rename the scene", name=convert(name, Label))


def upgrade(session: Session) -> None:
    """Gives the scene the newest edition's defaults from its start, and replays it to the present."""
    edits = session.document.timeline.edits
    later = (edit for edit in edits if not (isinstance(edit, Set) and edit.key == EDITION_KEY))
    session.set_comparison(None)
    session.document.rewrite("Use the newest rules", [Set(key=EDITION_KEY, value=NEWEST), *later])
