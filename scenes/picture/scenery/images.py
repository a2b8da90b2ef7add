"""Decodes the images of a look."""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from scenes.io import image_files
from sim.base.errors import InputError

Pixels = NDArray[np.uint32]
"""Rows of RGBA."""

MOST_PIXELS = 1 << 25


@lru_cache(maxsize=8)
def pixels_of(data: bytes, scale: float) -> Pixels:
    """It stays crisp when it is enlarged."""
    image = Image.fromarray(image_files.decode(data))
    width, height = (max(round(side * scale), 1) for side in image.size)
    if width * height > MOST_PIXELS:
        raise InputError(f"{width}×{height} is past the limit of {MOST_PIXELS:,} pixels for an image of a look")
    resampling = Image.Resampling.NEAREST if scale >= 1 else Image.Resampling.BOX
    return np.asarray(image.resize((width, height), resampling)).view("<u4")[..., 0]
