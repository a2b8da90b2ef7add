"""The bytes of a level file. `docs/reference/runtime.md` has the format, and the runtime's `level.c` reads it."""

import struct
import zlib
from collections.abc import Iterable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from sim.base import progress
from sim.base.errors import InputError
from sim.base.run_length import squeeze
from sim.jit.keys import key_from

FORMAT = 1
MOST_BYTES = 1 << 30
"""Of its arrays, unpacked, apart from its cells."""
MATTER_KEY, STATE_KEY = key_from("level.matter"), key_from("level.state")

HEADER, SECTION_HEADER = struct.Struct("<4sIII"), struct.Struct("<IIII")


class Section(NamedTuple):
    key: int
    items: NDArray[Any]  # its first axis is the rows


def encode(sections: Iterable[Section]) -> bytes:
    return sealed(b"".join(map(_packed, progress.tracked([*sections]))))


def sealed(body: bytes) -> bytes:
    if (size := HEADER.size + len(body)) >> 32:
        raise InputError("the level is past the limit of 4 GiB")
    return HEADER.pack(b"SILT", FORMAT, size, zlib.crc32(body)) + body


def _packed(section: Section) -> bytes:
    rows, size = len(section.items), section.items.itemsize * int(np.prod(section.items.shape[1:]))
    items = np.ascontiguousarray(section.items).reshape(-1).view(np.uint8).reshape(rows, size)
    packed = np.empty(items.size // 4, np.uint8)
    while (used := squeeze(items, packed)) > len(packed):
        packed = np.empty(used, np.uint8)
    return SECTION_HEADER.pack(section.key - 1, size, rows, used) + packed[:used].tobytes()
