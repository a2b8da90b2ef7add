"""The History dock, which lists the steps of undo. A click goes back, or forward, to just after one."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QListWidget, QListWidgetItem

from app.bridge.worker_bridge import WorkerBridge
from app.ui import theme, widgets
from editor.frame import Frame
from editor.worker.session import Session


class HistoryDock(widgets.Dock):
    def __init__(self, bridge: WorkerBridge) -> None:
        super().__init__("History")
        self._bridge = bridge
        self._shown: object = None
        self.list = QListWidget()
        self.list.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.list.setUniformItemSizes(True)
        self.list.itemClicked.connect(self._go)
        self.setWidget(self.list)
        bridge.frame_received.connect(self._show)

    def _go(self, item: QListWidgetItem) -> None:
        self._bridge.send(Session.return_to, self.list.row(item))

    def _show(self, frame: Frame) -> None:
        done, undone = frame.status.done, frame.status.undone
        if (done, undone) != self._shown and self.isVisible():
            self._shown = done, undone
            self.list.clear()
            self.list.addItems(["Opened", *done, *undone])
            for row in range(len(done) + 1, self.list.count()):
                self.list.item(row).setForeground(theme.color("faint"))
            self.list.setCurrentRow(len(done))

    def showEvent(self, event: object) -> None:
        if self._bridge.frame:
            self._show(self._bridge.frame)
