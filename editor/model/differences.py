"""Says in words how the two worlds of an A/B differ."""

from collections import Counter

import numpy as np

from scenes.phrases import counted
from sim.base.limits import MAX_MATERIALS
from sim.base.units import Region
from sim.world.world import World

_TILE = 1024
_MOST_PAIRS = 2


def described(a: World, b: World, region: Region) -> str:
    """The cells of a region, by what differs in them, and then the actors."""
    materials, others = Counter[tuple[str, str]](), Counter[str]()
    for tile in region.clipped(a.cells.region).tiles(_TILE):
        _count(a, b, tile, materials, others)
    pairs = materials.most_common(_MOST_PAIRS)
    others["other materials"] = materials.total() - sum(count for _, count in pairs)
    parts = [f"{counted(count, 'cell')} of {ours} in A and {theirs} in B" for (ours, theirs), count in pairs]
    parts += [f"{what} in {counted(count, 'cell')}" for what, count in others.most_common() if count]
    ours, theirs = ({body.name: body for body in world.bodies.all()} for world in (a, b))
    if bodies := sum(ours.get(name) != theirs.get(name) for name in ours | theirs):
        parts.append(counted(bodies, "body", "bodies"))
    saved = a.saved_actors(), b.saved_actors()
    parts += [
        f"the {key}"
        for key in ("blasts", "ants", "solids", "playtest")
        if getattr(saved[0], key) != getattr(saved[1], key)
    ]
    return f"Red differs: {'; '.join(parts)}" if parts else "Nothing in view differs between A and B"


def _count(a: World, b: World, tile: Region, materials: Counter[tuple[str, str]], others: Counter[str]) -> None:
    """Each cell counts once, for the first thing that differs in it."""
    names, their_names = a.settings.materials.names, b.settings.materials.names
    ours, theirs = a.cells.material[tile.slices], b.cells.material[tile.slices]
    as_theirs = np.array([their_names.index(name) if name in their_names else -1 for name in names], np.int16)
    seen = as_theirs.take(ours) != theirs
    codes, counts = np.unique(ours[seen].astype(np.int32) * MAX_MATERIALS + theirs[seen], return_counts=True)
    for code, count in zip(codes.tolist(), counts.tolist(), strict=True):
        materials[names[code // MAX_MATERIALS], their_names[code % MAX_MATERIALS]] += count
    planes = {"amount": a.cells.amounts(tile) != b.cells.amounts(tile)}
    for layer in sorted(a.cells.slots.keys() | b.cells.slots.keys()):
        if not layer.cosmetic:
            here, there = (
                world.cells.layer(layer)[tile.slices] if layer in world.cells.slots else 0 for world in (a, b)
            )
            planes[layer.name.replace("_", " ")] = np.not_equal(here, there)
    for what, unlike in planes.items():
        others[what] += int(np.count_nonzero(unlike & ~seen))
        seen |= unlike
