"""The frames that the worker sends the window. They are plain data that the worker never touches again."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from editor.marks import Mark
from editor.model.device_choice import DeviceStatus
from editor.model.gestures import LogEntry
from editor.model.plots import PlotPoint
from scenes.model.checks import Check, Outcome
from scenes.model.import_origin import Origin
from scenes.model.measure_specs import MeasureSpec
from scenes.objects.listing import Objects
from sim.actors.ants.ants import Census
from sim.actors.bodies.body import Body
from sim.base.units import Region
from sim.model.look import Look
from sim.model.settings import Settings
from sim.model.version import Advice


class PixelPatch(NamedTuple):
    region: Region
    rgba: NDArray[np.uint8]


class CellInfo(NamedTuple):
    """The cell under the pointer."""

    x: int
    y: int
    material: str
    amount: float
    kelvin: float
    overlay: float | None


class TickTimings(NamedTuple):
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
    disk_signature: tuple[int, int] | None  # the file's, when it was opened or saved
    origin: Origin | None  # the image that it was imported from
    unsaved: bool
    revision: int
    size: tuple[int, int]
    settings: Settings
    look: Look | None
    tick: int
    playing: bool
    slowed: bool  # whether the simulation cannot keep up with the chosen speed
    device: DeviceStatus | None  # None unless the graphics card is asked for
    done: Sequence[str]  # the steps of undo, oldest first
    undone: Sequence[str]  # those of redo, next first
    has_live_edits: bool
    later_edits: int
    next_edit_tick: int | None
    entries: Sequence[LogEntry]
    firings: Sequence[tuple[int, str]]  # the tick and the trigger of each, as far as this run has been
    furthest_tick: int
    history_bytes: int
    checks: tuple[Check, ...]
    outcomes: Sequence[Outcome]  # of the checks that have been run since the last change
    recorded_frames: int | None

    @property
    def building(self) -> bool:
        return self.tick == 0 and not self.playing


class WorldUpdate(NamedTuple):
    """What is new in one world."""

    patches: Sequence[PixelPatch]
    timings: TickTimings | None


class ComparisonStatus(NamedTuple):
    """The state of an A/B."""

    changes: Mapping[str, Any]
    settings: Settings  # B's
    first_difference: int | None
    plots: Mapping[MeasureSpec, Sequence[PlotPoint]]
    outcomes: Sequence[Outcome]  # B's
    differences: str  # in words, while the Difference view is shown


@dataclass(frozen=True, kw_only=True)
class Frame:
    status: Status
    answered: int  # how many requests it includes
    sides: Sequence[WorldUpdate]  # A, and during an A/B also B
    comparison: ComparisonStatus | None
    paint_ms: float
    volumes: Mapping[str, float]
    bodies: Sequence[Body]
    objects: Objects
    ants: Census
    player: tuple[float, float] | None
    cell_info: CellInfo | None
    marks: Sequence[Mark]
    advice: Advice | None
    remark: str  # on the last gesture, such as why it changed nothing


class Task(NamedTuple):
    """Something slow that the worker is doing."""

    label: str
    fraction: float | None = None
    can_cancel: bool = False
