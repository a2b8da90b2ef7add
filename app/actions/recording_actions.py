"""The actions that record what is played, or a range of ticks, as a GIF, an MP4 or PNG frames."""

from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QMainWindow, QMenu

from app.bridge.worker_bridge import WorkerBridge
from app.dialogs.file_chooser import FileChooser
from app.dialogs.picture_dialogs import RecordDialog, areas
from app.ui import prompts, widgets
from app.viewport.viewport import Viewport
from editor.frame import Frame
from editor.requests import picture_requests
from editor.worker.session import Session
from scenes.output.framing import Framing
from scenes.output.mp4 import load_pyav
from scenes.output.recording import FrameRecorder, GifRecorder, Mp4Recorder, Recorder
from sim.base.errors import InputError


class RecordingActions:
    def __init__(self, window: QMainWindow, bridge: WorkerBridge, viewport: Viewport, chooser: FileChooser) -> None:
        self._window, self._bridge, self._viewport, self._chooser = window, bridge, viewport, chooser
        act = partial(widgets.action, window, about="Records what is played from now on, or a range of ticks.")
        self.menu = QMenu("&Record", window)
        self.gif = act("Record a &GIF…", partial(self._ask, GifRecorder, "Record a GIF", ".gif"))
        self.mp4 = act("Record an &MP4 video…", self._ask_for_mp4)
        self.frames = act("Record &PNG frames…", partial(self._ask, FrameRecorder, "Record PNG frames", ""))
        self.stop = widgets.action(window, "&Stop recording", self._stop, icon="mdi6.record-rec")
        self.menu.addActions([self.gif, self.mp4, self.frames, self.stop])
        bridge.frame_received.connect(self._show)

    def _ask_for_mp4(self) -> None:
        try:
            load_pyav()
        except InputError as error:
            prompts.show_message(self._window, f"{error}.", is_error=True)
        else:
            self._ask(Mp4Recorder, "Record an MP4 video", ".mp4")

    def _ask(self, kind: type[Recorder], title: str, suffix: str) -> None:
        def choose_file() -> None:
            start = partial(self._start, kind, dialog.framing, dialog.ticks)
            if suffix:
                self._chooser.choose_output(title, suffix[1:].upper(), suffix, start)
            else:
                self._chooser.choose_folder(f"{title} into", start)

        if frame := self._bridge.frame:
            dialog = RecordDialog(self._window, title, frame, areas(self._bridge, self._viewport.camera), kind)
            dialog.accepted.connect(choose_file)
            dialog.open()

    def _start(self, kind: type[Recorder], framing: Framing, ticks: range | None, path: Path) -> None:
        if ticks is None:
            self._bridge.send(picture_requests.record, kind, framing, path)
        else:
            recorded = self._bridge.send(picture_requests.record_range, kind, framing, ticks, path)
            self._bridge.then(recorded, partial(self._report, path))

    def _stop(self) -> None:
        finished = self._bridge.send(Session.finish_recording)
        self._bridge.then(finished, lambda: self._report(finished.result()))

    def _report(self, path: Path | None) -> None:
        if path:
            prompts.show_status(self._window, f"Recorded {path.name}")

    def _show(self, frame: Frame) -> None:
        self.stop.setVisible(frame.status.recorded_frames is not None)
