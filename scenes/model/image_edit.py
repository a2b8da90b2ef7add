"""The edit that turns an image into terrain."""

from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Annotated, Literal

import numpy as np
from msgspec import Meta
from msgspec.structs import replace
from numpy.typing import NDArray

from scenes.io import files, image_files
from scenes.io.image_files import Bitmap, Pixels, packed
from sim.base import progress
from sim.base.colors import OPAQUE, packed_pixels, pixel_of, rgb_of
from sim.base.errors import InputError, within
from sim.base.limits import check_size
from sim.base.units import Cell, Extent, Name, Region
from sim.cells.grid import POWDER
from sim.cells.layers import ART
from sim.edits.painting import Painting
from sim.model.materials import MaterialTable
from sim.model.settings import Settings
from sim.world.world import World

_ENTRIES = "a palette entry from 0 to 255, or a range such as 12-18"

Byte = Annotated[int, Meta(ge=0, le=255)]
ByteText = Annotated[
    str, Meta(pattern=r"^(25[0-5]|2[0-4]\d|1?\d?\d)$", extra={"example": "128", "expected": "a level from 0 to 255"})
]
ColorText = Annotated[
    str,
    Meta(pattern="^#?[0-9a-f]{6}$", extra={"fold": True, "example": "ff0000", "expected": "a colour such as ff0000"}),
]
IndexText = Annotated[str, Meta(pattern="^[0-9]{1,9}(-[0-9]{1,9})?$", extra={"example": "12", "expected": _ENTRIES})]

DEFAULT_MATERIAL = "stone"
DEFAULT_THRESHOLD = 128
MAX_SCALE = 16
MAX_FRAME = 1_000_000

HEDGEWARS_COLORS = {"ffffff": "stone", "ff0000": "bedrock", "0000ff": "glacier", "00ff00": "rubber"}

_LUMA = np.array([299, 587, 114], np.uint32)


class ImageEdit(Painting, frozen=True, kw_only=True, tag="image", dict=True):
    """Paints the terrain of an image. Its other pixels leave their cells alone."""

    path: str = ""
    at: Cell = (0, 0)
    material: Name | None = None
    threshold: Byte | None = None
    band: dict[ByteText, Name] = {}  # noqa: RUF012 (msgspec copies an empty default)
    color: dict[ColorText, Name] = {}  # noqa: RUF012
    index: dict[IndexText, Name] = {}  # noqa: RUF012
    frame: Annotated[int, Meta(ge=0, le=MAX_FRAME)] | None = None
    mask: Literal["alpha", "light", "dark"] = "alpha"
    art: str = ""
    keep_art: bool = True
    scale: Annotated[float, Meta(ge=1 / MAX_SCALE, le=MAX_SCALE)] = 1.0
    data: bytes = b""  # the files at `path` and `art`, once they are embedded
    art_data: bytes = b""

    @property
    def spares_art(self) -> bool:
        """The artwork that `keep_art` keeps here is the image's own."""
        return False

    def named_materials(self) -> dict[str, str]:
        bands = {f".band.{level}": name for level, name in self.band.items()}
        colors = {f".color.{color}": name for color, name in self.color.items()}
        indices = {f".index.{entries}": name for entries, name in self.index.items()}
        listed = bands | colors | indices
        return {".material": self.material or DEFAULT_MATERIAL, **listed, **super().named_materials()}

    def revise(self, settings: Settings) -> Settings:
        self.check_indices()
        return super().revise(settings)

    def embedded(
        self, folder: Path, warn: Callable[[str], None] | None = None, world: Extent | None = None
    ) -> "ImageEdit":
        """A copy that holds its files, which have been found usable.

        `warn` hears only of a file that is read afresh. One that is placed with `at` is taken to be cropped on purpose.
        """
        if not (self.path or self.data):
            raise InputError("missing key `path`")
        data = self.data or files.read_bytes(folder / self.path)
        art_data = self.art_data or (files.read_bytes(folder / self.art) if self.art else b"")
        edit = replace(self, data=data, art_data=art_data)
        edit.__dict__["decoded"] = edit._decode(None if self.data else warn)
        width, height = edit.size()
        if warn and world and not self.data and self.at == (0, 0) and (width > world[0] or height > world[1]):
            warn(
                f"{self.path}: the image is {width}×{height} cells, and is cropped to the world's {world[0]}×{world[1]}"
            )
        return edit

    def size(self) -> tuple[int, int]:
        return self._pixels(keep=True)[0].size

    def apply(self, world: World) -> None:
        source, art = self._pixels(keep=False)
        table, canvas = world.settings.materials, self.canvas(world)
        by_level = self._by_level(table, source.opaque)
        for tile in progress.tracked(canvas.tiles(Region(*self.at, *source.size))):
            part = tile.moved(-self.at[0], -self.at[1]).slices
            ids, colors = self._terrain(source.picked(part), None if art is None else art[part], by_level, table)
            if (painted := canvas.stamp(tile, ids != 0, ids)).any() and colors is not None:
                np.copyto(world.cells.layer(ART)[tile.slices], colors, where=painted)

    def preview(
        self, source: Bitmap, art: Pixels | None, table: MaterialTable, opaque: bool
    ) -> tuple[Pixels, list[str]]:
        """What these options make of some pixels, in RGBA, and the materials among them."""
        ids, colors = self._terrain(source, self._artwork(source.rgba, art), self._by_level(table, opaque), table)
        records = table.records
        plain = packed_pixels(records["red"], records["green"], records["blue"])[ids]
        shown = plain if colors is None else np.where(colors, colors, plain)
        return shown[..., None].view(np.uint8), [table.names[number] for number in np.unique(ids) if number]

    @property
    def is_preset(self) -> bool:
        """A preset lists colours that few maps have all of, so one that is missing is not worth a notice."""
        return self.color == HEDGEWARS_COLORS and not self.index

    def listed_entries(self) -> list[int]:
        return [entry for text in self.index for entry in _entries(text)]

    def covers_all(self, source: Bitmap) -> bool:
        return self.mask == "alpha" and not (self.color or self.index) and source.opaque

    def check_indices(self) -> None:
        for text in self.index:
            if not (entries := _entries(text)) or entries[-1] > 255:
                raise InputError(f"expected {_ENTRIES}", f".index.{text}")

    def _check_against(self, source: Bitmap) -> None:
        if self.index and source.indices is None:
            what = "this frame has no palette, or one of its own" if self.frame else "the image has no palette"
            raise InputError(f"{what}, so --index cannot apply; map colours to materials with --color")
        if self.covers_all(source):
            by_index = "" if source.indices is None else ", or palette entries with --index"
            raise InputError(
                "the image has no transparency, so all of it would be terrain; "
                f"use --mask light or --mask dark, or map colours to materials with --color{by_index}"
            )

    def mismatches(self, used: Bitmap) -> Iterator[str]:
        """The listed colours and entries that do not pick what was likely meant, among an image's distinct pixels."""
        alpha = used.rgba[..., 3]
        bands = [int(level) for level, name in self.band.items() if name != "air"]
        shown = used.picked(alpha >= (min([self._threshold, *bands]) if self.mask == "alpha" else 1))
        listed = self.listed_entries()
        for color in self.color:
            if not (matches := _matching(shown.rgba, color)).any():
                yield _absence(color[-6:], shown.rgba, hidden=bool(_matching(used.rgba, color).any()))
            elif shown.indices is not None and len(merged := np.setdiff1d(shown.indices[matches], listed)) > 1:
                yield f"palette entries {spans(merged)} are all {color[-6:]}; map them by index to tell them apart"
        for text in self.index:
            if used.indices is not None and not np.isin(used.indices, _entries(text)).any():
                yield f"no pixel has palette entry {text}; those in use are {spans(used.indices)}"

    def _notices(self, source: Bitmap) -> Iterator[str]:
        if source.frames > 1 and self.frame is None:
            yield (
                f"the image is animated, with {source.frames:,} frames, and only the first is used; "
                f"choose one with --frame, from 0 to {source.frames - 1}"
            )
        if source.notice:
            yield source.notice
        if self.color or self.index:
            yield from self.mismatches(source.distinct())

    def _terrain(
        self, source: Bitmap, art: Pixels | None, by_level: Pixels, table: MaterialTable
    ) -> tuple[Pixels, NDArray[np.uint32] | None]:
        """Each pixel's material and artwork. A colour that only stands for a material is not artwork."""
        ids, by_color = self._materials(source, by_level, table)
        if art is None:
            return ids, None
        shown = (art[..., 3] > 0 if self.art or self.art_data else ~by_color) & (table.records["kind"] >= POWDER)[ids]
        return ids, (packed(art) | OPAQUE) * shown

    def _artwork(self, source: Pixels, second: Pixels | None) -> Pixels | None:
        silhouette = second is None and self.mask != "alpha" and (source[..., :2] == source[..., 1:3]).all()
        return None if silhouette or not self.keep_art else source if second is None else second

    def _pixels(self, keep: bool) -> tuple[Bitmap, Pixels | None]:
        """Decoding on load is reused for the first painting, and then let go: it is four bytes a cell."""
        decoded = self.__dict__.pop("decoded", None) or self._decode()
        if keep:
            self.__dict__["decoded"] = decoded
        return decoded

    def _decode(self, warn: Callable[[str], None] | None = None) -> tuple[Bitmap, Pixels | None]:
        with within(file=self.path):
            source = image_files.load(self.data, self.frame)
            self._check_against(source)
            check_size(*scaled_size(source.size, self.scale))
        with within(file=self.art):
            second = load_artwork(self.art_data, self.frame) if self.art_data else None
            if second is not None and second.size != source.size:
                sizes = ["{}×{}".format(*image.size) for image in (second, source)]
                raise InputError(f"the artwork is {sizes[0]}, and the terrain image is {sizes[1]}")
        if warn:
            for notice in self._notices(source):
                warn(f"{self.path}: {notice}")
        source = _scaled(source, self.scale)
        return source, self._artwork(source.rgba, None if second is None else _scaled(second, self.scale).rgba)

    def _by_level(self, table: MaterialTable, opaque: bool) -> Pixels:
        """The material for each alpha or luma, where a pixel's colour is not listed."""
        bands = {int(level): name for level, name in self.band.items()}
        asked = self.material is not None or self.threshold is not None
        only_colors = opaque and self.mask == "alpha" and "air" not in (*self.color.values(), *self.index.values())
        if asked or not (bands or only_colors):
            bands.setdefault(self._threshold, self.material or DEFAULT_MATERIAL)
        by_level = np.zeros(256, np.uint8)
        for level in sorted(bands):
            by_level[level:] = table.id_of(bands[level])
        return by_level

    @property
    def _threshold(self) -> int:
        return DEFAULT_THRESHOLD if self.threshold is None else self.threshold

    def _materials(self, source: Bitmap, by_level: Pixels, table: MaterialTable) -> tuple[Pixels, NDArray[np.bool_]]:
        """Each pixel's material, and whether its colour or its palette entry decided it."""
        rgba, alpha = source.rgba, source.rgba[..., 3]
        if self.mask == "alpha":
            ids = by_level.take(alpha)
            visible = (ids != 0) | (alpha >= self._threshold)
        else:
            luma, visible = (rgba[..., :3] @ _LUMA + 500) // 1000, alpha > 0
            ids = by_level.take(luma if self.mask == "light" else 255 - luma) * visible
        by_color = np.zeros_like(visible)
        for color, name in self.color.items():
            matches = visible & _matching(rgba, color)
            ids[matches] = table.id_of(name)
            by_color |= matches
        if self.index and source.indices is not None:
            by_entry = np.full(256, -1, np.int16)
            for text in sorted(self.index, key=lambda text: (-len(_entries(text)), text)):  # the narrowest wins
                by_entry[list(_entries(text))] = table.id_of(self.index[text])
            chosen = by_entry.take(source.indices)
            np.copyto(ids, chosen, casting="unsafe", where=chosen >= 0)
            by_color |= chosen >= 0
        return ids, by_color


def hedgewars_pair(path: Path) -> tuple[Path | None, Path | None]:
    """The mask and the artwork of the Hedgewars map that an image belongs to, where there are such files."""
    beside = {each.name.casefold(): each for each in path.parent.glob("*.[pP][nN][gG]")}
    if path.name.casefold() == "map.png":
        return beside.get("mask.png"), path
    return path, beside.get("map.png")


def load_artwork(data: bytes, frame: int | None) -> Bitmap:
    """Animated artwork follows the terrain's frame, and a still serves for every frame."""
    return image_files.load(data, frame if frame and image_files.count_frames(data) > 1 else None)


def spans(indices: Pixels) -> str:
    """Palette entries as they are typed, such as `0, 3, 12-18`."""
    entries = np.unique(indices).astype(int)
    runs = np.split(entries, np.flatnonzero(np.diff(entries) > 1) + 1)
    return ", ".join(f"{run[0]}-{run[-1]}" if len(run) > 2 else ", ".join(map(str, run)) for run in runs)


def scaled_size(size: tuple[int, int], scale: float) -> tuple[int, int]:
    return max(round(size[0] * scale), 1), max(round(size[1] * scale), 1)


def _scaled(image: Bitmap, scale: float) -> Bitmap:
    """By the nearest pixel, because a blend of two colours stands for no material."""
    if scale == 1:
        return image
    rgba, indices = image.rgba, image.indices
    for axis, side in zip((1, 0), scaled_size(image.size, scale), strict=True):
        nearest = ((np.arange(side) + 0.5) * rgba.shape[axis] / side).astype(np.intp)
        rgba, indices = rgba.take(nearest, axis), None if indices is None else indices.take(nearest, axis)
    return image._replace(rgba=rgba, indices=indices)


def _entries(text: str) -> range:
    first, _, last = text.partition("-")
    return range(int(first), int(last or first) + 1)


def _matching(rgba: Pixels, color: str) -> NDArray[np.bool_]:
    return packed(rgba) | OPAQUE == pixel_of(color)


def _absence(color: str, shown: Pixels, hidden: bool) -> str:
    cause = f"every pixel that is {color} is transparent" if hidden else f"no pixel is {color}"
    if not shown.size:
        return cause
    offsets = shown[:, :3].astype(np.int32) - rgb_of(color)
    return f"{cause}; the nearest colour is {shown[np.square(offsets).sum(axis=1).argmin(), :3].tobytes().hex()}"
