"""What all edits have in common."""

from collections.abc import Iterable
from typing import ClassVar, Self

from msgspec import Struct

from sim.base.references import Refers
from sim.base.shifting import shifted
from sim.base.units import Region, Tick
from sim.model.settings import Settings
from sim.world.world import World


class Edit(Struct, frozen=True, kw_only=True, omit_defaults=True, tag_field="op"):
    """One entry of a scene's log: plain data, the same in a file, in a test and from the window."""

    refers: ClassVar[Refers] = {}

    tick: Tick = 0

    def named_materials(self) -> dict[str, str]:
        """The materials that it names, by their place in it."""
        return {}

    def shifted(self, frame: Region) -> Self:
        """The same edit, for a world that is cropped or extended to `frame`."""
        return shifted(self, frame)

    def revise(self, settings: Settings) -> Settings:
        """The settings after this edit. It raises `InputError` if the edit cannot be made under them."""
        for place, name in self.named_materials().items():
            settings.materials.id_of(name, place)
        return settings

    def require(self, world: World) -> None:
        """Refuses a new edit that lacks something in the world. One that is replayed only leaves a notice."""

    def apply(self, world: World) -> None:
        """Changes cells and bodies, once `revise` has passed."""


def revised(settings: Settings, edits: Iterable[Edit]) -> Settings:
    """The settings after some edits. It raises `InputError` at the first that they refuse."""
    for edit in edits:
        settings = edit.revise(settings)
    return settings
