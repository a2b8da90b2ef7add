"""Materials: what each is like, and the table of those in one scene."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from functools import partial
from itertools import count
from typing import Any

import msgspec
import numpy as np
from numpy.typing import NDArray

from sim.base.errors import InputError, unknown, within
from sim.base.limits import MAX_MATERIALS
from sim.base.validation import convert
from sim.cells.grid import AIR, FIRE, GAS, LIQUID, POWDER, STATIC, WALL_WEIGHT
from sim.cells.properties import LINKS, NUMBERS, PROPERTIES
from sim.model.editions import FIRST, BuiltIns, built_ins
from sim.model.material import Material
from sim.model.reactions import Reaction, check_reactions, inherited
from sim.model.roles import check_role

KINDS = {"air": AIR, "gas": GAS, "fire": FIRE, "liquid": LIQUID, "powder": POWDER, "static": STATIC}


Entry = Mapping[str, Any]
"""A scene's word on one material: any properties of `Material`, and optionally the material that it is `like`."""


_NOT_FOR_AIR = ("temperature", "keeps_temperature", "heats_to", "cools_to")


def built_in(edition: int = FIRST) -> Mapping[str, Material]:
    return built_ins(edition).materials


class MaterialTable(Mapping[str, Material]):
    """The materials of one scene, by name. A cell holds its material's position here; air is always first."""

    def __init__(self, materials: Mapping[str, Material], reactions: Iterable[Reaction] = ()) -> None:
        self._materials = dict(materials)
        self.reactions = tuple(reactions)
        self.names = tuple(materials)
        self._ids = {name: position for position, name in enumerate(self.names)}
        for name in self.names:
            with within(f".{name}"):
                self._check(name)
        self.records = self._compile()
        self.has_heavy_gas = any(each.kind == "gas" and each.density > self["air"].density for each in self.values())

    @classmethod
    def of(
        cls,
        entries: Mapping[str, Entry],
        used: Collection[str] = (),
        reactions: Sequence[Reaction] = (),
        complete: bool = False,
        edition: int = FIRST,
    ) -> "MaterialTable":
        """The built-in materials and reactions with a scene's own. An error's place starts at the scene's keys.

        `complete` says that `reactions` has all that there are between the entries, as in a saved scene.
        """
        standard = built_ins(edition)
        with within(".materials"):
            _check_count(entries)
            materials, origins = dict(standard.materials), {name: name for name in standard.materials}
            for name in entries:
                materials[name], origins[name] = _derive(name, entries, standard)
        with within(".reactions"):
            check_reactions(reactions, materials)
        given = inherited(standard.reactions, origins)
        given = (each for each in given if not (complete and each.pair <= entries.keys()))
        merged = {each.pair: each for each in (*given, *reactions)}.values()
        needed = {"air", *entries, *used, *(name for each in reactions for name in each.names)}
        with within(".materials"):
            kept = _fitting(materials, merged, needed)
            return cls(kept, (each for each in merged if each.names <= kept.keys()))

    def __getitem__(self, name: str) -> Material:
        return self._materials[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self.names)

    def __len__(self) -> int:
        return len(self.names)

    def ids_of(self, names: Iterable[str]) -> NDArray[np.uint8]:
        return np.array([self.id_of(name) for name in names], np.uint8)

    def positions_in(self, names: Sequence[str]) -> NDArray[np.uint8]:
        """For each id, where its material is in `names`, or 0. It undoes `ids_of`."""
        positions = np.zeros(len(self), np.uint8)
        positions[self.ids_of(names)] = np.arange(len(names))
        return positions

    def id_of(self, name: str, place: str = "") -> int:
        if name not in self._ids:
            raise unknown("material", name, self.names, place)
        return self._ids[name]

    def column(self, key: str) -> list[Any]:
        """One property of each material, by id."""
        return [getattr(material, key) for material in self.values()]

    def with_links(self, names: Collection[str]) -> set[str]:
        """`names`, and every material that they can turn into."""
        return _with_links(self, self.reactions, names)

    def changed(self, name: str, key: str, value: object) -> "MaterialTable":
        """A copy in which one property of one material differs."""
        self.id_of(name)
        material = convert({**msgspec.structs.asdict(self[name]), key: value}, Material)
        return MaterialTable({**self, name: material}, self.reactions)

    def with_copy(self, name: str, model: str, material: Material) -> "MaterialTable":
        """A copy with one more material, which reacts as its model does."""
        heirs = (each.for_heir(model, name) for each in self.reactions if model in each.between)
        return MaterialTable({**self, name: material}, [*self.reactions, *heirs])

    def free_name(self, name: str) -> str:
        """The name itself, or with the first number that makes it no material's."""
        return next(each for nth in count(1) if (each := f"{name} {nth}" if nth > 1 else name) not in self)

    def in_edition(self, old: int, new: int) -> "MaterialTable":
        """A copy in which every property and reaction that is as built into one edition is as in the other."""
        before, after = built_ins(old), built_ins(new)
        materials = {
            name: _rebased(material, before.materials[name], after.materials[name])
            if name in before.materials.keys() - before.later - after.later
            else material
            for name, material in self.items()
        }
        own = (each for each in self.reactions if each not in before.reactions)
        added = (each for each in after.reactions if each in self.reactions or each not in before.reactions)
        reactions = {each.pair: each for each in (*added, *own) if each.names <= materials.keys()}
        return MaterialTable(materials, reactions.values())

    def _check(self, name: str) -> None:
        material = self[name]
        if name == "all":
            raise InputError("'all' cannot name a material, because `over` uses it")
        if (name == "air") != (material.kind == "air"):
            raise InputError("air, and only air, has the kind 'air'", ".kind")
        if name == "air" and material.flammability:
            raise InputError("air cannot burn", ".flammability")
        if name == "air" and material.settles_to:
            raise InputError("air cannot settle", ".settles_to")
        if name == "air" and (key := next(filter(partial(getattr, material), _NOT_FOR_AIR), None)):
            raise InputError("air takes the ambient temperature, and has one phase", f".{key}")
        if material.heats_to and material.cools_to and material.cools_at > material.heats_at:
            raise InputError(f"it must not be above `heats_at` ({material.heats_at:g})", ".cools_at")
        if material.kind in ("powder", "liquid") and material.density <= self["air"].density:
            raise InputError(f"a {material.kind} must be denser than air ({self['air'].density})", ".density")
        for link, target in _links(material):
            self.id_of(target, f".{link}")
        check_role(material, self)

    def _compile(self) -> np.ndarray[Any, Any]:
        densities = sorted({material.density for material in self.values() if material.kind != "static"})
        if len(densities) > WALL_WEIGHT:
            raise InputError(f"loose materials can have at most {WALL_WEIGHT} different densities")
        records = np.zeros(MAX_MATERIALS, PROPERTIES)
        for position, material in enumerate(self.values()):
            weight = WALL_WEIGHT if material.kind == "static" else densities.index(material.density)
            links = (self._ids.get(getattr(material, link), 0) for link in LINKS)
            numbers = (getattr(material, name) for name in NUMBERS)
            records[position] = (KINDS[material.kind], weight, *bytes.fromhex(material.color[1:]), *links, *numbers)
        return records


def _derive(name: str, entries: Mapping[str, Entry], standard: BuiltIns) -> tuple[Material, str]:
    """An entry's material, and the built-in one that `like` leads back to ("" if it leads to the defaults)."""
    chain: list[str] = []
    source: str | None = name
    while source is not None and source in entries and source not in chain:
        chain.append(source)
        source = entries[source].get("like", source if source in standard.materials.keys() - standard.later else None)
    if source is not None and source not in standard.materials:
        place = f".{chain[-1]}.like"
        if source in chain:
            raise InputError(f"{source!r} is like itself, through {' and '.join(chain)}", place)
        raise unknown("material", source, [*standard.materials, *entries], place)
    material = standard.materials[source] if source else Material()
    for link in reversed(chain):
        changes = {key: value for key, value in entries[link].items() if key != "like"}
        material = msgspec.structs.replace(material, **changes)
    return material, source or ""


def _rebased(material: Material, before: Material, after: Material) -> Material:
    kept = (key for key in Material.__struct_fields__ if getattr(material, key) != getattr(before, key))
    return msgspec.structs.replace(after, **{key: getattr(material, key) for key in kept})


def _links(material: Material) -> list[tuple[str, str]]:
    """The properties by which a material can turn into another, with what each names."""
    links = ((link, getattr(material, link)) for link in LINKS if link != "burns_to" or material.flammability)
    return [(link, target) for link, target in links if target]


def _with_links(materials: Mapping[str, Material], reactions: Collection[Reaction], names: Collection[str]) -> set[str]:
    found: set[str] = set()
    while new := (materials.keys() & names) - found:
        found |= new
        names = {target for name in new for _, target in _links(materials[name])}
        names.update(name for each in reactions if each.chance and each.pair <= found for name in each.become)
    return found


def _fitting(
    materials: Mapping[str, Material], reactions: Collection[Reaction], names: Collection[str]
) -> dict[str, Material]:
    """All the materials if they fit in a table. If not, those that `names` can do without make room."""
    needed = _with_links(materials, reactions, names)
    _check_count(needed)
    spare = [name for name in materials if name not in needed][: MAX_MATERIALS - len(needed)]
    kept = _with_links(materials, reactions, {*needed, *spare})
    kept = kept if len(kept) <= MAX_MATERIALS else needed
    return {name: material for name, material in materials.items() if name in kept}


def _check_count(names: Collection[str]) -> None:
    if len(names) > MAX_MATERIALS:
        raise InputError(f"{len(names)} materials are in use; the limit is {MAX_MATERIALS}")
