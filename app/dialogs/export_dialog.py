"""The dialog that exports the world for a game engine."""

from concurrent.futures import Future
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QCheckBox, QComboBox, QDoubleSpinBox, QWidget
from shiboken6 import isValid

from app import preferences
from app.bridge.worker_bridge import WorkerBridge
from app.dialogs.file_chooser import FileChooser
from app.ui import prompts, widgets
from editor.requests import file_requests
from scenes.export.exporter import DEFAULT_TOLERANCE, FORMATS, MAX_TOLERANCE
from scenes.phrases import capitalized
from sim.model.look import LAYER_NAMES

_ALL_MATERIALS_ALIKE = ("png", "mask", "html", *LAYER_NAMES)
_PLAYS = "The level plays on from here, cell for cell as it would in the editor."
_MOST_LOOSE_LISTED = 12


class ExportDialog(prompts.FormDialog):
    def __init__(self, window: QWidget, bridge: WorkerBridge, chooser: FileChooser) -> None:
        self._bridge, self._chooser = bridge, chooser
        self.format = QComboBox()
        for name, each in FORMATS.items():
            self.format.addItem(f"{each.about} ({each.suffix or 'a folder'})", name)
        self.tolerance = QDoubleSpinBox(maximum=MAX_TOLERANCE, value=DEFAULT_TOLERANCE, singleStep=0.5, suffix=" cells")
        self.tolerance.setToolTip("How far an outline may stray from the cells. At 0 it is exact.")
        volumes = bridge.frame.volumes if bridge.frame else {}
        loose = sorted(
            (name for name in volumes if bridge.context.materials[name].kind != "static"),
            key=lambda name: -volumes[name],
        )
        self.include = {name: QCheckBox(widgets.escape_mnemonics(name)) for name in loose[:_MOST_LOOSE_LISTED]}
        fields: dict[str, QWidget] = {"Format": self.format, "Tolerance": self.tolerance}
        if self.include:
            fields["Also give colliders to"] = widgets.container(widgets.column(*self.include.values()))
        super().__init__(window, "Export", fields, "Export…")
        self._left_behind: Future[list[str]] | None = None
        self.format.currentIndexChanged.connect(self._offer_what_applies)
        last = self.format.findData(preferences.text("export format", ""))
        self.format.setCurrentIndex(last if last >= 0 else self.format.findData("colliders"))
        self._offer_what_applies()
        self.accepted.connect(self._choose_file)

    def _offer_what_applies(self) -> None:
        to = self.format.currentData()
        self.tolerance.setEnabled(FORMATS[to].suffix != ".png" and to != "html")
        for box in self.include.values():
            box.setEnabled(to not in _ALL_MATERIALS_ALIKE)
        if FORMATS[to].plays and not self._left_behind:
            self._left_behind = self._bridge.send(file_requests.left_behind)
            self._bridge.then(self._left_behind, self._explain, even_if_failed=True)
        self._explain()

    def _explain(self) -> None:
        if not isValid(self):  # it was closed before the worker answered
            return
        answer = self._left_behind
        if not FORMATS[self.format.currentData()].plays:
            self.note.setText("The world is exported as it is now. In this format nothing in it moves.")
        elif not (answer and answer.done()) or answer.exception():
            self.note.setText(_PLAYS)
        else:
            listed = "".join(f"\n• {capitalized(phrase)}" for phrase in answer.result())
            self.note.setText(f"{_PLAYS} These stay behind:{listed}" if listed else f"{_PLAYS} Nothing stays behind.")
        self.adjustSize()

    def _choose_file(self) -> None:
        """The name that is offered says what the file is, which keeps it off the scene and its image."""
        to, include = self.format.currentData(), [name for name, box in self.include.items() if box.isChecked()]
        preferences.store().setValue("export format", to)
        suffix = FORMATS[to].suffix
        label = {"png": ".artwork", "tiled": "", "godot": "", "html": ""}.get(to, f".{to}" if suffix else f"-{to}")
        run = partial(_export, self._bridge, to, self.tolerance.value(), include)
        if suffix:
            self._chooser.choose_output("Export", FORMATS[to].about, suffix, run, self._chooser.stem + label)
        else:
            self._chooser.choose_output_folder("Export", run, self._chooser.stem + label)


def _export(bridge: WorkerBridge, to: str, tolerance: float, include: list[str], path: Path) -> None:
    bridge.send(file_requests.export, to, path, tolerance, include)
