"""The context that every tool is given: shared choices, and its ways to the worker and to the window."""

from collections.abc import Callable, Collection, Iterable, Sequence
from concurrent.futures import Future
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Protocol, TypeVar

from msgspec.structs import replace

from editor.marks import LineMark, Mark, SelectionMark
from editor.model.gestures import Gesture
from editor.model.object_selection import ObjectSelection, bodies_at
from editor.requests import object_requests
from editor.requests.clipboard import ClipboardItem
from editor.tools.options import NumberOption
from editor.tools.paint_style import Cell, Mirror, PaintStyle
from editor.worker.session import Session
from editor.worker.worker import Worker
from scenes.objects.listing import Kind, ObjectId, Objects, SceneObject
from sim.actors.bodies.body import Body
from sim.edits.copying import Placing
from sim.edits.edit import Edit
from sim.edits.painting import BrushShape, Painting
from sim.edits.selection import Area, Selection
from sim.measures.subject import NAMES, Subject
from sim.model.look import LayerName
from sim.model.materials import MaterialTable

T = TypeVar("T")

MAX_RADIUS = 256

_SELECTIONS_KEPT = 100


class ToolHost(Protocol):
    """What a tool can ask of the window."""

    def choose_material(self, name: str) -> None: ...
    def show_subject(self, subject: Subject) -> None: ...
    def ask_name(self, title: str, then: Callable[[str], Any]) -> None: ...
    def show_error(self, text: str) -> None: ...
    def library_folder(self) -> Path: ...
    def keep(self, name: str, suffix: str, write: Callable[[Path], Any]) -> None: ...
    def share(self, item: ClipboardItem) -> None: ...


@dataclass
class ToolContext:
    worker: Worker
    host: ToolHost
    then: Callable[[Future[Any], Callable[[], Any]], None]  # calls back on the window's thread
    when_shown: Callable[[Future[Any], Callable[[], Any]], None]  # likewise, once a frame includes the request
    material: str = "sand"
    radius: int = 5  # a brush is twice this and one across
    brush: BrushShape = "round"
    style: PaintStyle = field(default_factory=PaintStyle)
    scenery_layer: LayerName = "backdrop"
    selection: Selection | None = None  # outside which nothing is painted
    selections: dict[int, Selection] = field(default_factory=dict)  # where a floating one was, at each revision
    takes_objects: bool = True  # whether a selection moves and copies the objects in it
    clipboard: ClipboardItem | None = None
    subject: Subject = field(default_factory=Subject)  # what the Measure tool has picked
    picks: ObjectSelection = field(default_factory=ObjectSelection)
    pending: list[tuple[int, Edit]] = field(default_factory=list)  # edits to preview, with their requests' numbers

    # The window keeps these up to date.
    materials: MaterialTable = field(default_factory=lambda: MaterialTable.of({}))
    size: tuple[int, int] = (1, 1)
    bodies: Sequence[Body] = ()
    objects: Objects = field(default_factory=Objects)
    player: tuple[float, float] | None = None
    has_ants: bool = False
    playing: bool = False
    zoom: float = 1.0
    shift: bool = False
    control: bool = False
    _within: tuple[Area, ...] = ()

    def submit(self, edits: Sequence[Edit], gesture: Gesture) -> None:
        edits = [*map(self._masked, edits)]
        if self.picks.recording:
            self.picks.recording[1].extend(edits)
            return
        for edit in edits:
            self.worker.send(Session.edit, edit, gesture)
            self.pending.append((self.worker.sent, edit))

    def ask(self, request: Callable[[Session], T], answer: Callable[[T], Any]) -> None:
        future = self.worker.send(request)
        self.then(future, lambda: answer(future.result()))

    def confirm(self, answered: int) -> None:
        """Stops previewing the edits that a frame includes."""
        self.pending = [(number, edit) for number, edit in self.pending if number > answered]

    def use_materials(self, materials: MaterialTable) -> None:
        self.materials = materials
        if self.material not in materials:
            self.material = materials.names[min(1, len(materials) - 1)]

    def choose_subject(self, subject: Subject) -> None:
        self.subject = subject
        self.host.show_subject(subject)

    def select_objects(self, ids: Sequence[ObjectId]) -> None:
        """A lone body, joint or trigger also becomes the subject of checks and plots, and so do two markers."""
        self.picks.ids = list(ids)
        lone = self.objects.get(ids[0]) if len(ids) == 1 else None
        named: dict[str, Any] = {lone.id.kind: lone.name} if lone and lone.id.kind in NAMES else {}
        markers = [each.name for each in self.objects.chosen(ids[:3]) if each.id.kind == "marker"]
        if markers and len(markers) == len(ids) < 3:
            self.worker.send(Session.show_reach_from, markers[0])
            named = {"start": markers[0], "to": markers[1]} if markers[1:] else {}
        self.choose_subject(Subject(**named))

    def change_objects(self, request: Callable[..., list[ObjectId] | None], *args: Any) -> Future[Any]:
        """Sends one of the `object_requests`, and selects any objects that it returns."""

        def select() -> None:
            if ids := future.result():
                self.select_objects(ids)

        self.when_shown(future := self.worker.send(request, *args), select)
        return future

    def add_objects(self, edits: Sequence[Edit], label: str) -> None:
        """As `submit`, and then selects what is new."""
        if self.picks.recording:
            self.picks.recording[1].extend(edits)
        else:
            self.change_objects(object_requests.add, edits, label)

    def notice_hidden(self) -> None:
        self.worker.send(Session.hide, frozenset(self.picks.hidden))
        self.select_objects([each for each in self.picks.ids if each.kind not in self.picks.hidden])

    def record(self, on: bool) -> None:
        """While it is on, edits are kept for the selected trigger, which gains them all at the end."""
        recorded, self.picks.recording = self.picks.recording, None
        triggers = [each for each in self.picks.ids if each.kind == "trigger"]
        if recorded and recorded[1]:
            self.change_objects(object_requests.extend_trigger, *recorded)
        if on and len(triggers) == 1:
            self.worker.send(Session.stop)
            self.picks.recording = triggers[0], []
        elif on:
            self.host.show_error("Select one trigger to record for.")
        self.host.show_subject(self.subject)

    def select(self, selection: Selection | None) -> None:
        self.selection, self._within = selection or None, (selection.area(),) if selection else ()

    def note_selections(self, places: Iterable[tuple[int, Selection]]) -> None:
        """Remembers where the selection was at some revisions, so that undo takes it along."""
        self.selections = dict([*self.selections.items(), *places][-_SELECTIONS_KEPT:])

    def _masked(self, edit: Edit) -> Edit:
        paints = self._within and isinstance(edit, Painting) and not isinstance(edit, Placing)
        return replace(edit, within=self._within) if paints else edit

    def resize(self, steps: int) -> None:
        for _ in range(abs(steps)):
            change = 1 + self.radius // 8
            self.radius = min(max(self.radius + (change if steps > 0 else -change), 0), MAX_RADIUS)

    def size_option(self) -> NumberOption:
        def change(cells: float) -> None:
            smaller = cells < 2 * self.radius + 1  # sizes are odd, and a step must reach the next one
            self.radius = (int(cells) - smaller) // 2

        return NumberOption("Size", (1, 2 * MAX_RADIUS + 1), 2 * self.radius + 1, change, "cells")

    def solid(self, otherwise: str) -> str:
        """The material for a body: the chosen one, if that is static."""
        usable = self.materials[self.material].kind == "static" or otherwise not in self.materials
        return self.material if usable else otherwise

    def over(self, material: str) -> str:
        return self.style.over_for(material, self.materials)

    def mirrored(self, make: Callable[[Mirror], Edit]) -> list[Edit]:
        return [self._masked(self.style.styled(edit, self.materials)) for edit in self.style.mirrored(make, self.size)]

    def body_at(self, cell: Cell) -> Body | None:
        return next(bodies_at(self.bodies, cell), None)

    def object_at(self, cell: Cell, ignored: Collection[Kind] = ()) -> SceneObject | None:
        return self.picks.at(self.objects, (cell[0] + 0.5, cell[1] + 0.5), self.zoom, ignored)

    def marks(self) -> list[Mark]:
        """The selection, the subject and the mirrors, which show whatever the tool."""
        (width, height), style = self.size, self.style
        subjects = [
            self.subject.region,
            *(body.bounds for body in self.bodies if body.name == self.subject.body and not self.picks.ids),
        ]
        mirrors = {
            ((width / 2, 0), (width / 2, height)): style.mirror_x,
            ((0, height / 2), (width, height / 2)): style.mirror_y,
        }
        return [
            *(LineMark.around(region, "cool") for region in subjects if region),
            *([SelectionMark(self.selection)] if self.selection else []),
            *(LineMark(ends, "faint", dashed=True) for ends, shown in mirrors.items() if shown),
        ]
