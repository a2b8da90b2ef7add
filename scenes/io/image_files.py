"""Decodes an image file to the pixels that its author sees."""

import io
import struct
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import GifImagePlugin, Image, ImageOps, TiffImagePlugin, UnidentifiedImageError

from scenes.io import files, image_formats, photoshop
from sim.base.errors import InputError, within
from sim.base.limits import MAX_CELLS, check_size

Pixels = NDArray[np.uint8]

_ORIENTATION = 0x0112
_ANIMATED = ("PNG", "GIF", "WEBP", "TIFF")  # Pillow also counts a PSD's layers and a JPEG's previews as frames
_PNG_METADATA = (b"tEXt", b"zTXt", b"iTXt", b"iCCP")
_USUAL_WHITES = (2**8 - 1, 2**16 - 1, 2**31 - 1, 2**32 - 1)
_DAMAGE = (OSError, SyntaxError, ValueError, EOFError, LookupError, TypeError, OverflowError, struct.error)


class Bitmap(NamedTuple):
    """One frame of an image file."""

    rgba: Pixels
    indices: Pixels | None = None  # each pixel's palette entry
    frames: int = 1  # in the whole file
    notice: str = ""  # a guess that reading it took

    @property
    def size(self) -> tuple[int, int]:
        return self.rgba.shape[1], self.rgba.shape[0]

    @property
    def opaque(self) -> bool:
        return bool(self.rgba[..., 3].min() == 255)

    def picked(self, where: Any) -> "Bitmap":
        """The pixels that a NumPy index picks."""
        return self._replace(rgba=self.rgba[where], indices=None if self.indices is None else self.indices[where])

    def distinct(self) -> "Bitmap":
        """One row, with a pixel for each colour or palette entry that is in use."""
        keys = (packed(self.rgba) if self.indices is None else self.indices).ravel()
        runs = np.flatnonzero(np.concatenate([[True], keys[1:] != keys[:-1]]))
        if self.indices is None:
            return self._replace(rgba=np.unique(keys[runs]).view(np.uint8).reshape(1, -1, 4))
        firsts = runs[np.unique(keys[runs], return_index=True)[1]]
        return self.picked(np.divmod(firsts[None], self.size[0]))


def packed(rgba: Pixels) -> NDArray[np.uint32]:
    return rgba.view("<u4")[..., 0]


def read(path: Path) -> Pixels:
    data = files.read_bytes(path)
    with within(file=str(path)):
        return decode(data)


def decode(data: bytes) -> Pixels:
    """Height-by-width RGBA. Colour profiles are ignored, and EXIF orientation is honoured."""
    return load(data).rgba


def load(data: bytes, frame: int | None = None) -> Bitmap:
    """A frame, counted from 0. With none, it is what a viewer that cannot animate shows."""
    with _explained(data):
        try:
            return _load(data, frame)
        except ValueError as error:
            if "MAX_TEXT" not in str(error):
                raise
        return _load(_without_metadata(data), frame)


def count_frames(data: bytes) -> int:
    """Damage past the first frame does not spoil that one, so it is no error here."""
    try:
        with _explained(data):
            image = _open(_without_metadata(data))
            return int(image.n_frames - image.info.get("default_image", 0)) if image.format in _ANIMATED else 1
    except InputError:
        return 1


def stored_size(data: bytes) -> tuple[int, int]:
    """The size in the header, which is quick to read, and comes before any turn that EXIF asks for."""
    with _explained(data):
        width, height = _open(_without_metadata(data)).size
        return width, height


@contextmanager
def _explained(data: bytes) -> Iterator[None]:
    try:
        # Pillow's size warning comes below the limit that is checked here.
        with warnings.catch_warnings(action="ignore"):
            yield
    except InputError:
        raise
    except Image.DecompressionBombError:
        raise InputError(f"the image is past the limit of {MAX_CELLS:,} cells in all") from None
    except UnidentifiedImageError:
        raise InputError(_unsupported_tiff(data) or image_formats.why_unreadable(data)) from None
    except (NotImplementedError, *_DAMAGE) as error:
        if isinstance(error, NotImplementedError) or str(error).lower().startswith(("unsupported", "unknown")):
            raise InputError(f"this kind of image is not supported ({error}); export it as PNG") from None
        raise InputError(f"the image is damaged: {error}") from None


def _open(data: bytes) -> Any:
    if cause := not image_formats.signed_as(data) and image_formats.unsupported(data):
        raise InputError(cause)  # before the TGA reader can mistake it
    if image_formats.signed_as(data) == "PSD":
        photoshop.check_depth(data)
    return Image.open(io.BytesIO(data), formats=tuple(image_formats.READABLE))


def _load(data: bytes, frame: int | None) -> Bitmap:
    image, frames = _open(data), count_frames(data)
    check_size(*image.size)
    if frame is not None:
        if frame >= frames:
            has = f"{frames:,} frames, from 0 to {frames - 1}" if frames > 1 else "only frame 0"
            raise InputError(f"there is no frame {frame}; the image has {has}")
        _seek(image, frame + image.info.get("default_image", 0))
    if image.format == "BMP" and image.mode in ("1", "L"):
        image = _paletted_bmp(data)
    if image.format == "PSD":
        image = photoshop.merged(image, data)
    wide = image.mode == "F" or (image.mode == "I" and image.format == "TIFF")
    colors, notice = _wide_grey(image) if wide else (_rgba(image, data), "")
    if image.format == "TGA" and not data[17] & 0xF and not colors.getchannel("A").getbbox():
        colors.putalpha(255)  # the header declares no alpha, and the spare bits are padding
    indices, orientation = _indices(image), image.getexif().get(_ORIENTATION, 1)
    return Bitmap(
        _upright(colors, orientation), None if indices is None else _upright(indices, orientation), frames, notice
    )


def _seek(image: Any, frame: int) -> None:
    """Unless it is told otherwise, Pillow drops a GIF's palette after the first frame."""
    if not frame:
        return
    usual = GifImagePlugin.LOADING_STRATEGY
    GifImagePlugin.LOADING_STRATEGY = GifImagePlugin.LoadingStrategy.RGB_AFTER_DIFFERENT_PALETTE_ONLY
    try:
        image.seek(frame)
        check_size(*image.size)
        image.load()
    finally:
        GifImagePlugin.LOADING_STRATEGY = usual


def _paletted_bmp(data: bytes) -> Image.Image:
    """Pillow drops a palette that runs from black to white, and then guesses the depth from its length.

    That garbles an 8-bit mask of two colours, so the first entry is tinted until the file is open.
    """
    palette = 14 + struct.unpack_from("<I", data, 14)[0]
    image: Image.Image = _open(data[:palette] + b"\1" + data[palette + 1 :])
    image.putpalette([0, 0, 0, *(image.getpalette() or [])[3:]])
    return image


def _without_metadata(data: bytes) -> bytes:
    """Pillow refuses a PNG whose text or colour profile unpacks to over a megabyte, as Photoshop's XMP can."""
    if image_formats.signed_as(data) != "PNG":
        return data
    view, kept, start, offset = memoryview(data), [], 0, 8
    while offset + 8 <= len(data):
        length, kind = struct.unpack_from(">I4s", data, offset)
        if kind in _PNG_METADATA:
            kept.append(view[start:offset])
            start = offset + length + 12
        offset += length + 12
    return b"".join([*kept, view[start:]]) if kept else data


def _unsupported_tiff(data: bytes) -> str | None:
    """Pillow reads samples of over 16 bits, or of floating point, only as one channel of 32."""
    try:
        tags, stream = TiffImagePlugin.ImageFileDirectory_v2(data[:8]), io.BytesIO(data)
        stream.seek(tags.next)
        with warnings.catch_warnings(action="ignore"):
            tags.load(stream)
        bits, floating = tags[TiffImagePlugin.BITSPERSAMPLE], 3 in tags.get(TiffImagePlugin.SAMPLEFORMAT, ())
    except _DAMAGE:
        return None
    kind = f"{bits[0]}-bit {'floating-point ' * floating}{'colour' if len(bits) > 2 else 'grey'}"
    order = "big-endian " * data.startswith(b"MM")
    return f"a {order}TIFF in {kind} is not supported; export it as PNG" if floating or bits[0] > 16 else None


def _upright(image: Image.Image, orientation: int) -> Pixels:
    if orientation != 1:
        image.getexif()[_ORIENTATION] = orientation
        image = ImageOps.exif_transpose(image) or image
    return np.asarray(image)


def _indices(image: Any) -> Image.Image | None:
    """Pillow calls a palette image grey, or one-bit, if its palette is a ramp from black to white."""
    if image.mode in ("P", "PA") or (image.mode == "L" and image.format in ("GIF", "PCX")):
        return image.getchannel(0)
    if image.mode == "1" and image.format == "PCX":
        return image.convert("L").point(lambda level: level // 255)
    return None


def _wide_grey(image: Any) -> tuple[Image.Image, str]:
    """Samples of 32 bits, whose file does not say which value is white. One that is not a number is clear."""
    if getattr(image, "use_load_libtiff", False):  # which gives native byte order, and Pillow would swap it again
        native = "F;32NF" if image.mode == "F" else "I;32NS"
        image.tile = [
            tile._replace(args=(native, *tile.args[1:])) if ";32" in tile.args[0] else tile for tile in image.tile
        ]
    samples = np.asarray(image)
    if image.mode == "I" and image.tag_v2.get(TiffImagePlugin.SAMPLEFORMAT, (1,))[0] == 1:
        samples = samples.view(np.uint32)  # Pillow has only signed integers
    finite = np.isfinite(samples)
    lowest, highest = float(samples.min(initial=0, where=finite)), float(samples.max(initial=0, where=finite))
    usual = 1 if highest < 2 else next((white for white in _USUAL_WHITES if white / 2 < highest <= white), None)
    white = usual or highest
    grey = np.nan_to_num(samples.clip(0, white).astype(np.float32) * np.float32(255 / white)).round().astype(np.uint8)
    notice = f"its values run from {lowest:g} to {highest:g}, and are read with 0 as black and {white:g} as white"
    plain = usual and lowest >= 0 and highest <= white
    return _keyed(np.dstack([grey] * 3), np.isnan(samples)), "" if plain else notice


def _rgba(image: Any, data: bytes) -> Image.Image:
    """Pillow's own conversion clips 16-bit grey, and misses a colour key unless the samples have 8 bits."""
    key, depth = image.info.get("transparency"), data[24] if image.format == "PNG" else 8
    if image.mode.startswith("I;16") or image.mode == "I":
        samples = np.asarray(image).clip(0, 0xFFFF)
        return _keyed(np.dstack([(samples >> 8).astype(np.uint8)] * 3), samples == key)
    if key is not None and image.mode in ("1", "L") and depth < 8:
        grey, top = np.asarray(image.convert("L")), (1 << depth) - 1
        return _keyed(np.dstack([grey] * 3), grey == min(key, top) * 255 // top)
    if key is not None and image.mode == "RGB" and depth == 16:
        low = _open(data)  # read as little-endian, each sample gives the byte that Pillow otherwise drops
        low.tile = [tile._replace(args="RGB;16L") for tile in low.tile]
        high = np.asarray(image)
        return _keyed(high, ((high.astype(np.uint16) << 8 | np.asarray(low)) == key).all(axis=2))
    return image.convert("RGBA")


def _keyed(colors: NDArray[np.uint8], clear: NDArray[np.bool_]) -> Image.Image:
    return Image.fromarray(np.dstack([colors, np.where(clear, np.uint8(0), np.uint8(255))]))
