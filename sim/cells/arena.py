"""Working memory for compiled code, which cannot allocate: it names an array, and the host provides it.

An array lasts until the host forgets it, which must change no result. The host is called only when one has to be made
or to grow, and then every earlier view of it is out of date.
"""

import ctypes
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

from sim.cells.bounds import Bounds
from sim.jit.arrays import Array2D
from sim.jit.kernel import helper, routine
from sim.jit.keys import key_from, key_of, keyed
from sim.jit.pointers import array_at, call_at

Directory = Array2D[np.int64]
"""An arena as kernels receive it: a hash table with a row for each array. The last row has the host's address."""

KEY, ADDRESS, LENGTH = range(3)
ROWS = 512

_Provide = ctypes.CFUNCTYPE(ctypes.c_int64, ctypes.c_int64, ctypes.c_int64)
_known: dict[int, "Scratch"] = {}


@keyed
@dataclass(frozen=True)
class Scratch:
    """The name and type of an array. It starts as zeros, unless it is a table, which `make` builds from the world."""

    name: str
    dtype: DTypeLike
    make: Callable[[Any], Any] | None = None
    bounds: Bounds | None = field(default=None, compare=False)  # if a level file holds it
    least: int = 0  # the length that it has before anyone asks for room
    lasting: bool = False  # whether a game's runtime keeps it when the settings change

    def __post_init__(self) -> None:
        if (other := _known.setdefault(self.key, self)).name != self.name or other.dtype != self.dtype:
            raise ValueError(f"{self.name!r} and {other.name!r} have the same key")

    @property
    def key(self) -> int:
        return key_from(self.name)


def is_scratch(key: int) -> bool:
    return key in _known


class Arena:
    """The host. `subject` is what tables are made from."""

    def __init__(self, subject: Any = None) -> None:
        self.directory: Directory = np.zeros((ROWS + 1, 3), np.int64)
        self.failure: BaseException | None = None  # why it could not provide. A kernel can only raise `MemoryError`
        self._subject = subject
        self._arrays: dict[int, NDArray[Any]] = {}
        self._callback = _Provide(self._answer)
        self.directory[ROWS, ADDRESS] = ctypes.cast(self._callback, ctypes.c_void_p).value or 0

    def __getitem__(self, scratch: Scratch) -> NDArray[Any]:
        """The array as it is now."""
        if (key := scratch.key) not in self._arrays:
            self.provide(key, 0)
        return self._arrays[key]

    def forget(self, scratch: Scratch | None = None) -> None:
        """One array, or all."""
        for key in [scratch.key] if scratch else list(self._arrays):
            self._arrays.pop(key, None)
            self.directory[self.directory[:, KEY] == key, ADDRESS:] = 0

    def provide(self, key: int, length: int) -> None:
        scratch, old = _known[key], self._arrays.get(key)
        if scratch.make:
            kind = np.dtype(scratch.dtype)
            array = np.array(scratch.make(self._subject), kind.base, order="C").reshape(-1, *kind.shape)
        else:
            array = np.zeros(max(length if old is None else length + length // 2, scratch.least), scratch.dtype)
            if old is not None:
                array[: len(old)] = old[: len(array)]
        self._arrays[key], row = array, key % ROWS
        while self.directory[row, KEY] not in (0, key):
            row = (row + 1) % ROWS
        self.directory[row] = key, array.ctypes.data, len(array)

    def _answer(self, key: int, length: int) -> int:
        try:
            self.provide(key, length)
        except BaseException as error:  # ctypes would print it and go on
            self.failure = error
            return 0
        return 1


@helper
def room(arena: Directory, scratch: Scratch, length: int = 0) -> NDArray[Any]:
    """The whole of an array, which is made at least so long. It keeps what it held."""
    row = _row_with_room(arena, key_of(scratch), length)
    return array_at(arena[row, ADDRESS], scratch, (arena[row, LENGTH],))


@helper
def shaped(arena: Directory, scratch: Scratch, shape: tuple[int, ...]) -> NDArray[Any]:
    """The start of an array, in a given shape."""
    length = 1
    for side in shape:
        length *= side
    return array_at(arena[_row_with_room(arena, key_of(scratch), length), ADDRESS], scratch, shape)


@helper
def appended(arena: Directory, scratch: Scratch, totals: NDArray[np.int64], which: int) -> int:
    """Makes room for one more item in an array whose length is `totals[which]`, and returns its index."""
    totals[which] += 1
    _row_with_room(arena, key_of(scratch), totals[which])
    return totals[which] - 1


@helper
def resized(arena: Directory, scratch: Scratch, length: int) -> NDArray[Any]:
    """For an array that is a list, and so has no spare room that `room` would show. New items hold anything."""
    arena[_row_with_room(arena, key_of(scratch), length), LENGTH] = length
    return room(arena, scratch)


@helper
def extended(arena: Directory, scratch: Scratch, more: int) -> NDArray[Any]:
    """Lengthens a list, and returns the new items."""
    length = len(room(arena, scratch))
    return resized(arena, scratch, length + more)[length:]


@helper
def remove(arena: Directory, scratch: Scratch, start: int, count: int) -> None:
    """Closes a gap in a list."""
    items = room(arena, scratch)
    for nth in range(start, len(items) - count):
        items[nth] = items[nth + count]
    if len(items) == count:
        release(arena, scratch)
    resized(arena, scratch, len(items) - count)


@helper
def is_made(arena: Directory, scratch: Scratch) -> bool:
    return arena[_row_of(arena, key_of(scratch)), ADDRESS] != 0


@helper
def release(arena: Directory, scratch: Scratch) -> None:
    """Gives back a large array that is seldom needed."""
    ask_host(arena, key_of(scratch), 0)


@routine
def ask_host(arena: Directory, key: int, length: int) -> None:
    if call_at(arena[ROWS, ADDRESS], key, length) != 1:
        raise MemoryError


@routine
def _row_with_room(arena: Directory, key: int, length: int) -> int:
    row = _row_of(arena, key)
    if arena[row, ADDRESS] == 0 or arena[row, LENGTH] < length:
        ask_host(arena, key, length)
        return _row_of(arena, key)
    return row


@helper
def _row_of(arena: Directory, key: int) -> int:
    """Its row, or the empty one that it would take."""
    row = key & (ROWS - 1)
    while arena[row, KEY] != key and arena[row, KEY] != 0:
        row = (row + 1) & (ROWS - 1)
    return row
