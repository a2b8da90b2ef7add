"""The card that offers the newest edition's rules to an older scene."""

from functools import partial

from PySide6.QtWidgets import QFrame

from app.bridge.comparison_controller import ComparisonController
from app.bridge.worker_bridge import WorkerBridge
from app.ui import widgets
from editor.requests import scene_requests
from sim.model.editions import NEWEST
from sim.model.settings import EDITION_KEY, Settings


class EditionCard(QFrame):
    def __init__(self, bridge: WorkerBridge, comparison: ComparisonController) -> None:
        super().__init__()
        self.setProperty("role", "card")
        self.summary = widgets.label(role="muted", wrap=True)
        self.upgrade = widgets.button(
            "Use the newest",
            partial(bridge.send, scene_requests.upgrade),
            "Takes the newest default wherever the scene has its own edition's. Undo brings the old ones back.",
        )
        self.compare = widgets.button(
            "Try as A/B",
            partial(comparison.compare, {EDITION_KEY: NEWEST}),
            "Runs the scene under the newest defaults, beside the present ones.",
        )
        buttons = widgets.row(self.upgrade, self.compare, 1)
        self.setLayout(
            widgets.column(widgets.label("Newer rules", "title"), self.summary, buttons, margin=8, spacing=5)
        )
        self.hide()

    def show_settings(self, settings: Settings) -> None:
        self.setVisible(settings.edition < NEWEST)
        old, new = (settings.catalogue.default_versions(edition) for edition in (settings.edition, NEWEST))
        families = [name for name, version in settings.versions.items() if version == old[name] != new[name]]
        changes = f", which has other defaults for {', '.join(families)}" if families else ""
        self.summary.setText(f"This scene is of edition {settings.edition}. New scenes use edition {NEWEST}{changes}.")
