"""Everything about a world that is chosen rather than simulated."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from sim.base.chain import Chain
from sim.base.errors import unknown
from sim.base.units import STANDARD_GRAVITY, Coordinate, Edge, Edges, Gravity, Kelvin, Name, Seed, Wind
from sim.base.validation import convert
from sim.model import editions
from sim.model.catalogue import Catalogue
from sim.model.fixtures import SEA_MATERIAL, Landmark, Source
from sim.model.materials import MaterialTable
from sim.model.version import Parameter, Trait, Version

WORLD_KEYS: dict[str, Any] = {
    "seed": Seed,
    "edges": Edge | Edges,
    "gravity": Gravity,
    "ambient": Kelvin,
    "wind": Wind,
    "sea_level": Coordinate | None,
}
"""The settings that belong to no family, with their types in a file."""


EDITION_KEY = "catalogue"


@dataclass(frozen=True, kw_only=True)
class Settings:
    """Immutable, so that a keyframe or a frame can hold it without a copy."""

    catalogue: Catalogue = field(compare=False, repr=False)
    edition: int = editions.FIRST
    seed: int = 0
    edges: Edges = field(default_factory=Edges)
    gravity: float = STANDARD_GRAVITY
    ambient: float = 293.0
    wind: float = 0.0  # rightward, in cells a second
    sea_level: int | None = None
    versions: Mapping[str, str]
    parameters: Mapping[str, float] = field(default_factory=dict)  # those that were set
    materials: MaterialTable
    sources: Chain[Source] = field(default_factory=Chain)
    markers: Chain[Landmark] = field(default_factory=Chain)
    triggers: Mapping[str, object] = field(default_factory=dict)  # see `sim.engine.triggers`

    def version(self, family: str) -> Version:
        return self.catalogue[family].version(self.versions[family])

    def has(self, family: str, trait: Trait) -> bool:
        return trait in self.version(family).traits

    @property
    def heat_spreads(self) -> bool:
        return self.versions["heat"] != "off"

    def value(self, family: str, parameter: Parameter) -> Any:
        return self.parameters.get(f"{family}.{parameter.name}", parameter.default)

    def tuning(self, *families: str) -> dict[str, float]:
        """Their parameters, set or not. Saving spells out the defaults, so `parameters` is no use for comparing."""
        known = (entry for family in families for entry in self.catalogue[family].parameters.items())
        return {key: self.parameters.get(key, parameter.default) for key, parameter in known}

    def changed(self, key: str, value: Any) -> "Settings":
        """A copy with one change.

        The key is one of `WORLD_KEYS`, `EDITION_KEY`, `FAMILY`, `FAMILY.PARAMETER` or `materials.NAME.PROPERTY`.
        """
        if key == EDITION_KEY:
            return self.in_edition(editions.checked(value))
        if key == "sea_level" and value is not None:
            self.materials.id_of(SEA_MATERIAL)
        if key in WORLD_KEYS:
            return replace(self, **{key: _plain(key, convert(value, WORLD_KEYS[key]))})
        if key in self.catalogue:
            version = self.catalogue[key].version(convert(value, Name))
            return replace(self, versions={**self.versions, key: version.id})
        if key.startswith("materials.") and key.count(".") > 1:
            name, _, attribute = key.removeprefix("materials.").rpartition(".")
            return replace(self, materials=self.materials.changed(name, attribute, value))
        parameters = self.catalogue.parameters()
        if key not in parameters:
            raise unknown(
                "key", key, [*parameters, *self.catalogue, *WORLD_KEYS, EDITION_KEY, "materials.NAME.PROPERTY"]
            )
        return replace(self, parameters={**self.parameters, key: parameters[key].checked(value)})

    def in_edition(self, edition: int) -> "Settings":
        """A copy that takes another edition's default wherever it has its own edition's. Other choices stay."""
        old, new = self.catalogue.default_versions(self.edition), self.catalogue.default_versions(edition)
        versions = {family: new[family] if name == old[family] else name for family, name in self.versions.items()}
        materials = self.materials.in_edition(self.edition, edition)
        return replace(self, edition=edition, versions=versions, materials=materials)


def _plain(key: str, value: Any) -> Any:
    """Spells out a file's shorthand."""
    if key == "edges" and not isinstance(value, Edges):
        return Edges(value, value, value, value)
    if key == "gravity":
        return {"down": STANDARD_GRAVITY, "none": 0.0}.get(value, value)
    return value
