"""What a world needs from each of its actors, and what they may know of it."""

from collections.abc import Mapping
from typing import Protocol, TypeVar

from sim.base.units import Region
from sim.cells.store import Cells
from sim.model.settings import Settings

State = TypeVar("State")


class Host(Protocol):
    """A world, as its actors see it."""

    size: tuple[int, int]
    settings: Settings
    cells: Cells
    tick: int

    def notify(self, notice: str) -> None: ...


class Actor(Protocol[State]):
    """All the things of one kind that are not cells. `State` is their part of a keyframe or a file, as plain data."""

    def save(self) -> State | None:
        """None if there is nothing to save."""

    def restore(self, state: State) -> None:
        """Called on a new world, once its cells are in place. The state has passed its checks, but may not fit."""

    def shift(self, state: State, frame: Region) -> State:
        """The state as it lies in a world that is cropped or extended to `frame`."""

    def carried(self) -> Mapping[str, int]:
        """How much of each material it holds outside the grid, in the units of a cell's amount."""
        return {}

    def notice_settings(self, before: Settings) -> None:
        """Called when the world's settings have changed."""
        return
