"""Combo boxes that choose a measure and its material, for whatever the Measure tool has picked."""

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtWidgets import QComboBox

from app.bridge.worker_bridge import WorkerBridge
from app.ui.swatches import swatch
from scenes.model.measure_specs import MeasureSpec
from sim.measures.registry import MEASURES
from sim.measures.subject import NAMES, TAKES, Subject
from sim.model.materials import MaterialTable
from sim.model.settings import Settings


class MeasureChoice(QObject):
    changed = Signal()  # by the user

    def __init__(self, bridge: WorkerBridge, measure: str, numbers_only: bool = False) -> None:
        super().__init__(bridge)
        self.measure, self.material = QComboBox(), QComboBox()
        self._subject, self._numbers_only = Subject(), numbers_only
        self._materials: MaterialTable | None = None
        for box in (self.measure, self.material):
            box.setFocusPolicy(Qt.FocusPolicy.NoFocus)
            box.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
            box.setMinimumContentsLength(7)
            box.activated.connect(self._activated)
        self.aim(Subject())
        self.show_measure(measure, None)
        bridge.settings_changed.connect(self._list_materials)

    @property
    def spec(self) -> MeasureSpec:
        measure = self.measure.currentText()
        given = self._subject._replace(material=self.material.currentData())._asdict()
        return MeasureSpec(measure, Subject(**{key: given[key] for key in TAKES[MEASURES[measure].of]}))

    def aim(self, subject: Subject) -> None:
        """Offers the measures that suit a region, a body, a joint, a trigger, two markers or the whole world."""
        self._subject, before = subject, self.measure.currentText()
        suited = [key for key in NAMES if getattr(subject, key) is not None] or (
            ["route"] if subject.to is not None else ["cells", "area" if subject.region else "world"]
        )
        self.measure.clear()
        for name, measure in MEASURES.items():
            if measure.of in suited and not (self._numbers_only and name == "hash"):
                self.measure.addItem(name)
                self.measure.setItemData(self.measure.count() - 1, measure.about, Qt.ItemDataRole.ToolTipRole)
        self.show_measure(before, self.material.currentData())

    def show_measure(self, measure: str, material: str | None) -> None:
        self.measure.setCurrentText(measure)
        self.material.setCurrentIndex(max(self.material.findData(material), 0))
        self.material.setEnabled(MEASURES[self.measure.currentText()].of == "cells")

    def _activated(self) -> None:
        self.show_measure(self.measure.currentText(), self.material.currentData())
        self.changed.emit()

    def _list_materials(self, settings: Settings) -> None:
        if settings.materials is not self._materials:
            self._materials, chosen = settings.materials, self.material.currentData()
            self.material.clear()
            self.material.addItem("all matter", None)
            for name in sorted(settings.materials):
                self.material.addItem(swatch(settings.materials[name]), name, name)
            self.show_measure(self.measure.currentText(), chosen)


def describe(subject: Subject) -> str:
    if subject.to is not None:
        return f"The way from “{subject.start}” to “{subject.to}”"
    for key in NAMES:
        if (name := getattr(subject, key)) is not None:
            return f"The {key} “{name}”"
    return "{2} × {3} cells from {0}, {1}".format(*subject.region) if subject.region else "The whole world"
