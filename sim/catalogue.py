"""Every family and version. The toggles, the command line, file validation, the manual and the laws all read it."""

from sim.errors import unknown
from sim.playtest import family as playtest
from sim.rules import (
    ants,
    blast,
    collider,
    coupling,
    debris,
    fire,
    fracture,
    gas,
    heat,
    liquid,
    magnetics,
    pacing,
    powder,
    regrowth,
    scheduler,
    stiffness,
    tissue,
)
from sim.rules.version import Family, Overlay, Parameter

EDITION = 1
"""Rises with each release that adds a family. Saved scenes record it, so that later families stay inert in them."""

FAMILIES: dict[str, Family] = {
    package.FAMILY.name: package.FAMILY
    for package in (
        powder,
        liquid,
        gas,
        heat,
        fire,
        ants,
        tissue,
        regrowth,
        collider,
        debris,
        coupling,
        blast,
        stiffness,
        fracture,
        magnetics,
        playtest,
        scheduler,
        pacing,
    )
}


def family(name: str, place: str = "") -> Family:
    if name not in FAMILIES:
        raise unknown("family", name, FAMILIES, place)
    return FAMILIES[name]


def parameters() -> dict[str, Parameter]:
    """Every parameter, by its key: `FAMILY.PARAMETER`."""
    return {key: parameter for each in FAMILIES.values() for key, parameter in each.parameters.items()}


def overlays() -> dict[str, Overlay]:
    return {overlay.name: overlay for each in FAMILIES.values() for overlay in each.overlays}


def default_versions(edition: int = EDITION) -> dict[str, str]:
    """The version of each family for a scene that names none."""
    return {name: (each.since > edition and each.inert) or each.default.id for name, each in FAMILIES.items()}
