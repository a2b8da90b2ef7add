"""The Objects dock: the outliner, with the keys of the selected object below it."""

import math
from functools import partial
from typing import Any

from msgspec.structs import replace
from PySide6.QtWidgets import QAbstractSpinBox, QLineEdit, QWidget

from app.bridge.worker_bridge import WorkerBridge, WorkerQuery
from app.docks.object_forms import edit_form
from app.docks.outliner import Outliner
from app.docks.trigger_form import TriggerForm
from app.ui import widgets
from app.ui.property_table import PropertyTable
from app.ui.record_form import RecordForm
from editor.frame import Frame
from editor.requests import check_requests, object_requests
from scenes.model.checks import Check
from scenes.objects.listing import SceneObject
from sim.edits.bodies import AddBody
from sim.edits.fixtures import Marker
from sim.edits.joints import AddJoint
from sim.engine.triggers import Trigger
from sim.measures.conditions import Reading
from sim.measures.registry import MEASURES
from sim.measures.subject import Subject

_EMPTY = "Bodies, joints, markers, emitters, drains, charges and triggers are listed here."


class ObjectsDock(widgets.Dock):
    def __init__(self, bridge: WorkerBridge) -> None:
        super().__init__("Objects")
        self._bridge, self._context, self._query = bridge, bridge.context, WorkerQuery(bridge)
        self._shown: tuple[object, ...] = (None,)
        self._editor = QWidget()
        self.form: RecordForm | None = None
        self.reading = widgets.label()
        self._hint = widgets.label(_EMPTY, "muted", wrap=True)
        self.outliner = Outliner(bridge.context)
        self._column = widgets.column(self.outliner, self._editor, 1, margin=8, spacing=8)
        self._column.insertWidget(0, self._hint)
        self._column.setStretchFactor(self.outliner, 100)
        self.set_contents(self._column)
        bridge.tool_host.subject_chosen.connect(self._refresh)
        bridge.refresh_due.connect(self._refresh)

    def _refresh(self) -> None:
        """The fields hold still while a body moves, and while one of them is being typed in."""
        if (frame := self._bridge.frame) is None or not self.isVisible():
            return
        self._hint.setVisible(not frame.objects.ids)
        self.outliner.refill()
        chosen, status = frame.objects.chosen(self._context.picks.ids), frame.status
        ids, focus = [each.id for each in chosen], self.window().focusWidget()
        state = ids, status.revision, status.playing or status.tick, bool(self._context.picks.recording)
        typing = isinstance(focus, QLineEdit | QAbstractSpinBox) and self._editor.isAncestorOf(focus)
        if state != self._shown and not (typing and ids == self._shown[0]):
            self._shown = state
            self._editor = widgets.replace_widget(self._column, self._editor, self._card(chosen))
        if len(chosen) == 1:
            self._show_reading(chosen[0], frame)
        elif (route := self._context.subject).to is not None and not status.playing:
            asked = route, id(self.reading), status.tick, status.revision
            self._query.ask(asked, partial(self._say_route, route), check_requests.read, "reachable", route)

    def _card(self, chosen: list[SceneObject]) -> QWidget:
        self.form, self.reading = None, widgets.label(role="muted", wrap=True)
        self.reading.hide()
        if not chosen:
            self.reading.setParent(empty := QWidget())
            return empty
        self.delete = widgets.button("Delete", partial(self._delete, chosen))
        title = chosen[0].name if len(chosen) == 1 else f"{len(chosen):,} objects"
        heading = widgets.row(widgets.label(title, "title", wrap=True), self.delete)
        heading.setStretch(0, 1)
        column = widgets.column(heading, self.reading, margin=8)
        if len(chosen) == 1:
            edit, change = chosen[0].edit, partial(self._change, chosen[0])
            self.form = edit_form(edit, self._context, change)
            column.addLayout(self.form)
            if isinstance(edit, Marker):
                self.properties = PropertyTable(edit.properties, lambda new: change({"properties": new}))
                column.addWidget(self.properties)
            elif isinstance(edit, Trigger):
                self.trigger = TriggerForm(edit, self._context, change)
                column.addWidget(self.trigger)
        elif (route := self._context.subject).start is not None and route.to is not None:
            check = Check(tick=0, measure="reachable", start=route.start, to=route.to, equals=1)
            pin = partial(
                self._bridge.send, lambda session: check_requests.pin(session, replace(check, tick=session.world.tick))
            )
            pinned = (status := self._bridge.status) is not None and replace(check, tick=status.tick) in status.checks
            text = "Pinned" if pinned else "Pin as a check"
            self.pin_route = widgets.button(text, pin, "It fails if a change cuts the way off.")
            self.pin_route.setEnabled(not pinned)
            play = partial(self._bridge.send, check_requests.play_route, route.start, route.to)
            self.play_route = widgets.button("Play the route", play, "Has the playtest's character take it.")
            column.addLayout(widgets.row(self.pin_route, self.play_route, 1))
        return widgets.card(column)

    def _say_route(self, route: Subject, sides: list[Reading]) -> None:
        self._say(f"The character {'can get' if sides[0] else 'finds no way'} from “{route.start}” to “{route.to}”.")

    def _show_reading(self, chosen: SceneObject, frame: Frame) -> None:
        edit, status = chosen.edit, frame.status
        if isinstance(edit, AddBody) and (body := frame.objects.body(edit.name)):
            speed = "asleep" if body.asleep else f"{math.hypot(body.vx, body.vy):.0f} cells/s"
            self._say(f"Weighs {body.mass(status.settings.materials) * status.settings.gravity:,.0f}; {speed}")
        elif isinstance(edit, AddJoint):
            force = next(joint.force for joint, *_ in frame.objects.joints if joint.name == edit.name)
            self._say(f"A {edit.kind} from {edit.body} to {edit.to or 'the world'}, bearing {force:,.0f}")
        elif isinstance(edit, Trigger) and not (status.playing and MEASURES[edit.when.measure].is_slow):
            self._query.ask(
                (edit.when, id(self.reading), status.tick, status.revision),
                lambda sides: self._say("Nothing to measure now" if sides[0] is None else f"Reads {sides[0]:,.6g} now"),
                check_requests.read,
                edit.when.measure,
                edit.when.subject,
            )

    def _say(self, text: str) -> None:
        self.reading.setText(text)
        self.reading.show()

    def _change(self, chosen: SceneObject, fields: dict[str, Any]) -> None:
        """A value that is refused is put back."""
        done = self._context.change_objects(object_requests.change, chosen.id, fields)
        self._bridge.then(done, lambda: setattr(self, "_shown", self._shown[:1]), even_if_failed=True)

    def _delete(self, chosen: list[SceneObject]) -> None:
        self._context.change_objects(object_requests.delete, [each.id for each in chosen])
        self._context.select_objects([])
