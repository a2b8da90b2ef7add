import numpy as np

from scenes.output.framing import STILL, Framing
from scenes.output.sides import Sides, described
from scenes.picture.painter import paint
from tests.worlds import built, rect


def test_a_label_gives_the_value_of_any_kind_of_setting():
    changes = {"liquid": "swap", "seed": 7, "sea_level": None, "materials.sand.density": 2.5}
    settings = built((8, 8)).world.settings
    for key, value in changes.items():
        settings = settings.changed(key, value)
    assert described(settings, list(changes)) == [
        "liquid swap",
        "seed 7",
        "sea_level none",
        "materials.sand.density 2.5",
    ]


def test_wide_worlds_are_stacked():
    sides = Sides(built((200, 20)).world, built((200, 20), rect("stone", 0, 0, 99, 9)).world, ["seed"] * 9)
    picture = Framing().draw(sides)
    assert picture.size == Framing().checked_size((200, 20), sides.keys, STILL)
    for half, world in zip(np.split(np.asarray(picture), 2), sides[:2], strict=True):
        assert np.array_equal(half[-20:], paint(world)[..., :3])
