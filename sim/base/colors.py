"""A colour such as `#2f7f9f`, as numbers."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

OPAQUE = 0xFF000000


def rgb_of(color: str) -> tuple[int, int, int]:
    red, green, blue = bytes.fromhex(color.removeprefix("#"))
    return red, green, blue


def pixel_of(color: str) -> int:
    """Its bytes, from the lowest, are red, green, blue and 255."""
    return int(packed_pixels(*rgb_of(color)))


def packed_pixels(red: Any, green: Any, blue: Any) -> NDArray[np.uint32]:
    """As `pixel_of`, from arrays of each channel."""
    red, green, blue = (np.asarray(each, np.uint32) for each in (red, green, blue))
    return red | green << 8 | blue << 16 | OPAQUE
