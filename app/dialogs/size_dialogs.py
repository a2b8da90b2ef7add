"""The dialogs that ask for a world's size: New, and Resize."""

from collections.abc import Callable
from typing import Any

from PySide6.QtWidgets import QButtonGroup, QComboBox, QGridLayout, QSpinBox, QWidget

from app.ui import prompts, widgets
from scenes.model import generators
from sim.base.errors import InputError
from sim.base.limits import MAX_SIDE, check_size
from sim.base.units import Region

_PREVIEW = (384, 216)
_ARROWS = "↖↑↗←•→↙↓↘"


class _SizeDialog(prompts.FormDialog):
    def __init__(
        self, parent: QWidget, title: str, size: tuple[int, int], fields: dict[str, QWidget], verb: str
    ) -> None:
        self.sides = [QSpinBox(minimum=1, maximum=MAX_SIDE, value=side, suffix=" cells") for side in size]
        super().__init__(parent, title, {"Width": self.sides[0], "Height": self.sides[1], **fields}, verb)
        for side in self.sides:
            side.valueChanged.connect(self.check)

    @property
    def chosen_size(self) -> tuple[int, int]:
        return self.sides[0].value(), self.sides[1].value()

    def describe(self) -> str:
        raise NotImplementedError

    def check(self) -> None:
        try:
            check_size(*self.chosen_size)
        except InputError as error:
            self.note.setText(f"{error}.")
            self.confirm.setEnabled(False)
        else:
            self.note.setText(self.describe())
            self.confirm.setEnabled(True)


class NewDialog(_SizeDialog):
    def __init__(self, parent: QWidget, create: Callable[[str, tuple[int, int], int], Any]) -> None:
        self.kind, self.seed = QComboBox(), QSpinBox(maximum=999_999, value=1)
        self.kind.addItems(list(generators.GENERATORS))
        self.preview = widgets.ImagePreview(*_PREVIEW)
        super().__init__(
            parent, "New scene", (480, 270), {"Start from": self.kind, "Seed": self.seed, "": self.preview}, "Create"
        )
        self.kind.currentIndexChanged.connect(self.check)
        self.seed.valueChanged.connect(self.check)
        self.accepted.connect(lambda: create(self.kind.currentText(), self.chosen_size, self.seed.value()))
        self.check()

    def describe(self) -> str:
        self.preview.show_pixels(
            generators.preview(self.kind.currentText(), self.chosen_size, self.seed.value(), _PREVIEW[0])
        )
        return f"{generators.GENERATORS[self.kind.currentText()].about} It opens in Build, where nothing moves."


class ResizeDialog(_SizeDialog):
    def __init__(self, parent: QWidget, size: tuple[int, int], resize: Callable[[Region], Any]) -> None:
        self._size, grid = size, QGridLayout()
        self.anchors = QButtonGroup(grid)
        for nth, arrow in enumerate(_ARROWS):
            self.anchors.addButton(button := widgets.toggle(arrow, lambda: None), nth)
            button.setFixedSize(34, 28)
            grid.addWidget(button, *divmod(nth, 3))
        grid.setSpacing(2)
        self.anchors.button(_ARROWS.index("↓")).setChecked(True)
        super().__init__(
            parent, "Resize the scene", size, {"Keep in place": widgets.container(widgets.row(grid, 1))}, "Resize"
        )
        self.accepted.connect(lambda: resize(self._frame()))
        self.check()

    def describe(self) -> str:
        cuts = any(new < old for new, old in zip(self.chosen_size, self._size, strict=True))
        return f"The land is not scaled{', and what lies outside is cut off' * cuts}. The scene returns to Build."

    def _frame(self) -> Region:
        (width, height), (row, column) = self.chosen_size, divmod(self.anchors.checkedId(), 3)
        return Region((self._size[0] - width) * column // 2, (self._size[1] - height) * row // 2, width, height)
