"""Decodes an image file to the pixels that its author sees."""

import io
import warnings
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageOps, UnidentifiedImageError

from scenes import files
from sim.errors import InputError, within
from sim.limits import MAX_CELLS, check_size

# Pillow can open more, but some of its readers hand the file to other programs.
FORMATS = ("PNG", "JPEG", "GIF", "BMP", "WEBP", "TIFF")
SUFFIXES = (".png", ".jpg", ".jpeg", ".gif", ".bmp", ".webp", ".tif", ".tiff")

_ORIENTATION = 0x0112


def read(path: Path) -> NDArray[np.uint8]:
    data = files.read_bytes(path)
    with within(file=str(path)):
        return decode(data)


def decode(data: bytes) -> NDArray[np.uint8]:
    """Height-by-width RGBA. Colour profiles are ignored, and EXIF orientation is honoured."""
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # Pillow's size warning comes below the limit that is checked here
            image = _open(data)
            check_size(*image.size)
            upright = _rgba(image, data)
            if (orientation := image.getexif().get(_ORIENTATION, 1)) != 1:
                upright.getexif()[_ORIENTATION] = orientation
                upright = ImageOps.exif_transpose(upright) or upright
            return np.asarray(upright)
    except InputError:
        raise
    except Image.DecompressionBombError:
        raise InputError(f"the image is past the limit of {MAX_CELLS:,} cells in all") from None
    except UnidentifiedImageError:
        raise InputError(f"this is not an image, or its header is damaged; readable are {', '.join(FORMATS)}") from None
    except (OSError, SyntaxError, ValueError, EOFError) as error:
        raise InputError(f"the image is damaged: {error}") from None


def _open(data: bytes) -> Any:
    return Image.open(io.BytesIO(data), formats=FORMATS)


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
