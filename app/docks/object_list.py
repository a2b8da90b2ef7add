"""The Scene dock's list of bodies, emitters, drains and markers, to select, change and delete."""

import math
from functools import partial
from typing import Any

from msgspec import structs
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QWidget

from app.bridge.worker_bridge import WorkerBridge
from app.ui import theme, widgets
from app.ui.record_form import RecordForm
from app.ui.record_table import RecordModel, RecordTable
from app.ui.swatches import swatch
from editor.frame import Frame
from editor.requests import scene_requests
from sim.actors.bodies.body import Body
from sim.base.units import Region
from sim.edits.bodies import AddBody
from sim.edits.fixtures import Drain, Emitter, Marker
from sim.measures.subject import Subject
from sim.model.material import Material

Fixture = Emitter | Drain | Marker


class ObjectList(QWidget):
    def __init__(self, bridge: WorkerBridge) -> None:
        super().__init__()
        self._bridge = bridge
        self._chosen: str | int | None = None  # a body's name, or a fixture's position
        self._shown: tuple[object, ...] = (None,)
        self._editor = QWidget()
        self.form: RecordForm | None = None
        self.bodies = RecordTable(RecordModel(("Body", "x", "y", "Speed"), _body_texts, self._icon), 52)
        self.fixtures = RecordTable(RecordModel(("Fixture", "x", "y"), _fixture_texts, self._icon), 52)
        self.bodies.clicked.connect(lambda index: self._choose(self.bodies.rows.records[index.row()].name))
        self.fixtures.clicked.connect(lambda index: self._choose(index.row()))
        self._column = widgets.column(self.bodies, self.fixtures, self._editor, spacing=8)
        self.setLayout(self._column)
        bridge.document_opened.connect(lambda: self._choose(None))

    def show_frame(self, frame: Frame) -> None:
        """The fields hold still while a body moves, and while one of them is being typed in."""
        self.bodies.refill(frame.bodies)
        self.fixtures.refill([*frame.status.settings.sources, *frame.status.settings.markers])
        item = self._selected_item()
        state = (self._chosen, frame.status.revision, item if not (frame.status.playing and item) else None)
        if state != self._shown:
            typing = item and self._editor.isAncestorOf(self.window().focusWidget()) and self._chosen == self._shown[0]
            self._shown = state
            if not typing:
                self._editor = widgets.replace_widget(self._column, self._editor, self._form_for(item))
            if item and not isinstance(item, Body):
                self._bridge.context.choose_subject(_subject(item))

    def _selected_item(self) -> Body | Fixture | None:
        if isinstance(self._chosen, int):
            return next(iter(self.fixtures.rows.records[self._chosen :]), None)
        return next((body for body in self.bodies.rows.records if body.name == self._chosen), None)

    def _choose(self, chosen: str | int | None) -> None:
        self._chosen = None if chosen == self._chosen else chosen
        self._bridge.context.choose_subject(_subject(self._selected_item()))
        if self._bridge.frame:
            self.show_frame(self._bridge.frame)

    def _form_for(self, item: Body | Fixture | None) -> QWidget:
        if item is None:
            self.form = None
            return QWidget()
        record, values = (AddBody, _body_fields(item)) if isinstance(item, Body) else (type(item), structs.asdict(item))
        values.pop("tick", None)  # the timeline moves it
        self.form = RecordForm(
            record, values, self._bridge.context.materials, lambda key, value: self._change({key: value})
        )
        self.delete = widgets.button("Delete", partial(self._change, None))
        title = item.name if isinstance(item, Body) else _fixture_texts(item)[0]
        heading = widgets.row(widgets.label(title, "title", wrap=True), self.delete)
        heading.setStretch(0, 1)
        return widgets.card(widgets.column(heading, self.form, margin=8))

    def _change(self, fields: dict[str, Any] | None) -> None:
        match self._selected_item():
            case Body(name=name):
                changed = self._bridge.send(scene_requests.change_body, name, fields)
                self._bridge.then(changed, lambda: setattr(self, "_chosen", changed.result()))
            case Emitter() | Drain() | Marker() as fixture:
                self._bridge.send(scene_requests.change_fixture, fixture, fields)
                self._chosen = self._chosen if fields else None

    def _icon(self, item: Body | Fixture) -> QIcon:
        if isinstance(item, Body | Emitter):
            return swatch(self._bridge.context.materials.get(item.material, Material()))
        return theme.icon("mdi6.flag-variant" if isinstance(item, Marker) else "mdi6.water-off-outline", "muted")


def _subject(item: Body | Fixture | None) -> Subject:
    if isinstance(item, Marker):
        return Subject(region=Region(math.floor(item.at[0]), math.floor(item.at[1]), 1, 1).grown(2))
    return Subject(body=item.name) if isinstance(item, Body) else Subject(region=item.region if item else None)


def _body_fields(body: Body) -> dict[str, Any]:
    shape = {"radius": body.radius, "size": body.size, "material": None if body.sprite else body.material}
    motion = {"at": (body.x, body.y), "angle": body.angle, "velocity": (body.vx, body.vy)}
    return {"name": body.name, **{key: value for key, value in shape.items() if value}, **motion}


def _body_texts(body: Body) -> tuple[str, ...]:
    speed = "asleep" if body.asleep else f"{math.hypot(body.vx, body.vy):.0f}"
    return body.name, f"{body.x:.0f}", f"{body.y:.0f}", speed


def _fixture_texts(fixture: Fixture) -> tuple[str, ...]:
    name = (
        fixture.name
        if isinstance(fixture, Marker)
        else f"{fixture.material or ''} {fixture.__struct_config__.tag}".strip()
    )
    return name, f"{fixture.at[0]:.0f}", f"{fixture.at[1]:.0f}"
