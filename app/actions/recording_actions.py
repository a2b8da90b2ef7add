"""The actions that record what is played, as a GIF or as PNG frames."""

from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QMenu, QWidget

from app.bridge.worker_bridge import WorkerBridge
from app.dialogs.file_chooser import FileChooser
from app.ui import widgets
from editor.frame import Frame
from editor.requests import timeline_requests
from editor.worker.session import Session


class RecordingActions:
    def __init__(self, window: QWidget, bridge: WorkerBridge, chooser: FileChooser) -> None:
        self._bridge = bridge
        gif = partial(chooser.choose_output, "Record a GIF", "GIF", ".gif", partial(self._start, as_gif=True))
        frames = partial(chooser.choose_folder, "Record PNG frames into", partial(self._start, as_gif=False))
        self.menu = QMenu("&Record", window)
        self.gif = widgets.action(window, "Record a &GIF…", gif, about="Records what is played from now on.")
        self.frames = widgets.action(window, "Record &PNG frames…", frames)
        self.stop = widgets.action(
            window, "&Stop recording", partial(bridge.send, Session.finish_recording), icon="mdi6.record-rec"
        )
        self.menu.addActions([self.gif, self.frames, self.stop])
        bridge.frame_received.connect(self._show)

    def _start(self, path: Path, as_gif: bool) -> None:
        self._bridge.send(timeline_requests.record, path, as_gif)

    def _show(self, frame: Frame) -> None:
        self.stop.setVisible(frame.status.recorded_frames is not None)
