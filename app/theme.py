"""The window's colours, fonts and icons."""

from string import Template

import qtawesome
from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QColor, QFont, QIcon, QPainter, QPalette, QPixmap
from PySide6.QtWidgets import QApplication

import resources

COLORS = {
    "well": "#101218",
    "panel": "#1b1e27",
    "card": "#242834",
    "hover": "#303545",
    "line": "#383e50",
    "chosen": "#3d3729",
    "text": "#e4e7ee",
    "muted": "#a0a7b8",
    "faint": "#788096",
    "accent": "#e9bf6b",
    "good": "#6fd08c",
    "bad": "#f5766f",
    "cool": "#6ab7f5",
}

SIDES = {"A": "accent", "B": "cool"}
"""The ink of each world in an A/B."""

_ROLES = {
    "panel": ("Window",),
    "well": ("Base", "HighlightedText"),
    "card": ("AlternateBase", "ToolTipBase"),
    "hover": ("Button",),
    "text": ("WindowText", "Text", "ButtonText", "ToolTipText"),
    "faint": ("PlaceholderText",),
    "accent": ("Highlight", "Accent"),
    "cool": ("Link",),
}


def color(name: str, alpha: int = 255) -> QColor:
    chosen = QColor(COLORS.get(name, name))
    chosen.setAlpha(alpha)
    return chosen


def icon(name: str, ink: str = "text") -> QIcon:
    return qtawesome.icon(name, color=COLORS[ink], color_disabled=COLORS["line"], color_on=COLORS["accent"])


def draw_card(painter: QPainter, rect: QRect) -> None:
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(color("card"))
    painter.drawRoundedRect(rect, 7, 7)


def apply(application: QApplication) -> None:
    application.setStyle("Fusion")
    palette = QPalette(color("hover"), color("panel"))
    for name, roles in _ROLES.items():
        for role in roles:
            palette.setColor(QPalette.ColorRole[role], color(name))
    for role in _ROLES["text"]:
        palette.setColor(QPalette.ColorGroup.Disabled, QPalette.ColorRole[role], color("faint"))
    application.setPalette(palette)
    font = QFont(application.font())
    font.setFamilies(["Inter", *font.families()])
    application.setFont(font)
    application.setStyleSheet(Template(resources.read("theme.qss").decode()).safe_substitute(COLORS))
    logo = QPixmap()
    logo.loadFromData(resources.read("icon.svg").replace(b"<svg ", b'<svg width="256" height="256" '))
    application.setWindowIcon(logo)
