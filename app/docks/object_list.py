"""The scene's bodies, emitters, drains and markers: to select, change and delete."""

import math
from functools import partial
from typing import Any

from msgspec import structs
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QWidget

from app.bridge.worker_bridge import Link
from app.ui import theme, widgets
from app.ui.record_form import RecordForm
from app.ui.record_table import Rows, Table
from app.ui.swatches import swatch
from editor.frame import Frame
from editor.requests import scene_requests
from sim.bodies.body import Body
from sim.edits.bodies import AddBody
from sim.edits.fixtures import Drain, Emitter, Marker
from sim.materials import Material
from sim.measures import Subject
from sim.units import Region

Fixture = Emitter | Drain | Marker


class Objects(QWidget):
    def __init__(self, link: Link) -> None:
        super().__init__()
        self._link = link
        self._chosen: str | int | None = None  # a body's name, or a fixture's position
        self._shown: tuple[object, ...] = (None,)
        self._editor = QWidget()
        self.form: RecordForm | None = None
        self.bodies = Table(Rows(("Body", "x", "y", "Speed"), _body_texts, self._icon), 52)
        self.fixtures = Table(Rows(("Fixture", "x", "y"), _fixture_texts, self._icon), 52)
        self.bodies.clicked.connect(lambda index: self._choose(self.bodies.rows.records[index.row()].name))
        self.fixtures.clicked.connect(lambda index: self._choose(index.row()))
        self._column = widgets.column(self.bodies, self.fixtures, self._editor, spacing=8)
        self.setLayout(self._column)
        link.opened.connect(lambda: self._choose(None))

    def show_frame(self, frame: Frame) -> None:
        """The fields hold still while a body moves, and while one of them is being typed in."""
        self.bodies.refill(frame.bodies)
        self.fixtures.refill([*frame.status.settings.sources, *frame.status.settings.markers])
        thing = self._thing()
        state = (self._chosen, frame.status.revision, thing if not (frame.status.playing and thing) else None)
        if state != self._shown:
            typing = thing and self._editor.isAncestorOf(self.window().focusWidget()) and self._chosen == self._shown[0]
            self._shown = state
            if not typing:
                self._editor = widgets.swap(self._column, self._editor, self._form_for(thing))
            if thing and not isinstance(thing, Body):
                self._link.bench.choose_subject(_subject(thing))

    def _thing(self) -> Body | Fixture | None:
        if isinstance(self._chosen, int):
            return next(iter(self.fixtures.rows.records[self._chosen :]), None)
        return next((body for body in self.bodies.rows.records if body.name == self._chosen), None)

    def _choose(self, chosen: str | int | None) -> None:
        self._chosen = None if chosen == self._chosen else chosen
        self._link.bench.choose_subject(_subject(self._thing()))
        if self._link.frame:
            self.show_frame(self._link.frame)

    def _form_for(self, thing: Body | Fixture | None) -> QWidget:
        if thing is None:
            self.form = None
            return QWidget()
        record, values = (
            (AddBody, _body_fields(thing)) if isinstance(thing, Body) else (type(thing), structs.asdict(thing))
        )
        values.pop("tick", None)  # the timeline moves it
        self.form = RecordForm(
            record, values, self._link.bench.materials, lambda key, value: self._change({key: value})
        )
        self.delete = widgets.button("Delete", partial(self._change, None))
        title = thing.name if isinstance(thing, Body) else _fixture_texts(thing)[0]
        heading = widgets.row(widgets.label(title, "title", wrap=True), self.delete)
        heading.setStretch(0, 1)
        return widgets.card(widgets.column(heading, self.form, margin=8))

    def _change(self, fields: dict[str, Any] | None) -> None:
        match self._thing():
            case Body(name=name):
                changed = self._link.send(scene_requests.change_body, name, fields)
                self._link.then(changed, lambda: setattr(self, "_chosen", changed.result()))
            case Emitter() | Drain() | Marker() as fixture:
                self._link.send(scene_requests.change_fixture, fixture, fields)
                self._chosen = self._chosen if fields else None

    def _icon(self, thing: Body | Fixture) -> QIcon:
        if isinstance(thing, Body | Emitter):
            return swatch(self._link.bench.materials.get(thing.material, Material()))
        return theme.icon("mdi6.flag-variant" if isinstance(thing, Marker) else "mdi6.water-off-outline", "muted")


def _subject(thing: Body | Fixture | None) -> Subject:
    if isinstance(thing, Marker):
        return Subject(region=Region(math.floor(thing.at[0]), math.floor(thing.at[1]), 1, 1).grown(2))
    return Subject(body=thing.name) if isinstance(thing, Body) else Subject(region=thing.region if thing else None)


def _body_fields(body: Body) -> dict[str, Any]:
    shape = {"radius": body.radius, "size": body.size, "material": None if body.sprite else body.material}
    motion = {"at": (body.x, body.y), "angle": body.angle, "velocity": (body.vx, body.vy)}
    return {"name": body.name, **{key: value for key, value in shape.items() if value}, **motion}


def _body_texts(body: Body) -> tuple[str, ...]:
    return (
        body.name,
        f"{body.x:.0f}",
        f"{body.y:.0f}",
        "asleep" if body.asleep else f"{math.hypot(body.vx, body.vy):.0f}",
    )


def _fixture_texts(fixture: Fixture) -> tuple[str, ...]:
    name = (
        fixture.name
        if isinstance(fixture, Marker)
        else f"{fixture.material or ''} {fixture.__struct_config__.tag}".strip()
    )
    return name, f"{fixture.at[0]:.0f}", f"{fixture.at[1]:.0f}"
