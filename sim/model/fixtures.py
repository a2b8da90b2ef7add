"""What stands in a scene and is neither a cell nor an actor: emitters, drains, markers and the sea."""

from collections.abc import Mapping
from typing import Protocol

from sim.base.units import Point, Region
from sim.model.materials import MaterialTable

SEA_MATERIAL = "water"


ANY_LOOSE = -1
"""In place of a material's id: all but air and static matter."""


class Source(Protocol):
    """An emitter or a drain."""

    @property
    def name(self) -> str: ...

    @property
    def region(self) -> Region: ...

    @property
    def until(self) -> int | None: ...

    def exchange(self, materials: MaterialTable) -> tuple[int, int]:
        """The ids of what it takes away and what it leaves."""


class Landmark(Protocol):
    """A marker."""

    @property
    def name(self) -> str: ...

    @property
    def at(self) -> Point: ...

    @property
    def type(self) -> str: ...

    @property
    def size(self) -> Point | None: ...

    @property
    def properties(self) -> Mapping[str, bool | int | float | str]: ...
