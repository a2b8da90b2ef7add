"""How a level file packs an array: each byte of its items in turn, as runs.

A run starts with a number, seven bits to a byte and low bits first, in which the top bit says that more follow. It is
twice the run's length, and 1 more if the one byte that follows repeats. Otherwise the run's bytes follow as they are.
"""

import numpy as np
from numpy.typing import NDArray

from sim.jit.arrays import Array2D
from sim.jit.bits import signed
from sim.jit.kernel import helper, kernel

Bytes = NDArray[np.uint8]
_SHORTEST_REPEAT = 8


@kernel
def squeeze(items: Array2D[np.uint8], packed: Bytes) -> int:
    """Returns how many bytes it takes, and writes as many as fit."""
    used, total = 0, len(items)
    for byte in range(items.shape[1]):
        start = plain = 0
        while start < total:
            stop = start + 1
            while stop < total and items[stop, byte] == items[start, byte]:
                stop += 1
            if stop - start >= _SHORTEST_REPEAT:
                used = _write_run(items, byte, plain, start, False, packed, used)
                used, plain = _write_run(items, byte, start, stop, True, packed, used), stop
            start = stop
        used = _write_run(items, byte, plain, total, False, packed, used)
    return used


@kernel
def expand(packed: Bytes, items: Array2D[np.uint8]) -> bool:
    """Any bytes are safe. False unless they fill `items` exactly, which start as zeros."""
    at = 0
    for byte in range(items.shape[1]):
        done = 0
        while done < len(items):
            number, at = _read_number(packed, at)
            length, step = number >> 1, 1 - (number & 1)
            stop = at + (length if step else 1)
            if not 0 < length <= len(items) - done or stop > len(packed):
                return False
            for nth in range(length if step or packed[at] else 0):
                items[done + nth, byte] = packed[at + nth * step]
            done, at = done + length, stop
    return at == len(packed)


@helper
def _write_run(
    items: Array2D[np.uint8], byte: int, start: int, stop: int, repeats: bool, packed: Bytes, used: int
) -> int:
    number = 2 * (stop - start) + repeats
    while number:
        used, number = _write(packed, used, number & 127 | 128 * (number > 127)), number >> 7
    for nth in range(start, start + 1 if repeats else stop):
        used = _write(packed, used, signed(items[nth, byte]))
    return used


@helper
def _write(packed: Bytes, used: int, value: int) -> int:
    if used < len(packed):
        packed[used] = value
    return used + 1


@helper
def _read_number(packed: Bytes, at: int) -> tuple[int, int]:
    """0 if it is cut short or too long."""
    number = 0
    for nth in range(min(5, len(packed) - at)):
        number |= (signed(packed[at + nth]) & 127) << 7 * nth
        if packed[at + nth] < 128:
            return number, at + nth + 1
    return 0, at
