"""The bar of controls for the active tool's options."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QAbstractButton, QComboBox, QScrollArea, QSizePolicy, QWidget

from app.bridge.worker_bridge import WorkerBridge
from app.ui import widgets
from app.ui.fields import ColorField
from app.viewport.viewport import Viewport
from editor.tools.options import BoolOption, ButtonOption, ChoiceOption, ColorOption, NumberOption, Option


class ToolOptionsBar(QScrollArea):
    """It keeps its height when it is empty, so that changing tool never moves the view."""

    def __init__(self, bridge: WorkerBridge, viewport: Viewport) -> None:
        super().__init__(widgetResizable=True)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.controls: dict[str, QWidget] = {}
        self._viewport = viewport
        self._options: dict[str, Option] = {}
        self._shape: object = None
        self._holder = QWidget()
        self._row = widgets.row(self._holder)
        self.setWidget(widgets.container(self._row))
        self.setFixedHeight(38)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        viewport.tool_changed.connect(self._refresh)
        bridge.refresh_due.connect(self._refresh)

    def _refresh(self) -> None:
        tool = self._viewport.tool
        self._options = {option.label: option for option in tool.options()}
        shape = tool, [*map(_shape_of, self._options.values())]
        if shape != self._shape:
            self._shape = shape
            self._rebuild(tool.name, list(self._options.values()))
        for label, option in self._options.items():
            _show(self.controls[label], option)

    def _rebuild(self, title: str, options: Sequence[Option]) -> None:
        self.controls = {option.label: self._control(option) for option in options}
        row = widgets.row(widgets.label(title, "title"), spacing=5)
        row.setContentsMargins(12, 0, 6, 0)
        for option in options:
            if isinstance(option, ChoiceOption | ColorOption | NumberOption):
                row.addSpacing(6)
                row.addWidget(widgets.label(option.label, "muted"))
            row.addWidget(self.controls[option.label])
        row.addStretch()
        self._holder = widgets.replace_widget(self._row, self._holder, widgets.container(row))

    def _control(self, option: Option) -> QWidget:
        match option:
            case ButtonOption(label, _, about):
                return widgets.button(label, lambda: self._use(label), about)
            case BoolOption(label, _, _, about):
                switch = widgets.toggle(label, lambda: self._use(label, switch.isChecked()), about)
                return switch
            case NumberOption(label, (least, most), _, _, unit):
                whole = isinstance(least, int)
                field = widgets.NumberField(
                    least, most, 0 if whole else 2, lambda value: self._use(label, int(value) if whole else value), unit
                )
                field.setSingleStep(1 if whole else 0.25)
                return field
            case ColorOption(label, value, _):
                color = ColorField(value, lambda text: self._use(label, text), False)
                color.setFixedWidth(120)
                return color
            case ChoiceOption(label, values, _, _, about):
                box = QComboBox()
                box.addItems(list(values))
                box.setFocusPolicy(Qt.FocusPolicy.NoFocus)
                box.setToolTip(widgets.tooltip(label, about))
                box.textActivated.connect(lambda text: self._use(label, text))
                return box

    def _use(self, label: str, *value: object) -> None:
        option = self._options[label]
        run: Callable[..., object] = option.run if isinstance(option, ButtonOption) else option.change
        run(*value)
        self._viewport.redraw()


def _shape_of(option: Option) -> object:
    """All that its control is built from."""
    match option:
        case NumberOption():
            return option.label, option.limits, option.unit
        case ChoiceOption():
            return option.label, option.values
    return option.label


def _show(control: QWidget, option: Option) -> None:
    if isinstance(option, BoolOption) and isinstance(control, QAbstractButton):
        control.setChecked(option.value)
    elif isinstance(option, NumberOption) and isinstance(control, widgets.NumberField) and not control.hasFocus():
        control.show_value(option.value)
    elif isinstance(option, ChoiceOption) and isinstance(control, QComboBox):
        control.setCurrentText(option.value)
    elif isinstance(option, ColorOption) and isinstance(control, ColorField):
        control.show_value(option.value)
