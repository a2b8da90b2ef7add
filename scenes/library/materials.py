"""Materials that travel between scenes, with their reactions."""

from collections.abc import Collection, Iterable, Mapping
from itertools import count
from typing import Any, Self

import msgspec
from msgspec import Struct

from scenes.model.material_entries import read_entries
from scenes.model.material_names import is_own, with_names
from sim.base.errors import InputError
from sim.base.limits import MAX_MATERIALS
from sim.base.units import Name
from sim.model.editions import built_ins
from sim.model.material import Material
from sim.model.materials import MaterialTable
from sim.model.reactions import Reaction
from sim.model.settings import Settings

FORMAT = 1


class MaterialSet(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """Its keys are those of a scene file. Any material that it names and does not list is a built-in one."""

    format: int
    materials: dict[Name, dict[str, Any]] = {}
    reactions: tuple[Reaction, ...] = ()

    @classmethod
    def of(cls, settings: Settings, names: Iterable[str], **fields: Any) -> Self:
        """Some materials, spelt out in full, and each of the scene's own that they turn into or react with."""
        table, kept = settings.materials, dict.fromkeys(names)
        while True:
            reactions = tuple(each for each in table.reactions if not each.pair.isdisjoint(kept))
            named = table.with_links(kept).union(*(each.names for each in reactions))
            if not (more := [name for name in table if name in named and name not in kept and is_own(settings, name)]):
                materials = {name: msgspec.to_builtins(table[name]) for name in kept}
                return cls(format=FORMAT, materials=materials, reactions=reactions, **fields)
            kept |= dict.fromkeys(more)

    def table(self) -> MaterialTable:
        """With the built-in materials. Making it checks them."""
        return MaterialTable.of(read_entries(self.materials), reactions=self.reactions)

    def replacing(self, table: MaterialTable) -> MaterialTable:
        """A scene's table, in which these materials and their reactions take the place of any of the same names."""
        return self._joining(table, {name: name for name in self.materials}, self.materials)

    def beside(self, table: MaterialTable, renaming: bool = True) -> tuple[MaterialTable, dict[str, str]]:
        """A scene's table with what it lacks of these, and the new name of each that it has in another form."""
        own = self.table()
        described = (name for name, entry in self.materials.items() if entry and renaming)
        clashing = {name for name in described if name in table and table[name] != own[name]}
        while more := {name for name in self.materials if _is_linked(own[name], clashing)} - clashing:
            clashing |= more
        for number in count(2):
            names = {name: f"{name[:190]} {number}" for name in clashing}
            wanted = {new: with_names(own[old], names) for old, new in names.items()}
            if all(new not in self.materials and table.get(new, each) == each for new, each in wanted.items()):
                break
        added = [name for name in self.materials if names.get(name, name) not in table]
        return self._joining(table, names, added) if added else table, names

    def _joining(self, table: MaterialTable, names: Mapping[str, str], added: Collection[str]) -> MaterialTable:
        own = self.table()
        new = {names.get(name, name): with_names(own[name], names) for name in added}
        if len(materials := {**table, **new}) > MAX_MATERIALS:
            raise InputError(f"the scene would have {len(materials)} materials; the limit is {MAX_MATERIALS}")
        kept = (each for each in table.reactions if each.pair.isdisjoint(new) or not each.pair <= own.keys())
        brought = (each for each in with_names(own.reactions, names) if not each.pair.isdisjoint(new))
        return MaterialTable(materials, (*kept, *(each for each in brought if each.names <= materials.keys())))


def changed_materials(settings: Settings, names: Collection[str]) -> list[str]:
    """Those among some materials, and what they turn into, that another scene would not have as they are here."""
    table, standard = settings.materials, built_ins(settings.edition).materials
    needed = table.with_links(names) - {"air"}
    return [name for name in table if name in needed and table[name] != standard.get(name)]


def _is_linked(material: Material, names: Collection[str]) -> bool:
    return with_names(material, dict.fromkeys(names, "")) != material
