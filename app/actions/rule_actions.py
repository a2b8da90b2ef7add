"""The Rules menu, which loads the user's rule files, and loads them again whenever they are saved."""

from collections.abc import Callable
from concurrent.futures import Future
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QMenu, QWidget

from app.bridge.worker_bridge import WorkerBridge
from app.dialogs.file_chooser import FileChooser
from app.ui import prompts, widgets
from editor.requests import rule_requests
from scenes.io import files
from scenes.rulefiles import loader, template

_POLL_MS = 500


class RuleActions:
    """It polls, because a watcher loses a file that a text editor saves by replacing it."""

    def __init__(self, window: QWidget, bridge: WorkerBridge, chooser: FileChooser, changed: Callable[[], Any]) -> None:
        self._window, self._bridge, self._changed = window, bridge, changed
        self._signatures = {path: files.signature(path) for path in loader.loaded()}
        self.new = QMenu("&New rule version", window)
        for family in template.FAMILIES:
            create = partial(self._create, family)
            ask = partial(chooser.choose_output, f"New {family} version", "Python", ".py", create, f"my_{family}")
            self.new.addAction(widgets.action(window, f"{family.capitalize()}…", ask))
        choose = partial(chooser.choose_input, "Load a rule file", "Python (*.py)", self.load)
        self.load_file = widgets.action(window, "&Load a rule file…", choose)
        timer = QTimer(window, interval=_POLL_MS)
        timer.timeout.connect(self._poll)
        timer.start()

    def load(self, path: Path) -> None:
        self._signatures[path.resolve()] = files.signature(path)
        self._when_done(self._bridge.send(rule_requests.load, path))

    def _create(self, family: str, path: Path) -> None:
        def explain() -> None:
            self._signatures[path.resolve()] = files.signature(path)
            where = f"Choose your version on the {family.capitalize()} card of the Versions dock."
            prompts.show_message(self._window, f"{where} Then each save of {path} replays the scene with it.")

        self._when_done(created := self._bridge.send(rule_requests.create, family, path))
        self._bridge.then(created, explain)

    def _when_done(self, request: Future[None]) -> None:
        """Even a failed request may have loaded the file, since its rule can fail in the replay."""
        self._bridge.then(request, self._changed, even_if_failed=True)

    def _poll(self) -> None:
        for path, signature in list(self._signatures.items()):
            if files.signature(path) not in (signature, None):
                self.load(path)
