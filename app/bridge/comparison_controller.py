"""The controls of an A/B: what B is, how the two are shown, and how it ends."""

from collections.abc import Mapping
from typing import Any

from app.bridge.worker_bridge import Link
from editor.frame import Frame
from editor.requests import comparison_requests
from scenes.model.measure_specs import MeasureSpec


class Versus:
    """What has been asked for. The worker's frames say what has been done."""

    def __init__(self, link: Link) -> None:
        self.changes: dict[str, Any] | None = None
        self.watches = [MeasureSpec("centre.y"), MeasureSpec("active")]
        self._link, self._asked = link, 0
        link.framed.connect(self._follow)

    def compare(self, changes: Mapping[str, Any]) -> None:
        self._ask(dict(changes), comparison_requests.compare, dict(changes), tuple(self.watches))

    def change(self, key: str, value: Any) -> None:
        self.compare({**(self.changes or {}), key: value})

    def leave_out(self, family: str) -> None:
        """Makes a family the same in both. With nothing left that differs, the A/B ends."""
        rest = {key: value for key, value in (self.changes or {}).items() if key.partition(".")[0] != family}
        self.compare(rest) if rest else self.keep("A")

    def keep(self, side: str) -> None:
        self._ask(None, comparison_requests.keep_a if side == "A" else comparison_requests.keep_b)

    def watch(self, nth: int, watch: MeasureSpec) -> None:
        self.watches[nth] = watch
        if self.changes is not None:
            self.compare(self.changes)

    def _ask(self, changes: dict[str, Any] | None, request: Any, *args: Any) -> None:
        self._link.send(request, *args)
        self.changes, self._asked = changes, self._link.worker.sent

    def _follow(self, frame: Frame) -> None:
        if frame.answered >= self._asked:
            self.changes = dict(frame.versus.changes) if frame.versus else None
