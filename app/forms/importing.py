"""The import dialog. Its preview is made by the same code as the import, from a sample of the pixels."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PySide6.QtWidgets import QComboBox, QDoubleSpinBox, QSpinBox, QWidget

from app import dialogs, widgets
from app.docks.swatches import material_box
from app.forms.pairs import Pairs
from app.link import Link
from editor import opening
from scenes.images import DEFAULT_MATERIAL, DEFAULT_THRESHOLD, HEDGEWARS_COLORS, MAX_SCALE, ImageEdit, scaled_size
from scenes.pixels import Bitmap
from sim.errors import InputError
from sim.limits import check_size
from sim.materials import Material, MaterialTable
from sim.settings import Settings

PREVIEW_SIDE = 520

Sample = tuple[NDArray[np.uint8], tuple[int, int], bool]

_OWN, _SECOND, _MATERIAL = "This image", "A second image…", "The material's own look"


class ImportDialog(dialogs.Form):
    def __init__(
        self,
        window: QWidget,
        link: Link,
        path: Path,
        sample: Sample,
        choose_image: Callable[[Callable[[Path], Any]], Any],
    ) -> None:
        self._link, self._path, self._choose_image = link, path, choose_image
        self._pixels, self._size, self._opaque = sample
        self._art: tuple[Path, NDArray[np.uint8]] | None = None
        self._table = MaterialTable.of({})
        self.mask_choice, self.artwork, self.target = QComboBox(), QComboBox(), QComboBox()
        for text, mask in (("Opaque pixels", "alpha"), ("Light pixels", "light"), ("Dark pixels", "dark")):
            self.mask_choice.addItem(text, mask)
        self.mask_choice.setCurrentIndex(int(self._opaque))
        self.artwork.addItems([_OWN, _SECOND, _MATERIAL])
        self.target.addItems(["A new scene", "A stamp for this scene"])
        self.threshold = QSpinBox(maximum=255, value=DEFAULT_THRESHOLD)
        self.scale = QDoubleSpinBox(
            minimum=100 / MAX_SCALE, maximum=100 * MAX_SCALE, value=100, singleStep=25, suffix=" %"
        )
        self.material = material_box(self._table, DEFAULT_MATERIAL)
        self.bands, self.colors = Pairs(r"25[0-5]|2[0-4]\d|1?\d?\d", "64"), Pairs("[0-9a-fA-F]{6}", "ff0000")
        self.preset = widgets.button("Hedgewars mask", self._use_preset, "Reads the colours of a Hedgewars mask.png.")
        self.preview = widgets.Preview(PREVIEW_SIDE, 380)
        super().__init__(window, f"Import {path.name}", self._fields(), "Import", beside=self.preview)
        for signal in (
            self.mask_choice.currentIndexChanged,
            self.material.currentIndexChanged,
            self.threshold.valueChanged,
            self.scale.valueChanged,
            self.bands.changed,
            self.colors.changed,
        ):
            signal.connect(self._refresh)
        self.artwork.activated.connect(self._choose_artwork)
        self._refresh()

    @property
    def as_stamp(self) -> bool:
        return self.target.currentIndex() == 1

    @property
    def image(self) -> ImageEdit:
        return ImageEdit(
            path=str(self._path),
            material=self.material.currentText(),
            mask=self.mask_choice.currentData(),
            threshold=self.threshold.value(),
            band=self.bands.values,
            color=self.colors.values,
            scale=self.scale.value() / 100,
            art=str(self._art[0]) if self._art and self.artwork.currentText() == _SECOND else "",
            keep_art=self.artwork.currentText() != _MATERIAL,
        )

    def _fields(self) -> dict[str, QWidget]:
        return {
            "Terrain is": self.mask_choice,
            "From level": self.threshold,
            "Made of": self.material,
            "Other bands": self.bands,
            "Exact colours": self.colors,
            "Preset": widgets.holding(widgets.row(self.preset, 1)),
            "Scale": self.scale,
            "Artwork": self.artwork,
            "Import as": self.target,
        }

    def _use_preset(self) -> None:
        self.mask_choice.setCurrentIndex(0)
        if self.artwork.currentText() == _OWN:
            self.artwork.setCurrentText(_MATERIAL)
        self.colors.fill(HEDGEWARS_COLORS)

    def _choose_artwork(self) -> None:
        self._refresh()
        if self.artwork.currentText() == _SECOND:
            self._choose_image(
                lambda path: self._link.bench.ask(
                    lambda session: opening.sample(session, path, PREVIEW_SIDE),
                    lambda sample: self._take_artwork(path, sample),
                )
            )

    def _take_artwork(self, path: Path, sample: Sample) -> None:
        if sample[1] == self._size:
            self._art = path, sample[0]
        else:
            dialogs.tell(
                self, "The artwork must be {} × {} pixels, like the terrain image.".format(*self._size), is_error=True
            )
        self._refresh()

    def _refresh(self) -> None:
        image = self.image
        rgba, names = image.preview(
            Bitmap(self._pixels), self._art[1] if self._art and image.art else None, self._table, self._opaque
        )
        self.preview.show_pixels(rgba)
        try:
            check_size(*(size := scaled_size(self._size, image.scale)))
            image.check_against(Bitmap(self._pixels)) if self._opaque else None
        except InputError as error:
            problem = (
                "It has no transparency: choose light or dark pixels, or list exact colours" if self._opaque else error
            )
            self.note.setText(f"{problem}.")
            self.confirm.setEnabled(False)
        else:
            self.note.setText(
                " ".join([f"{size[0]:,} × {size[1]:,} cells.", *_warnings(names, self._table, Settings.ambient)])
            )
            self.confirm.setEnabled(True)
        widgets.restyle(self.note, "role", "muted" if self.note.text().endswith("cells.") else "warning")


def _warnings(names: list[str], table: MaterialTable, ambient: float) -> list[str]:
    lost = {name: _fate(table[name], ambient) for name in names}
    return (
        [f"{name.capitalize()} {fate} when the scene plays." for name, fate in lost.items() if fate]
        if names
        else ["No pixel is terrain."]
    )


def _fate(material: Material, ambient: float) -> str | None:
    if material.heats_to and material.kind in ("static", "powder") and material.heats_at < ambient:
        return f"will melt to {material.heats_to}"
    fates = {"powder": "will slump", "liquid": "will run off", "gas": "will drift away", "fire": "will burn out"}
    return fates.get(material.kind) or (material.settles_to and f"will turn to {material.settles_to}")
