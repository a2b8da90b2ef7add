"""The Look dock: a preset, the sky and the light, with the layers of scenery below them."""

from collections.abc import Callable
from functools import partial
from typing import Any

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtGui import QWheelEvent
from PySide6.QtWidgets import QFormLayout, QSizePolicy, QSlider, QWidget

from app.bridge.worker_bridge import WorkerBridge
from app.dialogs.file_chooser import FileChooser
from app.docks.scenery_layers import SceneryLayers
from app.ui import prompts, widgets
from app.ui.color_well import ColorWell
from app.ui.fields import ColorField, tick_box
from editor.model.gestures import Gesture
from editor.requests import look_requests
from scenes.model import look_changes
from scenes.model.looks import PLAIN
from sim.model.look import PRESETS, Look

_INVITATION = (
    "This scene has the plain picture. Choose a look to give it a sky, a back wall and light. "
    "A look never changes what happens."
)
_LOSS = "A plain scene is saved without your images and painting. Undo brings them back."
_MOST_SKY_COLORS = 16
_PERCENT = 100


class LookDock(widgets.Dock):
    def __init__(self, bridge: WorkerBridge, chooser: FileChooser) -> None:
        super().__init__("Look")
        self._bridge = bridge
        self._look: Look | None = None
        self._stale = True
        self.presets = {
            name: widgets.toggle(name.capitalize(), partial(self._choose, name)) for name in (PLAIN, *PRESETS)
        }
        self.invitation = widgets.label(_INVITATION, "muted", wrap=True)
        self.sky = SkyField(partial(self._change, "sky", "Change the sky"))
        self.lighting = tick_box(True, partial(self._change, "lighting", "Switch the lighting"))
        self.lighting.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.ambient = ColorField(None, partial(self._change, "ambient", "Change the ambient light"), False)
        self.darkness = GestureSlider("Change the depths", self._darken)
        self.layers = SceneryLayers(bridge, chooser, self._send)
        self._body = widgets.container(widgets.column(self._form(), self.layers, spacing=8))
        self._body.hide()
        presets = widgets.row(*self.presets.values(), spacing=3)
        self.set_contents(widgets.column(presets, self.invitation, self._body, 1, margin=8, spacing=8))
        bridge.frame_received.connect(self._refresh)
        bridge.refresh_due.connect(self._refresh)

    def _form(self) -> QFormLayout:
        form = QFormLayout()
        form.setVerticalSpacing(5)
        fields: dict[str, tuple[QWidget, str]] = {
            "Sky": (self.sky, "Its colours, from the top down."),
            "Lighting": (self.lighting, "Whether the scene is lit, in recordings and games too."),
            "Daylight": (self.ambient, "The ambient light. A dim blue makes it night."),
            "Darkness": (self.darkness, "How dark it is where no daylight reaches."),
        }
        for name, (field, about) in fields.items():
            field.setToolTip(widgets.tooltip(name, about))
            form.addRow(widgets.label(name, "muted"), field)
        return form

    def _choose(self, name: str) -> None:
        choose, self._stale = partial(self._send, look_requests.choose_preset, name), True
        if name == PLAIN and self._look and look_changes.has_own_decals(self._look):
            prompts.ask(self, _LOSS, {"Use plain": choose})
        else:
            choose()

    def _change(self, key: str, label: str, value: Any) -> None:
        self._send(look_requests.change, key, value, Gesture.named(label))

    def _darken(self, share: float, gesture: Gesture) -> None:
        self._send(look_requests.change, "depths", round(1 - share, 2), gesture)

    def _send(self, request: Callable[..., None], *args: Any) -> None:
        """A value that is refused is put back."""
        done = self._bridge.send(request, *args)
        self._bridge.then(done, lambda: setattr(self, "_stale", True), even_if_failed=True)

    def _refresh(self) -> None:
        if (status := self._bridge.status) is None or not self.isVisible():
            return
        look, stale = status.look, self._stale
        if look is not self._look or stale:
            self._look, self._stale = look, False
            self._show(look)
        if look:
            self.layers.show_look(look, stale)

    def _show(self, look: Look | None) -> None:
        preset = look_changes.preset_of(look)
        for name, button in self.presets.items():
            button.setChecked(name == preset)
        self.invitation.setVisible(look is None)
        self._body.setVisible(look is not None)
        if look:
            self.sky.show_value(look.sky)
            self.lighting.setChecked(look.lighting)
            self.ambient.show_value(look.ambient)
            self.darkness.show_value(1 - look.depths)
            for field in (self.ambient, self.darkness):
                field.setEnabled(look.lighting)


class SkyField(QWidget):
    """The colours of a gradient, side by side."""

    def __init__(self, change: Callable[[list[str]], Any]) -> None:
        super().__init__()
        self._change, self._colors = change, list[str]()
        self.wells = [ColorWell("", partial(self._recolor, nth)) for nth in range(_MOST_SKY_COLORS)]
        self.fewer = widgets.button("−", lambda: change(self._colors[:-1]), "Removes the lowest colour.")
        self.more = widgets.button("+", lambda: change([*self._colors, self._colors[-1]]), "Adds a colour below.")
        row = widgets.row(*self.wells, spacing=1)
        for well in self.wells:
            well.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.setLayout(whole := widgets.row(row, self.fewer, self.more, spacing=3))
        whole.setStretch(0, 1)

    def show_value(self, colors: tuple[str, ...]) -> None:
        self._colors = list(colors)
        for nth, well in enumerate(self.wells):
            well.setVisible(nth < len(colors))
            well.show_value(colors[nth] if nth < len(colors) else "")
        self.fewer.setEnabled(len(colors) > 1)
        self.more.setEnabled(len(colors) < _MOST_SKY_COLORS)

    def _recolor(self, nth: int, color: str) -> None:
        self._change([*self._colors[:nth], color, *self._colors[nth + 1 :]])


class GestureSlider(QSlider):
    """From 0 to 1. All the changes of one drag are reported with one gesture."""

    def __init__(self, label: str, change: Callable[[float, Gesture], Any]) -> None:
        super().__init__(Qt.Orientation.Horizontal)
        self.setMaximum(_PERCENT)
        self._label, self._change, self._drag = label, change, Gesture.named(label)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.sliderPressed.connect(lambda: setattr(self, "_drag", Gesture.named(label)))
        self.valueChanged.connect(self._report)

    def show_value(self, share: float) -> None:
        if not self.isSliderDown():
            with QSignalBlocker(self):
                self.setValue(round(share * _PERCENT))

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()  # it is only scrolling past

    def _report(self, value: int) -> None:
        self._change(value / _PERCENT, self._drag if self.isSliderDown() else Gesture.named(self._label))
