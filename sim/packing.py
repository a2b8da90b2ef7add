"""Packs arrays for keyframes and files: with Zstandard, and with materials numbered apart from any table."""

from contextlib import suppress
from typing import Any

import numpy as np
import zstandard
from numpy.typing import NDArray

from sim.cells.grid import MATERIAL_MASK
from sim.errors import InputError


def pack(raw: bytes | memoryview, compressor: zstandard.ZstdCompressor | None = None) -> bytes:
    """The result is copied, because the library's own keeps room for data that would not compress at all."""
    return bytes(memoryview((compressor or zstandard.ZstdCompressor(level=1)).compress(raw)))


def unpack(data: bytes) -> bytearray:
    """For data that was packed here, or has been `checked`."""
    return bytearray(zstandard.decompress(data))


def checked(data: bytes, length: int, fault: str, place: str) -> bytes:
    """Unpacks data from a file. The length is checked first, because a few bytes can claim to hold gigabytes."""
    with suppress(zstandard.ZstdError):
        if zstandard.frame_content_size(data) == length and len(raw := zstandard.decompress(data)) == length:
            return raw
    raise InputError(fault, place)


def renumbered(records: NDArray[Any], numbers: NDArray[np.uint8]) -> NDArray[Any]:
    """A copy of records that have `matter`, with each material replaced by its entry in `numbers`."""
    old, copy = records["matter"] & MATERIAL_MASK, records.copy()
    copy["matter"] ^= old ^ numbers[old]
    return copy
