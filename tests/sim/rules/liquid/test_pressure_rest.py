"""The `pressure` liquid comes to rest where its rules for whole cells and its network could undo each other's work."""

import numpy as np
import pytest

from scenes.testing import laws
from tests.worlds import built, rect, settle

VERSIONS = {"liquid": "pressure", "powder": "repose", "gas": "lift"}


def jumble(seed, blobs, sealed=False):
    """Round blobs among three stone ledges. A sealed world has a wall all round, and is half full of water."""
    random = np.random.default_rng(seed)
    width, height = int(random.integers(30, 110)), int(random.integers(25, 60))

    def spot():
        return [int(random.integers(width)), int(random.integers(height))]

    ledges = [{"op": "stroke", "material": "stone", "points": [spot(), spot()]} for _ in range(3)]
    edits = [{"op": "circle", "material": name, "at": spot(), "radius": int(random.integers(3, 12))} for name in blobs]
    if sealed:
        sides = (0, 0, width, 1), (0, 0, 1, height), (width - 1, 0, 1, height), (0, height - 1, width, 1)
        edits.insert(0, rect("water", 0, height // 2, width, height - height // 2))
        ledges += [rect("stone", *side) for side in sides]
    return built((width, height), *edits, *ledges, seed=seed, **VERSIONS)


@pytest.mark.parametrize("seed", [9, 41, 62, 66, 76, 77, 185])
def test_oil_and_water_rest_on_rough_ground(seed):
    laws.matter_comes_to_rest(VERSIONS, seed)


@pytest.mark.parametrize("seed", [0, 3, 6, 63, 65, 72, 248])
def test_three_liquids_rest_among_ledges(seed):
    settle(jumble(seed, ("sand", "water", "oil", "honey") * 2), 3000)


@pytest.mark.parametrize("seed", [0, 10, 11, 87, 208])
def test_oil_and_water_rest_under_sealed_air(seed):
    settle(jumble(seed, ("air", "gas", "water", "oil"), sealed=True), 2000)


@pytest.mark.parametrize("seed", [3, 18, 36, 181, 247])
def test_water_rests_under_sealed_steam_and_gas(seed):
    settle(jumble(seed, ("air", "steam", "gas", "water"), sealed=True), 2000)


@pytest.mark.parametrize("seed", [13, 65])
def test_water_rests_among_heaps_and_cracks(seed):
    settle(jumble(seed, ("sand", "water", "water", "dirt", "water")), 2000)


def test_flaw_a_rare_jumble_of_ledges_keeps_rippling():
    timeline = jumble(337, ("air", "steam", "gas", "water"), sealed=True)
    timeline.seek(2000)
    assert timeline.world.active
