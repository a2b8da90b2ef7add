"""The laws that two versions could break between them, for every pair in the catalogue."""

from itertools import combinations, product

import numpy as np
import pytest

from scenes.testing.laws import random_scene
from sim.engine.catalogue import FAMILIES
from sim.measures.registry import volumes, world_hash
from tests.worlds import built

SIZES = [(1, 1), (1, 40), (40, 1), (65, 9), (131, 67)]
CHOICES = [
    [(name, version.id) for version in family.versions] for name, family in FAMILIES.items() if family.kind is not None
]
PAIRS = [dict(pair) for families in combinations(CHOICES, 2) for pair in product(*families)]

every_pair = pytest.mark.parametrize("versions", PAIRS, ids=["+".join(map("=".join, pair.items())) for pair in PAIRS])


@every_pair
def test_totals_hold(versions):
    for size in SIZES:
        timeline = random_scene(versions, PAIRS.index(versions), size).open()
        expected = volumes(timeline.world)
        for tick in range(10, 70, 10):
            timeline.seek(tick)
            assert volumes(timeline.world) == expected, f"{size} at tick {tick}"


@every_pair
def test_sleep_is_exact(versions):
    nth = PAIRS.index(versions)
    for size in SIZES:
        hashes = set()
        for scheduler in ("active", "full"):
            timeline = random_scene(versions | {"scheduler": scheduler}, nth, size, lively=True).open()
            timeline.seek(60)
            hashes.add(world_hash(timeline.world))
        assert len(hashes) == 1, size


@every_pair
def test_a_mixture_stays_inside_a_diamond_of_diagonal_walls(versions):
    y, x = np.indices((33, 79))
    distance = abs(x - 62) + abs(y - 16)
    filling = np.random.default_rng(PAIRS.index(versions)).choice(list("swog.."), distance.shape)
    cells = np.select([distance < 15, distance == 15], [filling, "#"], ".")
    legend = {"#": "stone", "s": "sand", "w": "water", "o": "oil", "g": "gas"}
    timeline = built((79, 33), {"op": "grid", "rows": ["".join(row) for row in cells], "legend": legend}, **versions)
    for tick in range(4, 84, 4):
        timeline.seek(tick)
        assert not timeline.world.cells.material[distance > 15].any(), f"at tick {tick}"
