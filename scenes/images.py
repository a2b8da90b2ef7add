"""Images as terrain."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import numpy as np
from msgspec import Meta
from msgspec.structs import replace
from numpy.typing import NDArray

from scenes import files, pixels
from sim import progress
from sim.cells.grid import POWDER
from sim.cells.layers import ART
from sim.cells.shades import PERIOD
from sim.edits.painting import Painting
from sim.errors import InputError, within
from sim.limits import check_size
from sim.materials import MaterialTable
from sim.units import Cell, Name, Region

if TYPE_CHECKING:
    from sim.world import World

Pixels = NDArray[np.uint8]
Level = Annotated[int, Meta(ge=0, le=255)]
LevelText = Annotated[str, Meta(pattern=r"^(25[0-5]|2[0-4]\d|1?\d?\d)$", extra={"example": "128"})]
ColorText = Annotated[str, Meta(pattern="^#?[0-9a-f]{6}$", extra={"fold": True, "example": "ff0000"})]

DEFAULT_MATERIAL = "stone"
DEFAULT_THRESHOLD = 128
MAX_SCALE = 16

HEDGEWARS_COLORS = {"ffffff": "stone", "ff0000": "bedrock", "0000ff": "glacier", "00ff00": "rubber"}

_OPAQUE = np.uint32(0xFF000000)
_LUMA = np.array([299, 587, 114], np.uint32)


class ImageEdit(Painting, frozen=True, kw_only=True, tag="image", dict=True):
    """Paints the terrain of an image. Its other pixels leave their cells alone."""

    path: str = ""
    at: Cell = (0, 0)
    material: Name | None = None
    threshold: Level | None = None
    band: dict[LevelText, Name] = {}  # noqa: RUF012 (msgspec copies an empty default)
    color: dict[ColorText, Name] = {}  # noqa: RUF012
    mask: Literal["alpha", "light", "dark"] = "alpha"
    art: str = ""
    keep_art: bool = True
    scale: Annotated[float, Meta(ge=1 / MAX_SCALE, le=MAX_SCALE)] = 1.0
    data: bytes = b""  # the files at `path` and `art`, once they are embedded
    art_data: bytes = b""

    def named_materials(self) -> dict[str, str]:
        bands = {f".band.{level}": name for level, name in self.band.items()}
        colors = {f".color.{color}": name for color, name in self.color.items()}
        return {".material": self.material or DEFAULT_MATERIAL, **bands, **colors, **super().named_materials()}

    def embedded(self, folder: Path) -> "ImageEdit":
        """A copy that holds its files, which have been found usable."""
        if not (self.path or self.data):
            raise InputError("missing key `path`")
        data = self.data or files.read_bytes(folder / self.path)
        art_data = self.art_data or (files.read_bytes(folder / self.art) if self.art else b"")
        edit = replace(self, data=data, art_data=art_data)
        edit.__dict__["decoded"] = edit._decode()
        return edit

    def size(self) -> tuple[int, int]:
        height, width, _ = self._pixels(keep=True)[0].shape
        return width, height

    def apply(self, world: "World") -> None:
        source, art = self._pixels(keep=False)
        table, (height, width, _) = world.settings.materials, source.shape
        by_level = self._by_level(table, opaque=source[..., 3].min() == 255)
        for tile in progress.tracked(Region(*self.at, width, height).clipped(world.cells.region).tiles(PERIOD)):
            part = tile.moved(-self.at[0], -self.at[1]).slices
            ids, colors = self._terrain(source[part], None if art is None else art[part], by_level, table)
            if (painted := self.stamp(world, tile, ids != 0, ids)).any() and colors is not None:
                np.copyto(world.cells.layer(ART)[tile.slices], colors, where=painted)

    def preview(
        self, source: Pixels, art: Pixels | None, table: MaterialTable, opaque: bool
    ) -> tuple[Pixels, list[str]]:
        """What these options make of some pixels, in RGBA, and the materials among them."""
        ids, colors = self._terrain(source, self._artwork(source, art), self._by_level(table, opaque), table)
        records = table.records
        plain = (records["red"] | records["green"] << 8 | records["blue"] << 16 | _OPAQUE).astype(np.uint32)[ids]
        shown = plain if colors is None else np.where(colors, colors, plain)
        return shown[..., None].view(np.uint8), [table.names[number] for number in np.unique(ids) if number]

    def check_mask(self, opaque: bool) -> None:
        if opaque and self.mask == "alpha" and not self.color:
            raise InputError(
                "the image has no transparency, so all of it would be terrain; "
                "use --mask light or --mask dark, or map colours to materials with --color"
            )

    def _terrain(
        self, source: Pixels, art: Pixels | None, by_level: Pixels, table: MaterialTable
    ) -> tuple[Pixels, NDArray[np.uint32] | None]:
        """Each pixel's material and artwork. A colour that only stands for a material is not artwork."""
        ids, by_color = self._materials(source, by_level, table)
        if art is None:
            return ids, None
        shown = (art[..., 3] > 0 if self.art or self.art_data else ~by_color) & (table.records["kind"] >= POWDER)[ids]
        return ids, (_packed(art) | _OPAQUE) * shown

    def _artwork(self, source: Pixels, second: Pixels | None) -> Pixels | None:
        silhouette = second is None and self.mask != "alpha" and (source[..., :2] == source[..., 1:3]).all()
        return None if silhouette or not self.keep_art else source if second is None else second

    def _pixels(self, keep: bool) -> tuple[Pixels, Pixels | None]:
        """Decoding on load is reused for the first painting, and then let go: it is four bytes a cell."""
        decoded = self.__dict__.pop("decoded", None) or self._decode()
        if keep:
            self.__dict__["decoded"] = decoded
        return decoded

    def _decode(self) -> tuple[Pixels, Pixels | None]:
        with within(file=self.path):
            source = pixels.decode(self.data)
            self.check_mask(opaque=source[..., 3].min() == 255)
            check_size(*scaled_size((source.shape[1], source.shape[0]), self.scale))
        with within(file=self.art):
            second = pixels.decode(self.art_data) if self.art_data else None
            if second is not None and second.shape != source.shape:
                sizes = [f"{image.shape[1]}×{image.shape[0]}" for image in (second, source)]
                raise InputError(f"the artwork is {sizes[0]}, and the terrain image is {sizes[1]}")
        source = _scaled(source, self.scale)
        return source, self._artwork(source, None if second is None else _scaled(second, self.scale))

    def _by_level(self, table: MaterialTable, opaque: bool) -> Pixels:
        """The material for each alpha or luma, where a pixel's colour is not listed."""
        bands = {int(level): name for level, name in self.band.items()}
        asked = self.material is not None or self.threshold is not None
        only_colors = opaque and self.mask == "alpha" and "air" not in self.color.values()
        if asked or not (bands or only_colors):
            bands.setdefault(self._threshold, self.material or DEFAULT_MATERIAL)
        by_level = np.zeros(256, np.uint8)
        for level in sorted(bands):
            by_level[level:] = table.id_of(bands[level])
        return by_level

    @property
    def _threshold(self) -> int:
        return DEFAULT_THRESHOLD if self.threshold is None else self.threshold

    def _materials(self, rgba: Pixels, by_level: Pixels, table: MaterialTable) -> tuple[Pixels, NDArray[np.bool_]]:
        """Each pixel's material, and whether its colour decided it."""
        alpha = rgba[..., 3]
        if self.mask == "alpha":
            ids = by_level.take(alpha)
            visible = (ids != 0) | (alpha >= self._threshold)
        else:
            luma, visible = (rgba[..., :3] @ _LUMA + 500) // 1000, alpha > 0
            ids = by_level.take(luma if self.mask == "light" else 255 - luma) * visible
        by_color = np.zeros_like(visible)
        for color, name in self.color.items():
            matches = visible & (_packed(rgba) & ~_OPAQUE == int.from_bytes(bytes.fromhex(color[-6:]), "little"))
            ids[matches] = table.id_of(name)
            by_color |= matches
        return ids, by_color


def scaled_size(size: tuple[int, int], scale: float) -> tuple[int, int]:
    return max(round(size[0] * scale), 1), max(round(size[1] * scale), 1)


def _scaled(rgba: Pixels, scale: float) -> Pixels:
    """By the nearest pixel, because a blend of two colours stands for no material."""
    if scale == 1:
        return rgba
    for axis, side in zip((1, 0), scaled_size((rgba.shape[1], rgba.shape[0]), scale), strict=True):
        rgba = rgba.take(((np.arange(side) + 0.5) * rgba.shape[axis] / side).astype(np.intp), axis)
    return rgba


def _packed(rgba: Pixels) -> NDArray[np.uint32]:
    return rgba.view("<u4")[..., 0]
