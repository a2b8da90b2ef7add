"""A bar above the view with three things for a newcomer to try, which it ticks off as they are done."""

from collections.abc import Callable
from typing import Any, NamedTuple

from PySide6.QtCore import QEvent, Qt
from PySide6.QtWidgets import QFrame

from app.bridge.worker_bridge import WorkerBridge
from app.ui import theme, widgets
from editor.frame import Frame, Status
from editor.tools.brush import BrushTool
from editor.tools.gameplay import BlastTool

_ICON_SIDE = 26


class Step(NamedTuple):
    title: str
    how: str
    icon: str
    is_done: Callable[[Status, Status], bool]  # between one frame and the next


def _gesture(verb: str) -> Callable[[Status, Status], bool]:
    return lambda before, now: any(label.startswith(verb) for label in now.done[len(before.done) :])


def _rewound(before: Status, now: Status) -> bool:
    return now.tick < before.tick


STEPS = (
    Step("Pour some sand", f"Press {BrushTool.key}, and drag in the sky.", BrushTool.icon, _gesture("Paint")),
    Step("Blow a hole", f"Press {BlastTool.key}, and click the ground.", BlastTool.icon, _gesture("Blast")),
    Step("Turn back time", "Drag the timeline, below, to the left.", "mdi6.history", _rewound),
)


class FirstStepsBar(QFrame):
    """It stays when all is done, since going would move the view under the user's hand."""

    def __init__(self, bridge: WorkerBridge, open_guide: Callable[[], Any]) -> None:
        super().__init__()
        self.done: set[Step] = set()
        self._before: Status | None = None
        self._cards = {step: _StepCard(step) for step in STEPS}
        self.heading = widgets.label(role="title")
        self.guide = widgets.button("Open the guide", open_guide)
        self.dismiss = widgets.button("Dismiss", self.hide, "Help > Three things to try brings this back.")
        top = widgets.row(self.heading, 1, self.guide, self.dismiss)
        self.setLayout(widgets.column(top, widgets.row(*self._cards.values()), margin=8))
        self.hide()
        bridge.frame_received.connect(self._watch)

    def begin(self) -> None:
        self.done.clear()
        self._show_progress()
        self.show()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.PaletteChange and self.isVisible():
            self._show_progress()

    def _watch(self, frame: Frame) -> None:
        before, self._before = self._before, frame.status
        if self.isHidden() or before is None or before.opened != frame.status.opened:
            return
        for step in STEPS:
            if step not in self.done and step.is_done(before, frame.status):
                self.done.add(step)
                self._show_progress()

    def _show_progress(self) -> None:
        upcoming = next((step for step in STEPS if step not in self.done), None)
        self.heading.setText("Three things to try" if upcoming else "That is all three")
        for step, card in self._cards.items():
            card.show_state(step in self.done, step is upcoming)


class _StepCard(QFrame):
    def __init__(self, step: Step) -> None:
        super().__init__()
        self._step, self._icon = step, widgets.label()
        how = widgets.label(step.how, "muted", wrap=True)
        how.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.setProperty("role", "card")
        layout = widgets.row(self._icon, margin=8, spacing=10)
        layout.addLayout(widgets.column(widgets.label(step.title, "title", wrap=True), how, spacing=1), 1)
        self.setLayout(layout)

    def show_state(self, is_done: bool, is_next: bool) -> None:
        name, shade = ("mdi6.check-circle", "good") if is_done else (self._step.icon, "accent" if is_next else "muted")
        self._icon.setPixmap(theme.icon(name, shade).pixmap(_ICON_SIDE))
        widgets.restyle(self, "flash", is_next)
