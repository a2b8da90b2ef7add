import numpy as np
import pytest

from sim.cells.grid import MEMORY_MASK, POWDER
from sim.engine.catalogue import FAMILIES
from sim.measures.registry import volumes, world_hash
from tests.piles import heights, holes
from tests.worlds import built, drawn, measure, picture, rect, rows, settle


@pytest.fixture(params=[version.id for version in FAMILIES["powder"].versions])
def rules(request):
    return {"powder": request.param, "liquid": "swap", "gas": "swap"}


@pytest.mark.parametrize("seed", range(6))
def test_two_grains_sliding_into_one_pit_both_survive(rules, seed):
    world = drawn(
        """
        #s.s#
        ##.##
        ##.##
        """,
        seed=seed,
        **rules,
    )
    slid = picture(settle(world, 100))
    assert slid[2] == "##s##"
    assert "".join(slid).count("s") == 2


def test_sand_dropped_into_a_lake_keeps_every_total_and_reaches_the_bed(rules):
    world = built((90, 80), rect("water", 0, 40, 90, 40), rect("sand", 35, 5, 20, 20), **rules)
    for _ in range(400):
        world.step()
        assert volumes(world.world) == {"water": 3600, "sand": 400}
    assert measure(world, "volume", "sand", (0, 55, 90, 25)) == 400
    assert holes(world) == 0


@pytest.mark.parametrize(
    ("powder", "liquid", "row"), [("sand", "oil", 11), ("sand", "mercury", 5), ("snow", "water", 5)]
)
def test_a_grain_sinks_in_a_lighter_liquid_and_floats_on_a_heavier(rules, powder, liquid, row):
    world = settle(built((5, 12), rect(liquid, 0, 6, 5, 6), rect(powder, 2, 0, 1, 1), **rules), 500)
    assert measure(world, "surface", powder) == row


def test_gas_rises_through_sand(rules):
    world = built((6, 30), rect("sand", 0, 10, 6, 17), rect("gas", 0, 27, 6, 3), ticks=300, **rules)
    assert measure(world, "volume", "gas", (0, 0, 6, 10)) == 18


def test_sand_leaves_by_an_open_floor(rules):
    world = built((20, 90), rect("sand", 5, 0, 10, 10), edges="open", **rules)
    assert volumes(settle(world, 200).world) == {}


@pytest.mark.parametrize("side", ["left", "right"])
def test_sand_spills_over_an_open_side(rules, side):
    world = settle(built((20, 40), rect("sand", 0, 0, 20, 40), edges={side: "open"}, **rules), 4000)
    profile = heights(world) if side == "left" else heights(world)[::-1]
    assert profile[0] <= 2
    assert profile[-1] >= 12


def test_nothing_falls_without_gravity(rules):
    world = drawn(".s.\n...", gravity="none", ticks=10, **rules)
    assert picture(world) == rows(".s.\n...")


def test_no_boundary_shows_in_a_pile(rules):
    """The same pour makes the same heap on a chunk's edge, beside it and half way across, with no step in its sides."""
    heaps = []
    for middle in (128, 130, 160):
        spout = {"op": "emitter", "material": "sand", "at": [middle - 2, 0], "size": [4, 1], "until": 1500}
        world = settle(built((288, 110), spout, ticks=1500, **rules), 3000)
        heaps.append(heights(world)[middle - 120 : middle + 120])
        assert np.abs(np.diff(heaps[-1])).max() <= 2
    assert np.ptp(heaps, axis=0).max() <= 2


@pytest.mark.parametrize("gravity", [3, 360, 20_000])
def test_sleep_is_exact_at_any_gravity_with_any_memory(rules, gravity):
    """A saved file can hold any memory bits and layers. The mix has extreme angles, slippery ledges and open edges."""
    materials = {"sand": {"repose_degrees": 5}, "wet sand": {"repose_degrees": 85}, "ice": {"friction": 0}}
    edits = [
        rect("dirt", 0, 0, 90, 70),
        rect("sand", 150, 0, 50, 40),
        rect("wet sand", 100, 10, 30, 60),
        rect("water", 130, 60, 70, 30),
        rect("ice", 140, 45, 40, 1),
        {"op": "stroke", "material": "air", "points": [[10, 20], [50, 60], [95, 50]], "radius": 2},
    ]
    keys = {"gravity": gravity, "materials": materials, "edges": {"top": "open", "right": "open"}, **rules}
    hashes = set()
    for scheduler in ("active", "full"):
        timeline = built((200, 90), *edits, ticks=1, scheduler=scheduler, **keys)
        cells, random = timeline.world.cells, np.random.default_rng(1)
        grains = cells.kinds(cells.region) == POWDER
        cells.state[grains] |= random.integers(256, size=grains.sum(), dtype=np.uint8) & MEMORY_MASK
        for layer in cells.slots:
            cells.layer(layer)[:] = random.integers(1 << layer.bits, size=grains.shape)
        cells.wake(cells.region)
        timeline.seek(300)
        hashes.add(world_hash(timeline.world))
    assert len(hashes) == 1
