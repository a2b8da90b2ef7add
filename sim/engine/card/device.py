"""What the engine asks of a graphics card."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol

import numpy as np

from sim.base.errors import InputError
from sim.jit.arrays import Array2D, Array3D


class DeviceError(InputError):
    """There is no card, or it cannot take a world. The text says why."""


class Upload(NamedTuple):
    """A world, as a card receives it."""

    size: tuple[int, int]
    closed: tuple[bool, ...]  # the left, top, right and bottom edges
    texels: Array3D[np.uint32]  # see `sim.engine.card.texels`
    materials: Array2D[np.uint8]  # the kind, weight and pace of each id, and a spare byte


class DeviceWorld(Protocol):
    """The cells of one world, on a card."""

    def step(self, tick: int, dice: Sequence[int]) -> None:
        """Runs the tick that starts at `tick`, with the dice of each sweep. It need not wait for the result."""

    def read(self) -> Array3D[np.uint32]:
        """The cells after the latest step, each `MARKED` if it was active in it."""

    def last_change(self) -> int:
        """The tick that ended the latest step in which anything changed, or 0."""

    def release(self) -> None: ...


class Device(Protocol):
    """Only the thread that opened it may use it."""

    name: str

    def load(self, upload: Upload) -> DeviceWorld:
        """It may raise `DeviceError`."""

    def close(self) -> None: ...
