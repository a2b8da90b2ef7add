"""Packed pixels in kernels, with whole numbers alone. Red and blue are worked on together."""

from sim.base.colors import OPAQUE
from sim.jit.bits import signed
from sim.jit.kernel import helper

_RED_AND_BLUE, _GREEN = 0xFF00FF, 0xFF00


@helper
def blend(under: int, over: int, share: int) -> int:
    """`share` is out of 256, and the result is opaque."""
    low, high = signed(under), signed(over)
    both = ((low & _RED_AND_BLUE) * (256 - share) + (high & _RED_AND_BLUE) * share) >> 8 & _RED_AND_BLUE
    return both | ((low & _GREEN) * (256 - share) + (high & _GREEN) * share) >> 8 & _GREEN | OPAQUE


@helper
def dimmed(pixel: int, share: int) -> int:
    return blend(0, pixel, share)


@helper
def share_of(pixel: int) -> int:
    """Its alpha, out of 256."""
    return (signed(pixel) >> 24) + (signed(pixel) >> 31)
