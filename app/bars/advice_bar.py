"""A line over the view that says why an edit changed nothing, or will not act as expected under these versions."""

from PySide6.QtWidgets import QApplication, QFrame

from app.bridge.worker_bridge import WorkerBridge
from app.ui import widgets
from editor.worker.session import Session
from sim.model.version import Advice


class AdviceBar(QFrame):
    def __init__(self, bridge: WorkerBridge) -> None:
        super().__init__()
        self._bridge = bridge
        self._advice: Advice | None = None
        self.text = widgets.label(wrap=True)
        self.take = widgets.button("", self._take)
        self.dismiss = widgets.button("Dismiss", lambda: bridge.send(Session.dismiss_advice))
        layout = widgets.row(self.take, self.dismiss, margin=6)
        layout.insertWidget(0, self.text, 1)
        self.setLayout(layout)
        self.setProperty("role", "advice")
        self.hide()
        bridge.frame_received.connect(self._show)
        bridge.refresh_due.connect(self._show)

    def _take(self) -> None:
        if self._advice:
            self._bridge.change_setting(self._advice.family, self._advice.version)

    def _show(self) -> None:
        """A remark waits for the button to come up, since the rest of the stroke may yet change something."""
        if frame := self._bridge.frame:
            remark = "" if QApplication.mouseButtons() else frame.remark
            self._advice = advice = None if remark else frame.advice
            self.text.setText(advice.text if advice else remark)
            self.take.setText(widgets.escape_mnemonics(f"Use {advice.family} {advice.version}") if advice else "")
            self.take.setVisible(advice is not None)
            self.setVisible(bool(advice or remark))
