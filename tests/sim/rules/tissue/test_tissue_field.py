import numpy as np
import pytest

from scenes.picture.painter import paint
from sim.base.units import Region
from sim.engine.catalogue import FAMILIES
from sim.measures.registry import world_hash
from sim.rules.tissue.ring import CROWDING, SOLID, levels_within
from tests.sim.rules.tissue.dishes import VERSIONS, beside, blot, cells_of, context, naive_bump, naive_crowding
from tests.worlds import rect


@pytest.mark.parametrize("shape", [(1, 1), (5, 200), (40, 64), (70, 131)])
def test_the_ring_matches_a_naive_convolution(shape):
    random = np.random.default_rng(shape)
    density = (random.integers(SOLID + 1, size=shape) * (random.random(shape) < 0.6)).astype(np.uint16)
    assert CROWDING[levels_within(density)] == pytest.approx(naive_crowding(density / SOLID), abs=0.001)


def test_crowding_is_1_deep_in_solid_tissue():
    assert levels_within(np.full((27, 27), SOLID, np.uint16))[13, 13] == len(CROWDING) - 1
    assert CROWDING[-1] == pytest.approx(1, abs=0.001)


def test_the_ring_is_exactly_the_same_turned_or_mirrored():
    density = np.random.default_rng(1).integers(SOLID + 1, size=(70, 70)).astype(np.uint16)
    assert np.array_equal(levels_within(density.T), levels_within(density).T)
    assert np.array_equal(levels_within(density[::-1]), levels_within(density)[::-1])


def test_the_overlay_shows_a_cultures_field_on_the_tissue_and_its_rim_alone():
    timeline = context(90, blot("tissue", 45, 45, 25), rect("husk", 0, 40, 45, 10), ticks=20)
    world, tissue = timeline.world, cells_of(timeline)
    values, shown = FAMILIES.overlays()["tissue field"].values(world, world.cells.region), tissue | beside(tissue)
    expected = naive_bump(naive_crowding(tissue | cells_of(timeline, "husk")), 0.42, 0.8)
    assert np.array_equal(~np.isnan(values), shown)
    assert values[shown] == pytest.approx(expected[shown], abs=0.003)


@pytest.mark.parametrize("overlay", [None, "tissue field", "vigour"])
@pytest.mark.parametrize("version", VERSIONS)
def test_a_part_of_the_picture_is_as_in_the_whole_and_changes_nothing(version, overlay):
    world = context(90, blot("tissue", 45, 45, 20), blot("core", 45, 45, 1), tissue=version, ticks=30).world
    before, chosen, part = world_hash(world), FAMILIES.overlays().get(overlay), Region(50, 31, 33, 17)
    assert np.array_equal(paint(world, part, chosen), paint(world, None, chosen)[part.slices])
    assert world_hash(world) == before


def test_starving_tissue_is_painted_fainter():
    timeline = context(9, rect("tissue", 0, 0, 9, 9), tissue="colony")
    fed = int(paint(timeline.world)[4, 4, 0])
    timeline.seek(150)
    assert paint(timeline.world)[4, 4, 0] < 0.6 * fed
