"""What the worker tells the window. All of it is plain data that the worker never touches again."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sim.bodies.body import Body
from sim.settings import Settings
from sim.units import Region


class Patch(NamedTuple):
    region: Region
    rgba: NDArray[np.uint8]


class Probe(NamedTuple):
    """The cell under the pointer."""

    x: int
    y: int
    material: str
    amount: float
    kelvin: float
    overlay: float | None


class Sample(NamedTuple):
    """The cost of the ticks since the last frame."""

    ticks: int
    stages: Mapping[str, float]  # mean milliseconds a tick
    active: int


@dataclass(frozen=True, kw_only=True)
class Status:
    """The state of the document and of the clock."""

    opened: int  # how many documents there have been
    title: str
    about: str
    path: Path | None
    unsaved: bool
    size: tuple[int, int]
    settings: Settings
    tick: int
    playing: bool
    slowed: bool  # whether the simulation cannot keep up with the chosen speed
    undo: str | None
    redo: str | None
    has_live_edits: bool
    later_edits: int
    next_edit_tick: int | None

    @property
    def building(self) -> bool:
        return self.tick == 0 and not self.playing


@dataclass(frozen=True, kw_only=True)
class Frame:
    status: Status
    answered: int  # how many requests it includes
    patches: Sequence[Patch]
    paint_ms: float
    sample: Sample | None
    volumes: Mapping[str, float]
    bodies: Sequence[Body]
    probe: Probe | None


class Task(NamedTuple):
    """Something slow that the worker is doing."""

    label: str
    fraction: float | None = None
    can_cancel: bool = False
