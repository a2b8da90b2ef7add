"""Small pieces that the window is built from. Text given to them is never taken for markup."""

import html
import re
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QPointF, QRectF, QSignalBlocker, QSizeF, Qt, Signal
from PySide6.QtGui import QAction, QImage, QKeySequence, QMouseEvent, QPainter, QPaintEvent, QWheelEvent
from PySide6.QtWidgets import (
    QBoxLayout,
    QDockWidget,
    QDoubleSpinBox,
    QFrame,
    QLabel,
    QLayout,
    QPushButton,
    QScrollArea,
    QSizePolicy,
    QWidget,
)

from app.ui import theme


def label(text: str = "", role: str = "", wrap: bool = False) -> QLabel:
    made = QLabel(text, textFormat=Qt.TextFormat.PlainText, wordWrap=wrap)
    made.setProperty("role", role)
    if wrap:  # or one long word would widen its dock
        made.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
    return made


def tooltip(title: str, *paragraphs: str) -> str:
    return f"<b>{html.escape(title)}</b>" + "".join(
        f"<p style='margin: 4px 0 0'>{html.escape(text)}</p>" for text in paragraphs if text
    )


def escape_mnemonics(text: str) -> str:
    """Text for a button or a menu, where `&` would underline the next letter."""
    return text.replace("&", "&&")


def restyle(widget: QWidget, name: str, value: object) -> None:
    """Changes a property that the style sheet selects on."""
    if widget.property(name) != value:
        widget.setProperty(name, value)
        widget.style().unpolish(widget)
        widget.style().polish(widget)


def action(
    owner: QWidget, text: str, run: Callable[[], Any], keys: Sequence[str] = (), icon: str = "", about: str = ""
) -> QAction:
    made = QAction(text, owner)
    made.setShortcuts([QKeySequence(key) for key in keys])
    name = text.replace("&", "").removesuffix("…")
    made.setObjectName(name)
    made.setToolTip(tooltip(f"{name}  ({keys[0]})" if keys else name, about))
    refresh_icon(made, icon)
    made.triggered.connect(lambda: run())
    owner.addAction(made)
    return made


def refresh_icon(action: QAction, name: str = "") -> None:
    """Draws an action's icon in the present theme's colours."""
    if name := name or action.property("drawn"):
        action.setProperty("drawn", name)
        action.setIcon(theme.icon(name))


def button(text: str, run: Callable[[], Any], about: str = "") -> QPushButton:
    """It never takes the focus, so that Space still plays and pauses."""
    made = QPushButton(escape_mnemonics(text))
    made.setProperty("role", "button")
    made.setAutoDefault(False)
    made.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    made.setToolTip(tooltip(text, about) if about else "")
    made.clicked.connect(lambda: run())
    return made


def toggle(text: str, run: Callable[[], Any], about: str = "") -> QPushButton:
    made = button(text, run, about)
    made.setProperty("role", "toggle")
    made.setCheckable(True)
    return made


def column(*parts: QWidget | QLayout | int, margin: int = 0, spacing: int = 6) -> QBoxLayout:
    """A number among the parts is a stretch."""
    layout = QBoxLayout(QBoxLayout.Direction.TopToBottom)
    layout.setContentsMargins(margin, margin, margin, margin)
    layout.setSpacing(spacing)
    for part in parts:
        if isinstance(part, int):
            layout.addStretch(part)
        elif isinstance(part, QLayout):
            layout.addLayout(part)
        else:
            layout.addWidget(part)
    return layout


def row(*parts: QWidget | QLayout | int, margin: int = 0, spacing: int = 6) -> QBoxLayout:
    layout = column(*parts, margin=margin, spacing=spacing)
    layout.setDirection(QBoxLayout.Direction.LeftToRight)
    return layout


def container(layout: QLayout) -> QWidget:
    holder = QWidget()
    holder.setLayout(layout)
    return holder


def card(layout: QLayout) -> QFrame:
    frame = QFrame()
    frame.setProperty("role", "card")
    frame.setLayout(layout)
    return frame


def replace_widget(layout: QLayout, old: QWidget, new: QWidget) -> QWidget:
    layout.replaceWidget(old, new)
    old.hide()
    old.deleteLater()
    return new


def image_of(pixels: NDArray[np.uint8]) -> QImage:
    """RGB or RGBA. It shares their memory."""
    height, width, channels = pixels.shape
    layout = QImage.Format.Format_RGBA8888 if channels == 4 else QImage.Format.Format_RGB888
    return QImage(pixels.data, width, height, width * channels, layout)


class ImagePreview(QWidget):
    """A picture, as large as fits."""

    pixel_clicked = Signal(int, int)

    def __init__(self, width: int, height: int) -> None:
        super().__init__()
        self.pixels: NDArray[np.uint8] = np.zeros((1, 1, 4), np.uint8)
        self.setMinimumSize(width, height)

    @property
    def area(self) -> QRectF:
        size = QSizeF(*self.pixels.shape[1::-1]).scaled(QSizeF(self.size()), Qt.AspectRatioMode.KeepAspectRatio)
        return QRectF(QPointF(self.width() - size.width(), self.height() - size.height()) * 0.5, size)

    def show_pixels(self, pixels: NDArray[np.uint8]) -> None:
        self.pixels = np.ascontiguousarray(pixels)
        self.update()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if self.area.contains(event.position()):
            at = (event.position() - self.area.topLeft()) * (self.pixels.shape[1] / self.area.width())
            height, width = self.pixels.shape[:2]
            self.pixel_clicked.emit(min(int(at.x()), width - 1), min(int(at.y()), height - 1))

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(
                QPainter.RenderHint.SmoothPixmapTransform, self.area.width() < 2 * self.pixels.shape[1]
            )
            painter.drawImage(self.area, image_of(self.pixels))


class Dock(QDockWidget):
    def __init__(self, title: str) -> None:
        super().__init__(title)
        self.setObjectName(title)

    def show_and_raise(self) -> None:
        self.show()
        self.raise_()

    def menu_action(self) -> QAction:
        """Brings it to the front, or closes it if it is there already."""
        made = QAction(self.windowTitle(), self, checkable=True)
        self.visibilityChanged.connect(made.setChecked)
        made.triggered.connect(lambda wanted: self.show_and_raise() if wanted else self.close())
        return made

    def set_contents(self, layout: QLayout) -> None:
        """Gives it contents that scroll when there is no room."""
        area = QScrollArea(widgetResizable=True)
        area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        area.setWidget(holder := QWidget())
        area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        if old := self.widget():
            old.deleteLater()
        self.setWidget(area)
        holder.setLayout(layout)  # last, because a widget is styled again whenever one of its ancestors moves


class NumberField(QDoubleSpinBox):
    """A field that reports only finished changes by the user, and ignores a wheel that is only scrolling past."""

    def __init__(
        self, minimum: float, maximum: float, decimals: int, changed: Callable[[float], Any], unit: str = ""
    ) -> None:
        super().__init__(decimals=decimals, minimum=minimum, maximum=maximum)
        self.setKeyboardTracking(False)
        self._unit = unit
        self._name_unit()
        self.valueChanged.connect(self._name_unit)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setMinimumWidth(70)
        self.valueChanged.connect(changed)
        self.editingFinished.connect(self.clearFocus)  # so that the tools' keys work again

    def show_value(self, value: float) -> None:
        if value != self.value():
            with QSignalBlocker(self):
                self.setValue(value)
            self._name_unit()

    def _name_unit(self) -> None:
        unit = re.sub(r"^(\w+)s\b", r"\1", self._unit) if self.value() == 1 else self._unit
        self.setSuffix(f" {unit}" if unit else "")

    def textFromValue(self, value: float) -> str:
        text = super().textFromValue(value)
        return text.rstrip("0").rstrip(self.locale().decimalPoint()) if self.decimals() else text

    def wheelEvent(self, event: QWheelEvent) -> None:
        if self.hasFocus():
            super().wheelEvent(event)
        else:
            event.ignore()
