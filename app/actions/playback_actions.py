"""The actions that move time: play, step, reset, speed, undo and redo."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QComboBox, QWidget

from app import preferences
from app.bridge.worker_bridge import WorkerBridge
from app.gl_device import GlDevice
from app.ui import prompts, widgets
from editor.frame import Frame, Status
from editor.model.document import LiveEdits
from editor.requests import timeline_requests
from editor.worker.session import Session
from sim.base.limits import MAX_TICK

SPEEDS = (0.1, 0.25, 0.5, 1, 2, 4, 8)

_RESET_QUESTION = """You made changes while the scene ran. What should become of them?

Keep: they happen again, at the same ticks.
Move: they are there from tick 0.
Bake: the world as it is now becomes the start.
Drop: they are removed."""


class PlaybackActions:
    def __init__(self, window: QWidget, bridge: WorkerBridge) -> None:
        self._window, self._bridge = window, bridge
        self._playing = False
        act, send = partial(widgets.action, window), bridge.send
        about = "Removes the last gesture, and returns to its tick."
        self.undo = act("&Undo", partial(send, Session.undo), ["Ctrl+Z"], "mdi6.undo", about)
        self.redo = act("&Redo", partial(send, Session.redo), ["Ctrl+Shift+Z", "Ctrl+Y"], "mdi6.redo")
        self.play = act("&Play or pause", partial(send, Session.toggle_play), ["Space"], "mdi6.play")
        self.step = act("&Step", partial(send, Session.step_once), ["."], "mdi6.step-forward", "Runs one tick.")
        self.step_back = act("Step bac&k", partial(send, timeline_requests.step_back), [","], "mdi6.step-backward")
        self.go_to = act("&Go to tick…", self._ask_tick, ["Ctrl+G"])
        self.history = act("&History limit…", self._ask_history_limit)
        reset = partial(bridge.with_status, self._reset)
        self.reset = act("&Reset", reset, ["R"], "mdi6.skip-backward", "Returns to Build, at tick 0.")
        self.bake = act("&Bake", partial(send, Session.reset, LiveEdits.BAKE), about="Makes the present the new start.")
        self.clear_later = act("&Clear later edits", partial(send, Session.clear_later_edits))
        self.slower = act("S&lower", partial(self._change_speed, -1), ["<"])
        self.faster = act("&Faster", partial(self._change_speed, 1), [">"])
        about = "Runs scenes that use only the margolus versions as a shader, with the same result."
        self.card = act("Run on the graphics car&d", self._choose_device, about=about)
        self.card.setCheckable(True)
        self.speed = self._speed_box()
        self.mode = widgets.label()
        self.mode.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.mode.setFixedWidth(72)
        self.tick = widgets.label()
        self.tick.setMinimumWidth(86)
        send(timeline_requests.limit_history, preferences.history_megabytes())
        bridge.frame_received.connect(self._show_state)
        bridge.refresh_due.connect(self._show_tick)

    def _speed_box(self) -> QComboBox:
        box = QComboBox()
        box.addItems([f"{speed:g}×" for speed in SPEEDS])
        box.setCurrentIndex(SPEEDS.index(1))
        box.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        box.setToolTip(widgets.tooltip("Speed  (< and >)", "1× is 60 ticks a second."))
        box.currentIndexChanged.connect(lambda nth: self._bridge.send(Session.set_speed, SPEEDS[nth]))
        return box

    def _change_speed(self, steps: int) -> None:
        self.speed.setCurrentIndex(min(max(self.speed.currentIndex() + steps, 0), len(SPEEDS) - 1))

    def _choose_device(self) -> None:
        self._bridge.send(Session.use_device, GlDevice if self.card.isChecked() else None)

    def _ask_tick(self) -> None:
        tick = self._bridge.status.tick if self._bridge.status else 0
        prompts.ask_number(
            self._window, "Go to tick", "Tick", tick, range(MAX_TICK), self._bridge.seek, "Esc stops a long run."
        )

    def _ask_history_limit(self) -> None:
        def choose(megabytes: int) -> None:
            preferences.set_history_megabytes(megabytes)
            self._bridge.send(timeline_requests.limit_history, megabytes)

        used = (self._bridge.status.history_bytes if self._bridge.status else 0) / 2**20
        note = f"History holds {used:,.1f} MB now. With less, every tick can still be reached, but by a longer replay."
        prompts.ask_number(
            self._window, "History limit", "Megabytes", preferences.history_megabytes(), range(1, 2**17), choose, note
        )

    def _reset(self, status: Status) -> None:
        answers = {choice.value: partial(self._bridge.send, Session.reset, choice) for choice in LiveEdits}
        if status.has_live_edits:
            self._bridge.send(Session.play, False)
            prompts.ask(self._window, _RESET_QUESTION, answers)
        else:
            self._bridge.send(Session.reset, LiveEdits.KEEP)

    def _show_state(self, frame: Frame) -> None:
        status = frame.status
        if status.playing != self._playing:
            self._playing = status.playing
            widgets.refresh_icon(self.play, "mdi6.pause" if status.playing else "mdi6.play")
        for action, verb, steps in ((self.undo, "&Undo", status.done[-1:]), (self.redo, "&Redo", status.undone[:1])):
            gesture = "".join(steps)
            action.setText(f"{verb} {widgets.escape_mnemonics(gesture[0].lower() + gesture[1:])}" if gesture else verb)
            action.setEnabled(bool(gesture or self._bridge.context.pending))
        self.bake.setEnabled(status.tick > 0)
        self.clear_later.setEnabled(status.later_edits > 0)
        self.mode.setText("BUILD" if status.building else "LIVE" if status.playing else "PAUSED")
        widgets.restyle(self.mode, "mode", self.mode.text())
        if not status.playing:
            self._show_tick()

    def _show_tick(self) -> None:
        self.tick.setText(f"tick {self._bridge.status.tick:,}" if self._bridge.status else "")
