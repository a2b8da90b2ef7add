"""Everything about a world that is chosen rather than simulated."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cache
from typing import TYPE_CHECKING, Any

from sim import catalogue
from sim.chain import Chain
from sim.errors import unknown
from sim.materials import MaterialTable
from sim.reading import convert
from sim.rules.sea import SEA_MATERIAL
from sim.rules.version import Parameter, Trait, Version
from sim.units import STANDARD_GRAVITY, Coordinate, Edge, Edges, Gravity, Kelvin, Name, Seed

if TYPE_CHECKING:
    from sim.edits.fixtures import Drain, Emitter, Marker

WORLD_KEYS: dict[str, Any] = {
    "seed": Seed,
    "edges": Edge | Edges,
    "gravity": Gravity,
    "ambient": Kelvin,
    "sea_level": Coordinate | None,
}
"""The settings that belong to no family, with their types in a file."""


@cache
def _built_in_materials() -> MaterialTable:
    return MaterialTable.of({})


@dataclass(frozen=True, kw_only=True)
class Settings:
    """Immutable, so that a keyframe or a frame can hold it without a copy."""

    seed: int = 0
    edges: Edges = field(default_factory=Edges)
    gravity: float = STANDARD_GRAVITY
    ambient: float = 293.0
    sea_level: int | None = None
    versions: Mapping[str, str] = field(default_factory=catalogue.default_versions)
    parameters: Mapping[str, float] = field(default_factory=dict)  # those that were set
    materials: MaterialTable = field(default_factory=_built_in_materials)
    sources: Chain["Emitter | Drain"] = field(default_factory=Chain)
    markers: Chain["Marker"] = field(default_factory=Chain)

    def version(self, family: str) -> Version:
        return catalogue.FAMILIES[family].version(self.versions[family])

    def has(self, family: str, trait: Trait) -> bool:
        return trait in self.version(family).traits

    def value(self, family: str, parameter: Parameter) -> Any:
        return self.parameters.get(f"{family}.{parameter.name}", parameter.default)

    def tuning(self, *families: str) -> dict[str, float]:
        """Their parameters, set or not. Saving spells out the defaults, so `parameters` is no use for comparing."""
        known = (entry for family in families for entry in catalogue.FAMILIES[family].parameters.items())
        return {key: self.parameters.get(key, parameter.default) for key, parameter in known}

    def changed(self, key: str, value: Any) -> "Settings":
        """A copy with one change, to one of `WORLD_KEYS`, `FAMILY`, `FAMILY.PARAMETER` or `materials.NAME.PROPERTY`."""
        if key == "sea_level" and value is not None:
            self.materials.id_of(SEA_MATERIAL)
        if key in WORLD_KEYS:
            return replace(self, **{key: _plain(key, convert(value, WORLD_KEYS[key]))})
        if key in catalogue.FAMILIES:
            version = catalogue.FAMILIES[key].version(convert(value, Name))
            return replace(self, versions={**self.versions, key: version.id})
        if key.startswith("materials.") and key.count(".") > 1:
            name, _, attribute = key.removeprefix("materials.").rpartition(".")
            return replace(self, materials=self.materials.changed(name, attribute, value))
        parameters = catalogue.parameters()
        if key not in parameters:
            raise unknown("key", key, [*parameters, *catalogue.FAMILIES, *WORLD_KEYS, "materials.NAME.PROPERTY"])
        return replace(self, parameters={**self.parameters, key: parameters[key].checked(value)})


def _plain(key: str, value: Any) -> Any:
    """Spells out a file's shorthand."""
    if key == "edges" and not isinstance(value, Edges):
        return Edges(value, value, value, value)
    if key == "gravity":
        return {"down": STANDARD_GRAVITY, "none": 0.0}.get(value, value)
    return value
