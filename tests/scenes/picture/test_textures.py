import io

import numpy as np
import pytest
from PIL import Image

from scenes.picture import textures
from scenes.picture.painter import paint
from sim.base.errors import InputError
from tests.worlds import built, rect, scene


def ground(**look):
    world = built((40, 60), rect("plain", 0, 10, 40, 50), materials={"plain": {"grain": 0, **look}}).world
    return paint(world)[..., :3].astype(int)


def test_an_image_tiles_over_a_static_material():
    Image.fromarray(np.array([[(200, 0, 0), (0, 0, 200)]], np.uint8)).save(file := io.BytesIO(), "PNG")
    row = ground(texture=textures.embed(file.getvalue()))[40]
    assert row.argmax(axis=1).tolist() == [0, 2] * 20


@pytest.mark.parametrize("pattern", textures.PATTERNS)
def test_a_pattern_varies_the_material_s_own_colour(pattern):
    colors = ground(texture=pattern, color="#c04020")[35:].reshape(-1, 3)
    assert len(np.unique(colors, axis=0)) > 3
    assert (colors.argmax(axis=1) == 0).all()


def test_an_edge_colour_lines_only_what_is_exposed():
    edged, plain = ground(edge_color="#00ff00"), ground()
    assert edged[10, 20, 1] == 255 > 20 * edged[10, 20, 0]
    assert np.array_equal(edged[13:], plain[13:])


def test_a_texture_that_is_not_one_is_refused():
    with pytest.raises(InputError, match=r"\$\.materials\.stone\.texture: a texture is one of bricks"):
        scene((1, 1), materials={"stone": {"texture": "brics"}})
