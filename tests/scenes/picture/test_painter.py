import numpy as np

from scenes.picture.painter import paint
from scenes.testing.laws import random_scene
from tests.worlds import built, rect


def brightness(timeline):
    return paint(timeline.world)[..., :3].astype(int).sum(axis=2)


def test_a_picture_painted_in_pieces_has_no_seams():
    timeline = random_scene({}, 3, (300, 200), lively=True).open(threads=1)
    timeline.seek(12)
    whole = paint(timeline.world)
    for tile in timeline.world.cells.region.tiles(47):
        assert np.array_equal(paint(timeline.world, tile), whole[tile.slices])


def test_water_deepens_and_terrain_is_lit_from_above():
    light = brightness(built((40, 90), rect("water", 0, 10, 18, 80), rect("iron", 24, 30, 12, 20)))
    assert light[10, 5] > light[15, 5] > light[70, 5]
    assert light[30, 30] > light[40, 30] > light[49, 30]


def test_lava_lights_the_air_around_it_evenly():
    dark, lit = brightness(built((41, 41))), brightness(built((41, 41), rect("lava", 16, 16, 9, 9)))
    gain = (lit - dark)[20]
    assert gain[14] == gain[26] > gain[10] > gain[0] == 0
