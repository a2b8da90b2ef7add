"""A material as every kernel sees it, in `Grid.materials`.

Users' rule files read these fields, and all compiled code depends on their layout. So a property that only some rules
need is not added here: they ask for a table of it.
"""

import numpy as np

LINKS = ("heats_to", "cools_to", "burns_to", "residue", "settles_to", "dies_to", "grows", "revives_to", "wears_to")
"""The properties that name another material. Kernels receive its id."""

_WHOLE = ("edible", "nest", "flow_distance", "keeps_temperature", "needs_air", "burn_ticks", "quenches", "settle_ticks")
_REAL = (
    *("grain", "opacity", "glow", "density", "hardness", "friction", "restitution", "modulus", "breaking_strain"),
    *("fibre_ratio", "repose_degrees", "cohesion", "lethal_kelvin", "magnet_tesla", "north_degrees", "susceptibility"),
    *("curie_kelvin", "temperature", "heat_capacity", "conductivity", "latent_heat", "heats_at", "cools_at"),
    *("flammability", "ignites_at", "goes_out_at", "residue_share", "blast_radius"),
)
NUMBERS = (*_WHOLE, *_REAL)

PROPERTIES = np.dtype(
    [(name, np.int64) for name in ("kind", "weight", "red", "green", "blue", *LINKS, *_WHOLE)]
    + [(name, np.float64) for name in _REAL]
)
