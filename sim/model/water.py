"""The one liquid that grains soak up."""

from sim.model.materials import MaterialTable

WATER = "water"


def water_in(materials: MaterialTable) -> int:
    """Its id, or 0 in a scene that has no such liquid."""
    return materials.id_of(WATER) if WATER in materials and materials[WATER].kind == "liquid" else 0
