"""Colours inside kernels: three floats from 0 to 255, packed as the bytes red, green, blue and 255."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from sim.jit.kernel import helper

Rgb = tuple[float, float, float]
BLACK, WHITE = 0xFF000000, 0xFFFFFFFF


def cut_out(on_black: NDArray[np.uint32], on_white: NDArray[np.uint32]) -> NDArray[np.uint8]:
    """RGBA. A painter only blends, so its alpha is the difference that a white background makes to a black one."""
    dark, pale = (each[..., None].view(np.uint8)[..., :3].astype(np.int32) for each in (on_black, on_white))
    alpha = 255 - (pale - dark).max(axis=2, keepdims=True)
    return np.dstack([dark * 255 // np.maximum(alpha, 1), alpha]).clip(0, 255).astype(np.uint8)


@helper
def color_of(material: Any) -> Rgb:
    return float(material.red), float(material.green), float(material.blue)


@helper
def mix(under: Rgb, over: Rgb, share: float) -> Rgb:
    keep = 1 - share
    return under[0] * keep + over[0] * share, under[1] * keep + over[1] * share, under[2] * keep + over[2] * share


@helper
def lit(color: Rgb, light: float) -> Rgb:
    """Brighter and warmer above 0, darker and cooler below."""
    return color[0] * (1 + light * 1.1), color[1] * (1 + light), color[2] * (1 + light * 0.75)


@helper
def pack(color: Rgb) -> int:
    return _byte(color[0]) | _byte(color[1]) << 8 | _byte(color[2]) << 16 | 0xFF000000


@helper
def unpack(pixel: int) -> Rgb:
    bits = np.int64(pixel)
    return float(bits & 255), float(bits >> 8 & 255), float(bits >> 16 & 255)


@helper
def _byte(value: float) -> int:
    return min(max(int(value + 0.5), 0), 255)
