"""What all edits have in common."""

from typing import TYPE_CHECKING

from msgspec import Struct

from sim.settings import Settings
from sim.units import Tick

if TYPE_CHECKING:
    from sim.world import World


class Edit(Struct, frozen=True, kw_only=True, omit_defaults=True, tag_field="op"):
    """One entry of a scene's log: plain data, the same in a file, in a test and from the window."""

    tick: Tick = 0

    def named_materials(self) -> dict[str, str]:
        """The materials that it names, by their place in it."""
        return {}

    def revise(self, settings: Settings) -> Settings:
        """The settings after this edit. It raises `InputError` if the edit cannot be made under them."""
        for place, name in self.named_materials().items():
            settings.materials.id_of(name, place)
        return settings

    def apply(self, world: "World") -> None:
        """Changes cells and bodies, once `revise` has passed."""
