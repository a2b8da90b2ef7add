"""The hash that all chance comes from. `sim.jit.bits.scramble` is the same in kernels."""

from functools import cache
from zlib import crc32

_WORD = (1 << 64) - 1


def scrambled(value: int) -> int:
    """64 well-mixed bits, as a signed number."""
    value &= _WORD
    value = (value ^ value >> 30) * 0xBF58476D1CE4E5B9 & _WORD
    value = (value ^ value >> 27) * 0x94D049BB133111EB & _WORD
    value ^= value >> 31
    return value - (value >> 63 << 64)


@cache
def salt_of(stage: str) -> int:
    return scrambled(crc32(stage.encode()))
