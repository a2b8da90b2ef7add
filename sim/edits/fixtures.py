"""Edits that place something lasting in the world, other than cells and bodies."""

from dataclasses import replace
from typing import Annotated, ClassVar

from msgspec import Meta, structs

from sim.base.chain import Chain
from sim.base.limits import MAX_COORDINATE, MAX_TICK
from sim.base.references import Refers
from sim.base.units import Cell, Extent, Label, Name, Point, Region, Tick
from sim.edits.edit import Edit
from sim.model.fixtures import ANY_LOOSE
from sim.model.materials import MaterialTable
from sim.model.settings import Settings

Side = Annotated[float, Meta(gt=0, le=MAX_COORDINATE)]
Property = bool | Annotated[int, Meta(ge=-(2**53), le=2**53)] | float | Annotated[str, Meta(max_length=100_000)]
PropertyName = Annotated[str, Meta(min_length=1, max_length=200)]


class _Source(Edit, frozen=True, kw_only=True):
    refers: ClassVar[Refers] = {"name": "source"}

    name: Label = ""  # for a `switch`
    at: Cell
    size: Extent = (1, 1)
    until: Tick | None = None  # the first tick at which it does nothing; with 0 it waits for a `switch`

    @property
    def region(self) -> Region:
        return Region(*self.at, *self.size)


class Emitter(_Source, frozen=True, kw_only=True, tag="emitter"):
    """Refills the air in its rectangle each tick."""

    material: Name

    def named_materials(self) -> dict[str, str]:
        return {".material": self.material}

    def revise(self, settings: Settings) -> Settings:
        return replace(super().revise(settings), sources=settings.sources.plus(self))

    def exchange(self, materials: MaterialTable) -> tuple[int, int]:
        return 0, materials.id_of(self.material)


class Drain(_Source, frozen=True, kw_only=True, tag="drain"):
    """Empties its rectangle each tick, of one material or of all loose matter."""

    material: Name | None = None

    def named_materials(self) -> dict[str, str]:
        return {".material": self.material} if self.material else {}

    def revise(self, settings: Settings) -> Settings:
        return replace(super().revise(settings), sources=settings.sources.plus(self))

    def exchange(self, materials: MaterialTable) -> tuple[int, int]:
        return materials.id_of(self.material) if self.material else ANY_LOOSE, 0


class Switch(Edit, frozen=True, kw_only=True, tag="switch"):
    """Starts or stops the emitters and drains of a name."""

    refers: ClassVar[Refers] = {"source": "source"}

    source: Label
    on: bool = True
    ticks: Tick | None = None  # for which it then runs; left out, for good

    def revise(self, settings: Settings) -> Settings:
        until = 0 if not self.on else None if self.ticks is None else min(self.tick + self.ticks, MAX_TICK)
        sources = (
            structs.replace(each, until=until)
            if isinstance(each, Emitter | Drain) and each.name and each.name.casefold() == self.source.casefold()
            else each
            for each in settings.sources
        )
        return replace(settings, sources=Chain(sources))


class Marker(Edit, frozen=True, kw_only=True, tag="marker"):
    """A point or an area that the game cares about, such as a spawn."""

    refers: ClassVar[Refers] = {"name": "marker"}

    name: Label
    at: Point
    type: Label = ""
    size: tuple[Side, Side] | None = None  # of an area, whose top-left corner is `at`
    properties: Annotated[dict[PropertyName, Property], Meta(max_length=1_000)] = {}  # noqa: RUF012

    def revise(self, settings: Settings) -> Settings:
        return replace(settings, markers=settings.markers.plus(self))
