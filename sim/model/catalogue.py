"""The families that a scene can choose from."""

from sim.base.errors import unknown
from sim.cells.layers import SHARED_LAYERS, Layer
from sim.model.version import Family, Overlay, Parameter


class Catalogue(dict[str, Family]):
    """Families by name. The toggles, the command line, file validation, the manual and the laws all read it."""

    def family(self, name: str, place: str = "") -> Family:
        if name not in self:
            raise unknown("family", name, self, place)
        return self[name]

    def parameters(self) -> dict[str, Parameter]:
        """Every parameter, by its key: `FAMILY.PARAMETER`."""
        return {key: parameter for each in self.values() for key, parameter in each.parameters.items()}

    def overlays(self) -> dict[str, Overlay]:
        return {overlay.name: overlay for each in self.values() for overlay in each.overlays}

    def layers(self) -> dict[str, Layer]:
        owned = (layer for family in self.values() for version in family.versions for layer in version.layers)
        return {layer.name: layer for layer in (*SHARED_LAYERS, *owned)}

    def default_versions(self, edition: int) -> dict[str, str]:
        """The version of each family for a scene that names none."""
        return {name: each.default_in(edition).id for name, each in self.items()}
