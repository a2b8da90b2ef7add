import numpy as np

from scenes.picture.painter import paint
from scenes.runtime.level import level_of
from tests.games.library import Runtime
from tests.worlds import built, rect


def both(look):
    timeline = built((256, 160), rect("earth", 0, 80, 256, 80), look=look)
    return timeline, Runtime(level_of(timeline.world, timeline.later).data)


def test_without_its_sky_a_level_keeps_its_wall_and_is_clear_above():
    _, runtime = both("night")
    runtime.carve_circle(128, 110, 16)
    picture, opaque = runtime.picture(sky=False), runtime.picture()
    assert not picture[:78, :, 3].any()
    assert np.array_equal(picture[84:], opaque[84:])


def test_the_view_is_the_camera():
    timeline, runtime = both("day")
    for left in (0, 100):
        runtime.view(left, 0, 100, 160)
        seen = np.s_[:, left : left + 100]
        assert np.array_equal(runtime.picture()[seen], paint(timeline.world, camera=(left + 50, 80))[seen])
