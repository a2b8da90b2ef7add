"""Materials: what each is like, and the table of those in one scene."""

from collections.abc import Collection, Iterator, Mapping
from functools import cache
from typing import Annotated, Any, Literal

import msgspec
import numpy as np
from msgspec import Meta, Struct

import resources
from sim.cells.grid import AIR, FIRE, GAS, LIQUID, POWDER, STATIC, WALL_WEIGHT
from sim.errors import InputError, unknown, within
from sim.limits import MAX_MATERIALS
from sim.reading import convert
from sim.units import Color, Fraction, Label, Name

KINDS = {"air": AIR, "gas": GAS, "fire": FIRE, "liquid": LIQUID, "powder": POWDER, "static": STATIC}

Entry = Mapping[str, Any]
"""A scene's word on one material: any properties of `Material`, and optionally the material that it is `like`."""


class Material(Struct, frozen=True, kw_only=True):
    kind: Literal["static", "powder", "liquid", "gas", "fire", "air"] = "static"
    about: Label = ""
    color: Color = "#a0a0a0"
    grain: Fraction = 0.3
    opacity: Fraction = 1.0
    glow: Fraction = 0.0
    density: Annotated[float, Meta(gt=0, le=1_000)] = 1.0
    hardness: Annotated[float, Meta(ge=0, le=1_000)] = 0.0
    friction: Annotated[float, Meta(ge=0, le=10)] = 0.7
    restitution: Fraction = 0.2
    repose_degrees: Annotated[float, Meta(ge=5, le=85)] = 34.0
    cohesion: Fraction = 0.0
    flow_distance: Annotated[int, Meta(ge=0, le=16)] = 4
    flammability: Fraction = 0.0
    burn_ticks: Annotated[int, Meta(ge=1, le=60_000)] = 40
    burns_to: Name = "fire"
    quenches: bool = False


# Properties that name another material. Kernels receive its id.
_LINKS = ("burns_to",)
_NUMBERS = tuple(
    (field.name, np.float64 if isinstance(field.default, float) else np.int64)
    for field in msgspec.structs.fields(Material)
    if not isinstance(field.default, str)
)
_RECORD = np.dtype([(name, np.int64) for name in ("kind", "weight", "red", "green", "blue", *_LINKS)] + [*_NUMBERS])


@cache
def built_in() -> Mapping[str, Material]:
    return msgspec.json.decode(resources.read("materials.json"), type=dict[str, Material])


class MaterialTable(Mapping[str, Material]):
    """The materials of one scene, by name. A cell holds its material's position here; air is always first."""

    def __init__(self, materials: Mapping[str, Material]) -> None:
        self._materials = dict(materials)
        self.names = tuple(materials)
        self._ids = {name: position for position, name in enumerate(self.names)}
        for name in self.names:
            with within(f".{name}"):
                self._check(name)
        self.records = self._compile()
        self.has_heavy_gas = any(each.kind == "gas" and each.density > self["air"].density for each in self.values())

    @classmethod
    def of(cls, entries: Mapping[str, Entry], used: Collection[str] = ()) -> "MaterialTable":
        """The built-in materials with a scene's entries. If they do not all fit, unused built-in ones make room."""
        materials = {**built_in(), **{name: _derive(name, entries) for name in entries}}
        needed = _with_links(materials, {"air", *entries, *used})
        if len(needed) > MAX_MATERIALS:
            raise InputError(f"{len(needed)} materials, with the built-in ones in use; the limit is {MAX_MATERIALS}")
        spare = [name for name in materials if name not in needed][: MAX_MATERIALS - len(needed)]
        kept = _with_links(materials, {*needed, *spare})
        kept = kept if len(kept) <= MAX_MATERIALS else needed
        return cls({name: material for name, material in materials.items() if name in kept})

    def __getitem__(self, name: str) -> Material:
        return self._materials[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self.names)

    def __len__(self) -> int:
        return len(self.names)

    def id_of(self, name: str, place: str = "") -> int:
        if name not in self._ids:
            raise unknown("material", name, self.names, place)
        return self._ids[name]

    def with_links(self, names: Collection[str]) -> set[str]:
        """`names`, and every material that they can turn into."""
        return _with_links(self, names)

    def changed(self, name: str, key: str, value: object) -> "MaterialTable":
        """A copy in which one property of one material differs."""
        self.id_of(name)
        return MaterialTable({**self, name: convert({**msgspec.structs.asdict(self[name]), key: value}, Material)})

    def _check(self, name: str) -> None:
        material = self[name]
        if name == "all":
            raise InputError("'all' cannot name a material, because `over` uses it")
        if (name == "air") != (material.kind == "air"):
            raise InputError("air, and only air, has the kind 'air'", ".kind")
        if name == "air" and material.flammability:
            raise InputError("air cannot burn", ".flammability")
        if material.kind in ("powder", "liquid") and material.density <= self["air"].density:
            raise InputError(f"a {material.kind} must be denser than air ({self['air'].density})", ".density")
        for link, target in _links(material):
            self.id_of(target, f".{link}")

    def _compile(self) -> np.ndarray[Any, Any]:
        densities = sorted({material.density for material in self.values() if material.kind != "static"})
        if len(densities) > WALL_WEIGHT:
            raise InputError(f"loose materials can have at most {WALL_WEIGHT} different densities")
        records = np.zeros(MAX_MATERIALS, _RECORD)
        for position, material in enumerate(self.values()):
            weight = WALL_WEIGHT if material.kind == "static" else densities.index(material.density)
            links = (self._ids.get(getattr(material, link), 0) for link in _LINKS)
            numbers = (getattr(material, name) for name, _ in _NUMBERS)
            records[position] = (KINDS[material.kind], weight, *bytes.fromhex(material.color[1:]), *links, *numbers)
        return records


def _derive(name: str, entries: Mapping[str, Entry]) -> Material:
    """Follows `like` back to a built-in material, or to the defaults."""
    chain: list[str] = []
    source: str | None = name
    while source is not None and source in entries and source not in chain:
        chain.append(source)
        source = entries[source].get("like", source if source in built_in() else None)
    if source is not None and source not in built_in():
        place = f".{chain[-1]}.like"
        if source in chain:
            raise InputError(f"{source!r} is like itself, through {' and '.join(chain)}", place)
        raise unknown("material", source, [*built_in(), *entries], place)
    material = built_in()[source] if source else Material()
    for link in reversed(chain):
        changes = {key: value for key, value in entries[link].items() if key != "like"}
        material = msgspec.structs.replace(material, **changes)
    return material


def _links(material: Material) -> list[tuple[str, str]]:
    """The properties by which a material can turn into another, with what each names."""
    return [("burns_to", material.burns_to)] if material.flammability else []


def _with_links(materials: Mapping[str, Material], names: Collection[str]) -> set[str]:
    found: set[str] = set()
    pending = list(names)
    while pending:
        if (name := pending.pop()) in materials and name not in found:
            found.add(name)
            pending += [target for _, target in _links(materials[name])]
    return found
