"""The import dialog. Its preview is made by the same code as the import, from a sample of the pixels."""

from collections.abc import Callable
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Any

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QComboBox, QDoubleSpinBox, QSpinBox, QWidget
from shiboken6 import isValid

from app.bridge.worker_bridge import WorkerBridge
from app.ui import prompts, widgets
from app.ui.material_map import MaterialMapEditor
from app.ui.swatches import material_box
from editor.requests import file_requests
from editor.requests.file_requests import ImageSample
from scenes.io.image_files import Bitmap
from scenes.model.image_edit import (
    DEFAULT_MATERIAL,
    DEFAULT_THRESHOLD,
    HEDGEWARS_COLORS,
    MAX_SCALE,
    ImageEdit,
    hedgewars_pair,
    scaled_size,
    spans,
)
from scenes.phrases import capitalized
from sim.base.errors import InputError
from sim.base.limits import check_size
from sim.model.material import Material
from sim.model.materials import MaterialTable
from sim.model.settings import Settings

PREVIEW_SIDE = 520

_MOST_NOTICES = 3

_BYTE = "25[0-5]|2[0-4][0-9]|1?[0-9]?[0-9]"
_PRESET = "Takes the terrain from a Hedgewars map's mask.png, and the artwork from the map.png beside it."
_OWN, _SECOND, _MATERIAL = "This image", "A second image…", "The material's own look"


class ImportDialog(prompts.FormDialog):
    def __init__(
        self,
        window: QWidget,
        bridge: WorkerBridge,
        path: Path,
        sample: ImageSample,
        choose_image: Callable[[Callable[[Path], Any]], Any],
    ) -> None:
        self._bridge, self._path, self._choose_image = bridge, path, choose_image
        self._sample, self._frames = sample, sample.shown.frames
        self._art: tuple[Path, ImageSample] | None = None
        self._table = MaterialTable.of({})
        self.mask_choice, self.artwork, self.target = QComboBox(), QComboBox(), QComboBox()
        for text, mask in (("Opaque pixels", "alpha"), ("Light pixels", "light"), ("Dark pixels", "dark")):
            self.mask_choice.addItem(text, mask)
        self.mask_choice.setCurrentIndex(int(sample.used.opaque))
        self.artwork.addItems([_OWN, _SECOND, _MATERIAL])
        self.target.addItems(["A new scene", "A stamp for this scene"])
        self.threshold = QSpinBox(maximum=255, value=DEFAULT_THRESHOLD)
        self.scale = QDoubleSpinBox(
            minimum=100 / MAX_SCALE, maximum=100 * MAX_SCALE, value=100, singleStep=25, suffix=" %"
        )
        self.material = material_box(self._table, DEFAULT_MATERIAL)
        self.bands, self.colors = (
            MaterialMapEditor(_BYTE, lambda: "64"),
            MaterialMapEditor("[0-9a-fA-F]{6}", lambda: "ff0000"),
        )
        self.indices = MaterialMapEditor(f"({_BYTE})(-({_BYTE}))?", self._next_index)
        self.in_use = widgets.label(role="muted", wrap=True)
        self.frame = QSpinBox(maximum=self._frames - 1)
        self.frame.setKeyboardTracking(False)
        self.preset = widgets.button("Hedgewars mask", self._use_preset, _PRESET)
        self.original = widgets.toggle("Show the image", self._refresh, "Shows its own pixels, to pick colours from.")
        self.preview = widgets.ImagePreview(PREVIEW_SIDE, 380)
        self.preview.setCursor(Qt.CursorShape.CrossCursor)
        self.preview.pixel_clicked.connect(self._pick)
        caption = widgets.row(widgets.label("Click a colour to give it a material.", "muted"), 1, self.original)
        beside = widgets.column(caption)
        beside.insertWidget(0, self.preview, 1)
        super().__init__(window, f"Import {path.name}", self._fields(), "Import", beside=widgets.container(beside))
        for signal in (
            self.mask_choice.currentIndexChanged,
            self.material.currentIndexChanged,
            self.threshold.valueChanged,
            self.scale.valueChanged,
            self.bands.changed,
            self.colors.changed,
            self.indices.changed,
        ):
            signal.connect(self._refresh)
        self.artwork.activated.connect(self._choose_artwork)
        self.frame.valueChanged.connect(self._read_frame)
        self._refresh()
        if self._frames > 1:
            self._read_frame()  # an animated PNG's still can be apart from its frames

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
            index=self.indices.values,
            frame=self._chosen_frame,
            scale=self.scale.value() / 100,
            art=str(self._art[0]) if self._art and self.artwork.currentText() == _SECOND else "",
            keep_art=self.artwork.currentText() != _MATERIAL,
        )

    @property
    def _chosen_frame(self) -> int | None:
        return self.frame.value() if self._frames > 1 else None

    def _fields(self) -> dict[str, QWidget]:
        indexed = self._sample.used.indices is not None
        return {
            **({"Frame": self.frame} if self._frames > 1 else {}),
            "Terrain is": self.mask_choice,
            "From level": self.threshold,
            "Made of": self.material,
            "Other bands": self.bands,
            "Exact colours": self.colors,
            **({"Palette entries": self.indices, "In use": self.in_use} if indexed else {}),
            "Preset": widgets.container(widgets.row(self.preset, 1)),
            "Scale": self.scale,
            "Artwork": self.artwork,
            "Import as": self.target,
        }

    def _use_preset(self) -> None:
        """Either image of a map leads to the other. A map with no mask is all stone, wherever it is opaque."""
        self.mask_choice.setCurrentIndex(0)
        mask, art = hedgewars_pair(self._path)
        if mask is None:
            return
        self.colors.fill(HEDGEWARS_COLORS)
        if mask != self._path:
            self._path = mask
            self.setWindowTitle(f"Import {mask.name}")
            self._ask(file_requests.sample, mask, self._take_frame)
        if self.artwork.currentText() == _OWN:
            self.artwork.setCurrentText(_SECOND if art else _MATERIAL)
            if art:
                self._read_artwork(art)
        self._refresh()

    def _pick(self, x: int, y: int) -> None:
        shown = self._sample.shown
        if shown.indices is not None and self.indices.isVisible():
            self.indices.pick(str(shown.indices[y, x]))
        elif shown.rgba[y, x, 3]:
            self.colors.pick(shown.rgba[y, x, :3].tobytes().hex())

    def _next_index(self) -> str:
        """The entry that covers most of the image, of those that are not listed yet."""
        if (shown := self._sample.shown.indices) is None:
            return "0"
        counts = np.bincount(shown.ravel(), minlength=256)
        counts[self.image.listed_entries()] = 0
        return str(counts.argmax())

    def _ask(self, read: Callable[..., ImageSample], path: Path, take: Callable[[ImageSample], Any]) -> None:
        frame = self._chosen_frame
        self._bridge.context.ask(
            lambda session: read(session, path, PREVIEW_SIDE, frame),
            lambda sample: take(sample) if isValid(self) else None,  # the dialog may have closed meanwhile
        )

    def _read_frame(self) -> None:
        self._ask(file_requests.sample, self._path, self._take_frame)
        if self._art:
            self._read_artwork(self._art[0])

    def _take_frame(self, sample: ImageSample) -> None:
        self._sample = sample
        self._refresh()

    def _choose_artwork(self) -> None:
        self._refresh()
        if self.artwork.currentText() == _SECOND:
            self._choose_image(self._read_artwork)

    def _read_artwork(self, path: Path) -> None:
        self._ask(file_requests.sample_artwork, path, partial(self._take_artwork, path))

    def _take_artwork(self, path: Path, sample: ImageSample) -> None:
        fits = sample.size == (size := self._sample.size)
        self._art = (path, sample) if fits else None
        if not fits:
            prompts.show_message(
                self, "The artwork must be {} × {} pixels, like the terrain image.".format(*size), is_error=True
            )
        self._refresh()

    def _refresh(self) -> None:
        image, (shown, used, full_size) = self.image, self._sample
        art = self._art[1].shown.rgba if self._art and image.art and self._art[1].size == full_size else None
        rgba, names = image.preview(shown, art, self._table, used.opaque)
        self.preview.show_pixels(shown.rgba if self.original.isChecked() else rgba)
        self.in_use.setText("" if used.indices is None else spans(used.indices))
        size = scaled_size(full_size, image.scale)
        problem = _problem(image, used, size)
        remarks = [*self._notices(image), *_warnings(names, self._table, Settings.ambient)]
        self.note.setText(f"{problem}." if problem else " ".join([f"{size[0]:,} × {size[1]:,} cells.", *remarks]))
        self.confirm.setEnabled(not problem)
        widgets.restyle(self.note, "role", "warning" if problem or remarks else "muted")

    def _notices(self, image: ImageEdit) -> list[str]:
        used = self._sample.used
        animated = f"it has {self._frames:,} frames, and only frame {image.frame} is imported" * (self._frames > 1)
        missed = () if image.is_preset else islice(image.mismatches(used), _MOST_NOTICES)
        return [f"{capitalized(text)}." for text in (animated, used.notice, *missed) if text]


def _problem(image: ImageEdit, used: Bitmap, size: tuple[int, int]) -> str | None:
    if image.index and used.indices is None:
        return "This frame has no palette, or one of its own: list exact colours instead"
    if image.covers_all(used):
        listed = "exact colours" if used.indices is None else "exact colours or palette entries"
        return f"It has no transparency: choose light or dark pixels, or list {listed}"
    try:
        check_size(*size)
        image.check_indices()
    except InputError as error:
        return capitalized(error.cause)
    return None


def _warnings(names: list[str], table: MaterialTable, ambient: float) -> list[str]:
    lost = {name: _fate(table[name], ambient) for name in names}
    notes = [f"{name.capitalize()} {fate} when the scene plays." for name, fate in lost.items() if fate]
    return notes if names else ["No pixel is terrain."]


def _fate(material: Material, ambient: float) -> str | None:
    if material.heats_to and material.kind in ("static", "powder") and material.heats_at < ambient:
        return f"will melt to {material.heats_to}"
    fates = {"powder": "will slump", "liquid": "will run off", "gas": "will drift away", "fire": "will burn out"}
    return fates.get(material.kind) or (material.settles_to and f"will turn to {material.settles_to}")
