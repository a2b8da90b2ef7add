"""The requests behind select, move, cut, copy and paste."""

from collections.abc import Sequence
from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from editor.model.floating import Floating, state_of
from editor.model.gestures import Gesture
from editor.requests.object_requests import apply_log
from editor.worker.session import Session
from scenes.io import json_text
from scenes.io.image_files import Pixels
from scenes.library.pictures import Look, look_of
from scenes.library.prefabs import Prefab, renaming_notice
from scenes.objects.copying import taken_names
from sim.base.errors import InputError, within
from sim.base.units import Cell
from sim.base.validation import convert
from sim.edits.copying import Paste
from sim.edits.edit import Edit
from sim.edits.orientation import Orientation
from sim.edits.selection import Area, Selection
from sim.measures.queries import material_at


class ClipboardItem(NamedTuple):
    """What is in hand to be put down."""

    prefab: Prefab
    look: Look
    document: int = 0  # that it was copied from, as `Session.opened` counts them

    @classmethod
    def of(cls, prefab: Prefab, document: int = 0) -> "ClipboardItem":
        return cls(prefab, look_of(prefab), document)

    @property
    def data(self) -> bytes:
        """For the system's clipboard."""
        return msgspec.json.encode(self.prefab)


def of_data(_: Session, data: bytes) -> ClipboardItem:
    with within(file="the clipboard"):
        (prefab := convert(json_text.parse(data), Prefab)).check()
    return ClipboardItem.of(prefab)


def of_pixels(session: Session, rgba: Pixels, material: str) -> ClipboardItem:
    return ClipboardItem.of(Prefab.of_pixels(rgba, material, session.world.settings), session.opened)


def cells_of(session: Session, area: Area, by_material: bool = False) -> Selection:
    """`by_material` takes every cell like the one that the area starts at."""
    world = session.world
    if by_material and area.at and material_at(world, area.at):
        area = Area(material=material_at(world, area.at))
    return area.cells(world)


def prefab_of(session: Session, selection: Selection, with_objects: bool) -> Prefab:
    floating = _floating(session, selection)
    return floating.prefab() if floating else Prefab.cut(session.document.timeline, selection, with_objects)


def copy(session: Session, selection: Selection, with_objects: bool) -> ClipboardItem:
    return ClipboardItem.of(prefab_of(session, selection, with_objects), session.opened)


def delete(session: Session, selection: Selection, with_objects: bool, label: str = "Delete") -> None:
    apply_log(session, label, _lifted(session, selection, with_objects).log_without())


def cut(session: Session, selection: Selection, with_objects: bool) -> ClipboardItem:
    item = copy(session, selection, with_objects)
    delete(session, selection, with_objects, "Cut")
    return item


def move(
    session: Session, label: str, selection: Selection, to: Selection, turn: Orientation, with_objects: bool
) -> tuple[int, int]:
    """Returns the document's revisions before and after."""
    floating = _lifted(session, selection, with_objects)
    moved = floating._replace(shown=to, orientation=floating.orientation.then(turn))
    apply_log(session, label, moved.log())
    session.floating.append(moved._replace(state=state_of(session.document)))
    return floating.state[0], session.document.revision


def paste(session: Session, item: ClipboardItem, at: Cell, orientation: Orientation, over: str) -> None:
    for edit in pasting(session, item, at, orientation, over, gesture := Gesture.named("Paste")):
        session.edit(edit, gesture)


def pasting(
    session: Session,
    item: ClipboardItem,
    at: Cell,
    orientation: Orientation,
    over: str,
    gesture: Gesture,
    beside: Sequence[Edit] = (),
) -> list[Edit]:
    """The edits that put it down. The scene gains any materials that they need, and nothing else.

    In the scene that it came from, it is made of the materials as they are now.
    """
    table, taken = session.world.settings.materials, [*taken_names(session.document.timeline), *beside]
    placed = item.prefab.placed(at, orientation, table, taken, item.document != session.opened)
    if placed.materials is not table:
        session.document.add_materials(placed.materials, gesture)
    if placed.renamed:
        session.warn(f"Pasted, but {renaming_notice(placed.renamed)}.")
    return [replace(edit, over=over) if isinstance(edit, Paste) else edit for edit in placed.edits]


def _floating(session: Session, selection: Selection) -> Floating | None:
    state = state_of(session.document)
    return next((each for each in session.floating if each.shown is selection and each.state == state), None)


def _lifted(session: Session, selection: Selection, with_objects: bool) -> Floating:
    if floating := _floating(session, selection):
        return floating
    if not selection.clipped(session.world.cells.region):
        raise InputError("the selection lies outside the world")
    session.floating = [Floating.lifted(session.document, selection, with_objects)]
    return session.floating[0]
