"""The part that each material plays in living matter, which follows from three of its properties.

A material with `dies_to` is alive. If it also `grows` another, it is a core, and otherwise it is tissue. One that
`revives_to` tissue is husk.
"""

from collections.abc import Mapping

import numpy as np
from numpy.typing import NDArray

from sim.base.errors import InputError
from sim.base.limits import MAX_MATERIALS
from sim.model.material import Material

# Flags, so that a pass can ask for several at once.
TISSUE, CORE, HUSK = 1, 2, 4
LIVING = TISSUE | CORE

Roles = NDArray[np.uint8]


def role_of(material: Material) -> int:
    if material.dies_to:
        return CORE if material.grows else TISSUE
    return HUSK if material.revives_to else 0


def roles_of(materials: Mapping[str, Material]) -> Roles:
    """By material id."""
    roles = np.zeros(MAX_MATERIALS, np.uint8)
    roles[: len(materials)] = [role_of(material) for material in materials.values()]
    return roles


def check_role(material: Material, materials: Mapping[str, Material]) -> None:
    """Every material that it names is in `materials`."""
    if role_of(material) and material.kind != "static":
        raise InputError("a material with `dies_to` or `revives_to` must be static", ".kind")
    if material.dies_to and role_of(materials[material.dies_to]) & LIVING:
        raise InputError(f"{material.dies_to!r} is alive, so nothing can die to it", ".dies_to")
    if material.grows and not material.dies_to:
        raise InputError("only a living material, one with `dies_to`, can grow another", ".grows")
    if material.revives_to and material.dies_to:
        raise InputError("a living material, one with `dies_to`, cannot revive", ".revives_to")
    for link, target in (("grows", material.grows), ("revives_to", material.revives_to)):
        if target and role_of(materials[target]) != TISSUE:
            raise InputError(f"{target!r} is not tissue: it needs `dies_to`, and no `grows`", f".{link}")
