"""How the material editor groups properties, and which of them apply to a material."""

from sim.model.material import Material

_STATIC, _SOLID = ("static",), ("static", "powder")
_MATTER = (*_SOLID, "liquid")
_ANY = (*_MATTER, "gas", "fire")

# Each property, with the kinds that it applies to, and any other property that has to be set first.
_GROUPS: dict[str, dict[str, tuple[tuple[str, ...], str]]] = {
    "": {"kind": (_ANY, ""), "about": (_ANY, "")},
    "LOOK": {
        "color": (_ANY, ""),
        **dict.fromkeys(("texture", "edge_color"), (_STATIC, "")),
        **dict.fromkeys(("grain", "opacity", "glow"), (_ANY, "")),
    },
    "MOTION": {
        "density": (_ANY, ""),
        "friction": (_SOLID, ""),
        "restitution": (_STATIC, ""),
        **dict.fromkeys(("repose_degrees", "cohesion", "porosity", "erodes_at"), (("powder",), "")),
        "flow_distance": (("liquid", "gas"), ""),
        "settles_to": (_ANY, ""),
        "settle_ticks": (_ANY, "settles_to"),
        "blows": (_STATIC, ""),
        "blow_degrees": (_STATIC, "blows"),
    },
    "STRENGTH": {
        "hardness": (_MATTER, ""),
        **dict.fromkeys(("modulus", "breaking_strain", "fibre_ratio"), (_STATIC, "")),
    },
    "HEAT": {
        **dict.fromkeys(
            ("temperature", "keeps_temperature", "heat_capacity", "conductivity", "latent_heat"), (_ANY, "")
        ),
        "heats_to": (_ANY, ""),
        "heats_at": (_ANY, "heats_to"),
        "cools_to": (_ANY, ""),
        "cools_at": (_ANY, "cools_to"),
    },
    "FIRE": {
        "flammability": ((*_MATTER, "gas"), ""),
        **dict.fromkeys(("ignites_at", "goes_out_at", "needs_air", "burn_ticks", "burns_to"), (_ANY, "flammability")),
        **dict.fromkeys(("smoulders_at", "blast_radius", "residue"), (_ANY, "flammability")),
        "residue_share": (_ANY, "residue"),
        "quenches": ((*_MATTER, "gas"), ""),
    },
    "MAGNETISM": {
        "magnet_tesla": (_STATIC, ""),
        "north_degrees": (_STATIC, "magnet_tesla"),
        **dict.fromkeys(("susceptibility", "curie_kelvin"), (_MATTER, "")),
    },
    "LIFE": {
        **dict.fromkeys(("edible", "nest", "wears_to"), (_SOLID, "")),
        **dict.fromkeys(("dies_to", "revives_to"), (_STATIC, "")),
        **dict.fromkeys(("lethal_kelvin", "grows"), (_STATIC, "dies_to")),
    },
}


def groups_of(material: Material) -> dict[str, list[str]]:
    """A flame is alight from the start, so it has what a fuel has."""

    def applies(kinds: tuple[str, ...], needed: str) -> bool:
        alight = needed == "flammability" and material.kind == "fire"
        return material.kind in kinds and bool(not needed or alight or getattr(material, needed))

    groups = {title: [key for key, rule in keys.items() if applies(*rule)] for title, keys in _GROUPS.items()}
    return {title: keys for title, keys in groups.items() if keys}
