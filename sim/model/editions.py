"""The built-in materials and reactions of each edition.

An edition is a set of defaults. Once it is released it never changes, so better defaults leave older scenes alone.
"""

from collections.abc import Mapping
from functools import cache
from typing import Any

import msgspec
from msgspec import Struct

import resources
from sim.base.errors import InputError
from sim.model.material import Material
from sim.model.reactions import Reaction

FIRST = 1
NEWEST = 2


class Revision(Struct, frozen=True):
    """What an edition changes in the one before it."""

    materials: dict[str, dict[str, Any]]  # new materials, and changed properties of the others
    reactions: tuple[Reaction, ...]


class BuiltIns(Struct, frozen=True):
    materials: Mapping[str, Material]  # later editions' new ones too, since their rules can be chosen in any
    reactions: tuple[Reaction, ...]
    later: frozenset[str]  # those new ones. A scene's own material of such a name owes nothing to it


def checked(edition: Any) -> int:
    if isinstance(edition, int | float) and edition > NEWEST:
        raise InputError(f"edition {edition} needs a newer Siltworks; this one has editions {FIRST} to {NEWEST}")
    if isinstance(edition, bool) or edition not in range(FIRST, NEWEST + 1):
        raise InputError(f"expected an edition from {FIRST} to {NEWEST}, got {edition!r:.80}")
    return int(edition)


@cache
def built_ins(edition: int) -> BuiltIns:
    materials = msgspec.json.decode(resources.read("materials.json"), type=dict[str, Material])
    reactions = msgspec.json.decode(resources.read("reactions.json"), type=tuple[Reaction, ...])
    later: set[str] = set()
    for number, revision in revisions().items():
        if number > edition:
            later |= revision.materials.keys() - materials.keys()
        for name, properties in revision.materials.items():
            if number <= edition or name not in materials:
                materials[name] = msgspec.convert(msgspec.to_builtins(materials.get(name, {})) | properties, Material)
        reactions += tuple(each for each in revision.reactions if number <= edition or each.pair & later)
    return BuiltIns(materials, tuple({each.pair: each for each in reactions}.values()), frozenset(later))


def revisions() -> dict[int, Revision]:
    return msgspec.json.decode(resources.read("editions.json"), type=dict[int, Revision])
