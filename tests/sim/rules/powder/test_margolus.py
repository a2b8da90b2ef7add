import numpy as np
import pytest

from tests.piles import flanks, poured
from tests.worlds import amounts, built, drawn, picture, rect, settle


def test_nothing_leaves_its_block_and_the_blocks_alternate():
    world = built((150, 40), {"op": "circle", "material": "sand", "at": [64, 18], "radius": 15}, powder="margolus")

    def in_blocks(offset):
        sand = np.pad(amounts(world, "sand"), offset)
        return sand.reshape(sand.shape[0] // 2, 2, -1, 2).sum(axis=(1, 3))

    for tick in range(60):
        offset = tick % 2
        own, other = in_blocks(offset), in_blocks(1 - offset)
        world.step()
        assert np.array_equal(in_blocks(offset), own)
        assert not np.array_equal(in_blocks(1 - offset), other)


def test_a_hash_decides_when_a_grain_topples():
    outcomes = {tuple(picture(drawn("s.\n#.", seed=seed, ticks=1, powder="margolus"))) for seed in range(12)}
    assert outcomes == {("s.", "#."), ("..", "#s")}


@pytest.mark.parametrize("seed", range(6))
def test_a_grain_stays_awake_until_it_has_toppled(seed):
    world = settle(drawn("...\n.s.\n.#.", seed=seed, powder="margolus"), 60)
    assert picture(world) == ["...", "...", ".#s"]


def test_flaw_a_cell_lets_a_grain_topple_one_way_only():
    world = settle(drawn("..\n.s\n.#", powder="margolus"), 60)
    assert picture(world) == ["..", ".s", ".#"]


def test_flaw_a_falling_mass_splits_into_stripes():
    world = built((8, 60), rect("sand", 0, 0, 8, 6), ticks=30, powder="margolus")
    assert np.diff(np.flatnonzero(amounts(world, "sand").all(axis=1))).tolist() == [2] * 5


@pytest.mark.parametrize("degrees", [20, 60])
def test_flaw_every_powder_piles_at_45_degrees(degrees):
    for angle, _ in flanks(poured(degrees, 1, powder="margolus")):
        assert angle == pytest.approx(45, abs=2)
