import numpy as np

from scenes.picture.painter import paint
from tests.worlds import built, rect


def colors(*edits, **keys):
    return paint(built((41, 41), *edits, **keys).world)[..., :3].astype(int)


def test_iron_glows_red_then_white_and_lights_the_air():
    cold, warm, red, white = (colors(rect("iron", 14, 14, 13, 13, temperature=k)) for k in (293, 600, 1100, 2400))
    assert (warm == cold).all()
    assert red[20, 20, 0] > 2 * red[20, 20, 2]
    assert white[20, 20].min() > 200
    assert white[20, 11].sum() > red[20, 11].sum() > cold[20, 11].sum()


def test_a_hot_body_glows():
    ball = {"op": "body", "shape": "ball", "radius": 6, "at": [20, 20], "material": "iron"}
    assert colors(ball | {"temperature": 1300})[20, 20, 0] > colors(ball)[20, 20, 0] + 80


def test_a_fire_painted_in_pieces_has_no_seams():
    log = {"op": "body", "shape": "sprite", "rows": ["#" * 30] * 5, "at": [50, 20], "angle": 0.4, "temperature": 700}
    world = built((150, 70), rect("wood", 0, 60, 150, 4, temperature=700), log, ticks=14).world
    whole = paint(world)
    for tile in world.cells.region.tiles(23):
        assert np.array_equal(paint(world, tile), whole[tile.slices])
