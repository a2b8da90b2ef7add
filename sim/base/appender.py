"""Appends to an array without copying all of it each time."""

from typing import Any

import numpy as np
from numpy.typing import NDArray


class Appender:
    """It keeps room after the array that it last returned, and starts afresh when it is given another."""

    def __init__(self) -> None:
        self._room: NDArray[Any] = np.zeros(0)
        self._last: NDArray[Any] | None = None

    def joined(self, array: NDArray[Any], new: NDArray[Any]) -> NDArray[Any]:
        count = len(array) + len(new)
        if array is not self._last or count > len(self._room):
            self._room = np.zeros(2 * count, array.dtype)
            self._room[: len(array)] = array
        self._room[len(array) : count] = new
        self._last = self._room[:count]
        return self._last
