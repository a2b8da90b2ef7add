import numpy as np

from tests.worlds import built, measure, rect


def test_the_crater_is_the_circle_of_that_radius_at_once():
    ground, hole = rect("stone", 0, 0, 60, 60), {"tick": 3, "at": [30, 28], "radius": 13}
    blasted = built((60, 60), ground, {"op": "blast", **hole}, ticks=3, blast="radial")
    carved = built((60, 60), ground, {"op": "circle", "material": "air", **hole}, ticks=3)
    assert np.array_equal(blasted.world.cells.material, carved.world.cells.material)
    assert measure(blasted, "volume", "air") == 529
