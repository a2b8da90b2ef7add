"""Colours inside kernels: three floats from 0 to 255, packed as the bytes red, green, blue and 255."""

from typing import Any

import numpy as np

from sim.jit.kernel import helper

Rgb = tuple[float, float, float]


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
