"""The window's colours, fonts and icons."""

from string import Template
from typing import cast

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QColor, QFont, QIcon, QPainter, QPalette, QPixmap
from PySide6.QtWidgets import QApplication

import resources
from app.ui import icons

_THEMES = {  # dark, then light
    "well": ("#101218", "#d5d8e0"),
    "field": ("#101218", "#ffffff"),
    "panel": ("#1b1e27", "#eceef3"),
    "card": ("#242834", "#fafbfd"),
    "hover": ("#303545", "#dde1ea"),
    "line": ("#383e50", "#c2c7d4"),
    "chosen": ("#3d3729", "#fbebc6"),
    "text": ("#e4e7ee", "#1d2230"),
    "muted": ("#a0a7b8", "#535b6e"),
    "faint": ("#788096", "#7b8396"),
    "accent": ("#e9bf6b", "#a86a08"),
    "good": ("#6fd08c", "#1c8545"),
    "bad": ("#f5766f", "#c93a32"),
    "cool": ("#6ab7f5", "#1a6fbd"),
}

COLORS = {name: shades[0] for name, shades in _THEMES.items()}
"""Those of the theme in use."""

SIDES = {"A": "accent", "B": "cool"}
"""The colour of each world in an A/B."""

_ROLES = {
    "panel": ("Window",),
    "field": ("Base", "HighlightedText"),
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


def world_color(name: str, alpha: int = 255) -> QColor:
    """A colour to draw over the world, which is dark under either theme."""
    return color(_THEMES[name][0] if name in _THEMES else name, alpha)


def icon(name: str, shade: str = "text") -> QIcon:
    return icons.icon(name, icons.IconColors(color(shade), color("accent"), color("line")))


def draw_card(painter: QPainter, rect: QRect) -> None:
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(color("card"))
    painter.drawRoundedRect(rect, 7, 7)


def apply(name: str) -> None:
    """`dark` or `light`."""
    application = cast(QApplication, QApplication.instance())
    COLORS.update({key: shades[name == "light"] for key, shades in _THEMES.items()})
    application.setStyle("Fusion")
    palette = QPalette(color("hover"), color("panel"))
    for shade, roles in _ROLES.items():
        for role in roles:
            palette.setColor(QPalette.ColorRole[role], color(shade))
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
