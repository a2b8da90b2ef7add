"""Edits that place something lasting in the world, other than cells and bodies."""

from dataclasses import replace

from sim.base.units import Cell, Extent, Label, Name, Point, Region, Tick
from sim.edits.edit import Edit
from sim.model.fixtures import ANY_LOOSE
from sim.model.materials import MaterialTable
from sim.model.settings import Settings


class _Source(Edit, frozen=True, kw_only=True):
    at: Cell
    size: Extent = (1, 1)
    until: Tick | None = None  # the first tick at which it does nothing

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


class Marker(Edit, frozen=True, kw_only=True, tag="marker"):
    """A point that the game cares about, such as a spawn."""

    name: Label
    at: Point

    def revise(self, settings: Settings) -> Settings:
        return replace(settings, markers=settings.markers.plus(self))
