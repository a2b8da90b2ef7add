"""The Versions dock: a card for each family of rules, made from the catalogue."""

import html
from collections.abc import Callable
from functools import partial
from typing import Any

from PySide6.QtCore import QSize, Qt, QTimer, Signal
from PySide6.QtWidgets import QCheckBox, QFrame, QToolButton

from app import preferences
from app.bridge.comparison_controller import ComparisonController
from app.bridge.worker_bridge import WorkerBridge
from app.docks.edition_card import EditionCard
from app.docks.version_toggles import VersionToggles, notes
from app.ui import theme, widgets
from editor.frame import Frame
from scenes import examples
from sim.engine import catalogue
from sim.model.editions import NEWEST
from sim.model.version import Family, Version

_FLASH_MS = 2_500
_BADGES = {
    "default": "What a scene of this edition uses unless it says otherwise.",
    "selectable": "Does something that the default cannot.",
    "superseded": "Kept for comparison.",
}


class VersionsDock(widgets.Dock):
    """Its cards are half of the window's widgets, so they are made when it is first seen."""

    demo_wanted = Signal(str, str)  # a family and a version

    def __init__(self, bridge: WorkerBridge, comparison: ComparisonController) -> None:
        super().__init__("Versions")
        self.cards: dict[str, FamilyCard] = {}
        self._bridge, self._comparison = bridge, comparison
        self._shown: tuple[object, object] = (None, None)
        self.visibilityChanged.connect(self._fill)
        bridge.frame_received.connect(self._show)

    def rebuild(self) -> None:
        """Follows the catalogue, which the user's own rules add to."""
        families = list(catalogue.FAMILIES.values())
        self.cards = {
            each.name: FamilyCard(each, self._bridge, self._comparison, self.demo_wanted.emit) for each in families
        }
        self.edition = EditionCard(self._bridge, self._comparison)
        layout = widgets.column(self.edition, *self.cards.values(), 1)
        layout.setContentsMargins(6, 4, 6, 8)
        self.set_contents(layout)
        self._shown = (None, None)
        if self._bridge.frame:
            self._show(self._bridge.frame)

    def _fill(self, visible: bool) -> None:
        if visible and not self.cards:
            self.rebuild()

    def _show(self, frame: Frame) -> None:
        a, b = frame.status.settings, frame.comparison.settings if frame.comparison else None
        if self.cards and (a is not self._shown[0] or b is not self._shown[1]):
            self._shown = a, b
            self.edition.show_settings(a)
            for card in self.cards.values():
                card.show_frame(frame)


class FamilyCard(QFrame):
    """It lights up when something other than a click moves its toggle: a scene opening, its log, or undo."""

    def __init__(
        self,
        family: Family,
        bridge: WorkerBridge,
        comparison: ComparisonController,
        open_demo: Callable[[str, str], Any],
    ) -> None:
        super().__init__()
        self.setProperty("role", "card")
        self._family, self._comparison, self._edition = family, comparison, NEWEST
        self._flash = QTimer(self, singleShot=True, interval=_FLASH_MS)
        self._flash.timeout.connect(partial(widgets.restyle, self, "flash", False))
        self.a = VersionToggles(family, "A", bridge.change_setting)
        self.b: VersionToggles | None = None  # made when it is first needed, so that the window opens sooner
        self.split = widgets.toggle("A/B", self._split, "Runs another version of this family beside the present one.")
        self.badge = widgets.label()
        self.summary = widgets.label(role="muted", wrap=True)
        self.details = widgets.label(role="muted", wrap=True)
        self.details.setTextFormat(Qt.TextFormat.RichText)
        self.checked = widgets.label()
        self.reviewed = QCheckBox("reviewed")
        self.reviewed.setToolTip("Your own mark: tick it once you have judged how this version looks.")
        self.reviewed.clicked.connect(lambda on: preferences.set_reviewed(family.name, self.a.version.id, on))
        self.demo = widgets.button(
            "Demo",
            lambda: open_demo(family.name, self.a.version.id),
            "Opens this version's demo as an A/B against the default.",
        )
        self._lay_out()
        self.a.chosen.connect(self._describe)
        self._describe()

    def _lay_out(self) -> None:
        title = widgets.label(self._family.name.capitalize(), "title")
        title.setToolTip(widgets.tooltip(self._family.name.capitalize(), self._family.about))
        more = widgets.container(widgets.column(self.details, widgets.row(self.checked, self.reviewed, 1, self.demo)))
        self.more = QToolButton()
        self.more.setIcon(theme.icon("mdi6.information-outline", "faint"))
        self.more.setIconSize(QSize(15, 15))
        self.more.setStyleSheet("padding: 0")
        self.more.setCheckable(True)
        self.more.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.more.setToolTip("Why this version exists, its flaws, when to choose it, and its demo")
        self.more.toggled.connect(more.setVisible)
        self.split.setStyleSheet("padding: 0 5px; font-size: 8pt")
        header = widgets.row(title, 1, self.badge, self.split, self.more, spacing=4)
        self._column = widgets.column(header, self.a, self.summary, more, margin=8, spacing=5)
        self.setLayout(self._column)
        more.hide()

    def show_frame(self, frame: Frame) -> None:
        name, self._edition = self._family.name, frame.status.settings.edition
        if self.a.version.id != frame.status.settings.versions[name]:
            widgets.restyle(self, "flash", True)
            self._flash.start()
        split = (b := frame.comparison) is not None and (
            b.settings.versions[name] != frame.status.settings.versions[name]
            or any(key.partition(".")[0] == name for key in b.changes)
        )
        self.a.show_settings(frame.status.settings, labelled=split)
        if split and not self.b:
            self.b = VersionToggles(self._family, "B", self._comparison.change)
            self._column.insertWidget(self._column.indexOf(self.summary), self.b)
        if self.b:
            self.b.show_settings(
                frame.comparison.settings if frame.comparison else frame.status.settings, labelled=True
            )
            self.b.setVisible(split)
        self.split.setChecked(split)
        self._describe()

    def _split(self) -> None:
        family = self._family
        if self.split.isChecked():
            self._comparison.change(family.name, (family.rival(self.a.version.id, self._edition) or family.default).id)
        else:
            self._comparison.leave_out(family.name)

    def _describe(self) -> None:
        version = self.a.version
        badge = self._family.badge_in(self._edition, version)
        self.badge.setText(badge)
        self.badge.setToolTip(_BADGES[badge])
        widgets.restyle(self.badge, "badge", badge)
        self.summary.setText(version.summary)
        self.details.setText(_paragraphs(version))
        self.reviewed.setChecked(preferences.is_reviewed(self._family.name, version.id))
        has_demo = version.demo in examples.paths()
        self.demo.setEnabled(has_demo)
        self.checked.setText("✓ checked" if has_demo else "not checked")
        self.checked.setToolTip("Whether its demo's checks are in the test suite.")
        widgets.restyle(self.checked, "badge", "default" if has_demo else "superseded")


def _paragraphs(version: Version) -> str:
    return "".join(
        f"<p style='margin: 3px 0'><b>{name}.</b> {html.escape(text)}</p>" for name, text in notes(version).items()
    )
