"""Starts, changes and ends an A/B for the docks and bars that control it."""

from collections.abc import Mapping
from typing import Any

from app.bridge.worker_bridge import WorkerBridge
from editor.frame import Frame
from editor.requests import comparison_requests
from scenes.model.measure_specs import MeasureSpec


class ComparisonController:
    """What has been asked for. The worker's frames say what has been done."""

    def __init__(self, bridge: WorkerBridge) -> None:
        self.changes: dict[str, Any] | None = None
        self.specs = [MeasureSpec("centre.y"), MeasureSpec("active")]
        self._bridge, self._asked = bridge, 0
        bridge.frame_received.connect(self._follow)

    def compare(self, changes: Mapping[str, Any]) -> None:
        self._ask(dict(changes), comparison_requests.compare, dict(changes), tuple(self.specs))

    def change(self, key: str, value: Any) -> None:
        self.compare({**(self.changes or {}), key: value})

    def leave_out(self, family: str) -> None:
        """Makes a family the same in both. With nothing left that differs, the A/B ends."""
        rest = {key: value for key, value in (self.changes or {}).items() if key.partition(".")[0] != family}
        self.compare(rest) if rest else self.keep("A")

    def keep(self, side: str) -> None:
        self._ask(None, comparison_requests.keep_a if side == "A" else comparison_requests.keep_b)

    def set_spec(self, nth: int, spec: MeasureSpec) -> None:
        self.specs[nth] = spec
        if self.changes is not None:
            self.compare(self.changes)

    def _ask(self, changes: dict[str, Any] | None, request: Any, *args: Any) -> None:
        self._bridge.send(request, *args)
        self.changes, self._asked = changes, self._bridge.worker.sent

    def _follow(self, frame: Frame) -> None:
        if frame.answered >= self._asked:
            self.changes = dict(frame.comparison.changes) if frame.comparison else None
