import numpy as np
import pytest

from scenes.picture.painter import paint
from sim.base.units import Region
from sim.engine.catalogue import FAMILIES
from sim.rules.magnetics.field.lines import trace
from sim.rules.magnetics.model import sources_of
from tests.sim.rules.magnetics.magnetism import box, disc, jumble
from tests.worlds import built, rect

FIELD_LINES = FAMILIES.overlays()["field lines"]
SPRITE = {
    "op": "body",
    "shape": "sprite",
    "at": [20, 20],
    "rows": ["#" * 8] * 20,
    "material": "magnet",
    "angle": np.pi / 2,
}


@pytest.mark.parametrize(
    "magnet", [rect("magnet right", 10, 16, 20, 8), box("bar", "magnet right", 20, 20, 20, 8), SPRITE]
)
def test_north_is_red_and_south_is_blue(magnet):
    red, _, blue, _ = paint(built((40, 40), magnet).world)[20].astype(int).T
    assert (red[21:29] > blue[21:29] + 60).all()
    assert (blue[11:19] > red[11:19] + 60).all()


def test_the_lines_of_a_round_magnet_are_the_circles_of_a_dipole():
    world = built((161, 161), disc("magnet right", 80, 80, 14)).world
    strokes = trace(sources_of(world), world.cells.region)
    start, end = (strokes[:, nth] - 80.5 + 1j * (strokes[:, nth + 1] - 80.5) for nth in (0, 2))
    along = (
        (abs(start) > 20) & (start != np.roll(start, 1)) & (start != np.roll(start, -1))
    )  # an arrowhead is two from a point
    middle = (start + end)[along] / 2
    assert along.sum() > 200
    assert abs(np.sin(np.angle((end - start)[along] / middle**2))).max() < 0.03


def test_the_overlay_draws_lines_and_only_tints_the_rest():
    world = built((120, 80), rect("magnet right", 45, 35, 30, 10)).world
    change = abs(paint(world, overlay=FIELD_LINES).astype(int) - paint(world)).max(axis=2)
    assert 0.03 < (change > 80).mean() < 0.25
    assert change[35:45, 45:75].max() < 40


def test_a_pixel_does_not_depend_on_the_region_that_is_painted():
    world, part = jumble(2, bodies=True).open(threads=1).world, Region(37, 11, 70, 45)
    assert np.array_equal(paint(world, part, FIELD_LINES), paint(world, None, FIELD_LINES)[part.slices])


def test_without_a_magnet_the_overlay_draws_nothing():
    world = built((30, 20), rect("iron", 5, 5, 8, 8)).world
    assert np.array_equal(paint(world, overlay=FIELD_LINES), paint(world))
