"""The Checks dock, which pins a behaviour as a check, and runs the scene's checks."""

import math
from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QFormLayout, QFrame, QLineEdit, QListWidget, QListWidgetItem

from app.bridge.worker_bridge import WorkerBridge, WorkerQuery
from app.docks.measure_choice import MeasureChoice, describe
from app.ui import prompts, theme, widgets
from app.viewport.viewport import Viewport
from editor.frame import Frame
from editor.requests import check_requests
from scenes.model.checks import Check, Outcome
from sim.base.errors import InputError
from sim.base.validation import convert
from sim.measures.conditions import Reading, format_reading
from sim.measures.registry import MEASURES
from sim.measures.subject import Subject

_MARKS = {  # by the verdicts of the sides
    frozenset[bool](): ("mdi6.circle-outline", "faint"),
    frozenset([True]): ("mdi6.check-circle", "good"),
    frozenset([False]): ("mdi6.close-circle", "bad"),
    frozenset([True, False]): ("mdi6.circle-half-full", "accent"),
}


class ChecksDock(widgets.Dock):
    def __init__(self, bridge: WorkerBridge, viewport: Viewport) -> None:
        super().__init__("Checks")
        self._bridge, self._viewport = bridge, viewport
        self._checks: Sequence[Check] = ()
        self._sides: dict[str, Sequence[Outcome]] = {}
        self.form = PinForm(bridge)
        self.list = QListWidget()
        self.list.setWordWrap(True)
        self.list.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.list.itemClicked.connect(self._visit)
        self.summary = widgets.label("No checks yet", "muted")
        run = partial(bridge.send, check_requests.run_checks)
        self.run = widgets.button("Run", run, "Runs every check from tick 0, as `siltworks test` does.")
        self.remove = widgets.button("Remove", self._remove, "Removes the chosen check.")
        self.set_contents(
            widgets.column(self.form, widgets.row(self.summary, 1, self.remove, self.run), self.list, margin=6)
        )
        bridge.frame_received.connect(self._show)

    def _show(self, frame: Frame) -> None:
        checks, sides = frame.status.checks, {"": frame.status.outcomes}
        if frame.comparison:
            sides = {"A: ": frame.status.outcomes, "B: ": frame.comparison.outcomes}
        self.run.setEnabled(bool(checks))
        self.remove.setEnabled(self.list.currentRow() >= 0)
        if checks is self._checks and sides == self._sides:
            return
        self._checks, self._sides = checks, sides
        self.list.clear()
        for check in checks:
            self.list.addItem(self._item(check))
        tallies = [side + _tally(outcomes, len(checks)) for side, outcomes in sides.items()]
        self.summary.setText("\n".join(tallies) if checks else "No checks yet")

    def _outcomes(self, check: Check) -> dict[str, Outcome]:
        return {side: each for side, outcomes in self._sides.items() for each in outcomes if each.check is check}

    def _item(self, check: Check) -> QListWidgetItem:
        outcomes = self._outcomes(check)
        measured = "".join(
            f"{side}{_brief(each.value)}" + (f", {'passes' if each.passed else 'fails'}\n" if side else "; ")
            for side, each in outcomes.items()
        )
        icon = theme.icon(*_MARKS[frozenset(each.passed for each in outcomes.values())])
        return QListWidgetItem(icon, f"{check}\n{measured}expected {check.expectation}")

    def _visit(self, item: QListWidgetItem) -> None:
        """Goes to where a check was decided, and shows what it looks at."""
        check = self._checks[self.list.row(item)]
        self._bridge.seek(min((each.tick for each in self._outcomes(check).values()), default=check.tick))
        self._bridge.context.choose_subject(check.subject)
        self.form.choice.show_measure(check.measure, check.material)
        if region := check.subject.region:
            self._viewport.move_camera(lambda camera: camera.reveal(region))

    def _remove(self) -> None:
        if self.list.currentRow() >= 0:
            self._bridge.send(check_requests.unpin, self._checks[self.list.currentRow()])


class PinForm(QFrame):
    """Its bounds follow the present value until the user types in them."""

    def __init__(self, bridge: WorkerBridge) -> None:
        super().__init__()
        self.setProperty("role", "card")
        self._bridge = bridge
        self._query = WorkerQuery(bridge)
        self._tick = 0
        self.choice = MeasureChoice(bridge, "volume")
        self.subject = widgets.label(
            f"{describe(Subject())}. The Measure tool (M) picks a region or a body.", "muted", wrap=True
        )
        self.value = widgets.label(wrap=True)
        self.least, self.most, self.name = (QLineEdit(placeholderText=text) for text in ("any", "any", "optional"))
        self.always = QCheckBox("At every tick so far")
        self.pin = widgets.button("Pin", self._pin)
        form = QFormLayout()
        form.addRow(widgets.row(self.choice.measure, self.choice.material))
        for text, field in (("Now", self.value), ("At least", self.least), ("At most", self.most), ("Name", self.name)):
            form.addRow(widgets.label(text, "muted"), field)
        for line in (self.least, self.most, self.name):
            line.returnPressed.connect(self._stop_typing)
        self.setLayout(widgets.column(self.subject, form, widgets.row(self.always, 1, self.pin), margin=8))
        self.choice.changed.connect(self._forget_typing)
        bridge.tool_host.subject_chosen.connect(self._aim)
        bridge.refresh_due.connect(self._read)

    def _aim(self, subject: Subject) -> None:
        self.subject.setText(describe(subject))
        self.choice.aim(subject)
        self._forget_typing()
        if subject.material is None and subject.region:
            found = self._bridge.send(check_requests.dominant_material, subject)
            self._bridge.then(
                found, lambda: self.choice.show_measure(self.choice.measure.currentText(), found.result())
            )

    def _forget_typing(self) -> None:
        for field in (self.least, self.most):
            field.setModified(False)

    def _stop_typing(self) -> None:
        """So that the tools' keys work again. A button never takes the focus from a field."""
        for field in (self.least, self.most, self.name):
            field.clearFocus()

    def _read(self) -> None:
        status, spec = self._bridge.status, self.choice.spec
        if status and self.isVisible() and not (status.playing and MEASURES[spec.measure].is_slow):
            comparison = self._bridge.frame and self._bridge.frame.comparison
            self._query.ask(
                (spec, status.opened, status.tick, status.revision, comparison and comparison.changes),
                lambda reading: self._show_value(*reading),
                lambda session: (check_requests.read(session, *spec), session.world.tick),
            )

    def _show_value(self, values: Sequence[Reading], tick: int) -> None:
        self._tick, value = tick, values[0]
        shown = "A: {}, B: {}".format(*map(_brief, values)) if len(values) > 1 else _brief(value)
        self.value.setText(f"{shown} at tick {tick:,}")
        for field, bound in zip((self.least, self.most), _bounds(self.choice.spec.measure, value), strict=True):
            if not (field.isModified() or field.hasFocus()):
                field.setText(bound)

    def _pin(self) -> None:
        measure, subject = self.choice.spec
        fields = {"tick": self._tick, "measure": measure, "name": self.name.text(), "always": self.always.isChecked()}
        least, most = self.least.text().strip(), self.most.text().strip()
        try:
            bounds = {"equals": least} if measure == "hash" else {"min": _number(least), "max": _number(most)}
            self._bridge.send(check_requests.pin, convert(fields | subject.keys | bounds, Check))
        except InputError as error:
            prompts.show_message(self, f"This check cannot be pinned: {error.cause}.", is_error=True)
        else:
            self.name.clear()
            self._stop_typing()
            self._forget_typing()


def _tally(outcomes: Sequence[Outcome], checks: int) -> str:
    passed = sum(outcome.passed for outcome in outcomes)
    return f"{passed} passed, {len(outcomes) - passed} failed" if outcomes else f"{checks} not run"


def _brief(value: Reading) -> str:
    return format_reading(round(value, 3) if isinstance(value, float) else value)


def _bounds(measure: str, value: Reading) -> tuple[str, str]:
    """Room for chance: a cell for a position, and otherwise a twentieth of the value."""
    if value is None or isinstance(value, str):
        return value or "", value or ""
    if measure == "reachable":
        return str(value), str(value)
    slack = 1 if measure.endswith((".x", ".y", "surface", "flatness")) else abs(value) / 20
    return f"{math.floor((value - slack) * 100) / 100:.10g}", f"{math.ceil((value + slack) * 100) / 100:.10g}"


def _number(text: str) -> float | None:
    try:
        return float(text) if text else None
    except ValueError:
        raise InputError(f"{text!r} is not a number") from None
