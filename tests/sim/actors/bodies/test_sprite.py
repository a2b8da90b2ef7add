import msgspec
import numpy as np
import pytest

from scenes.picture.painter import paint
from sim.actors.bodies.sprite import Sprite
from sim.base.errors import InputError
from sim.base.units import Region
from sim.edits.bodies import AddBody
from sim.measures.registry import volumes, world_hash
from sim.model.materials import MaterialTable
from tests.sim.actors.bodies.scenery import body, box, reopened
from tests.worlds import built, scene

TABLE = MaterialTable.of({})
HAMMER = {"op": "body", "name": "it", "shape": "sprite", "at": [16, 8], "rows": ["ii..", "ii##", "ii"]}


def test_a_drawn_sprite_balances_on_its_centre_of_mass():
    timeline = built((32, 32), HAMMER | {"legend": {"i": "iron"}})
    assert volumes(timeline.world) == {"iron": 6, "wood": 2}
    assert body(timeline).material == "iron"
    assert body(timeline).sprite.centre == pytest.approx(((6 * 7.8 + 2 * 0.6 * 3) / 48, 1.5))


def test_a_block_of_cells_weighs_and_turns_like_a_box():
    block, plain = built((32, 32), HAMMER | {"rows": ["#####"] * 3}, box(8, 8, 5, 3)).world.bodies.all()
    assert (block.mass(TABLE), block.moment(TABLE)) == pytest.approx((plain.mass(TABLE), plain.moment(TABLE)))


def test_a_picture_becomes_a_body_in_its_own_colours_and_survives_a_file():
    rgba = np.zeros((6, 6, 4), np.uint8)
    rgba[1:5, 2:4] = 200, 40, 90, 255
    made = scene((32, 32))
    timeline = made.open()
    timeline.add(AddBody(shape="sprite", sprite=Sprite.of_pixels(rgba, "ice", TABLE), at=(10, 10)))
    assert (paint(timeline.world, Region(9, 8, 2, 4)) == (200, 40, 90, 255)).all()
    timeline.seek(130)
    assert world_hash(reopened(made, timeline).world) == world_hash(timeline.world)


GOOD = msgspec.to_builtins(Sprite.drawn(np.array([[3, 4]], np.uint8), TABLE))


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({}, "'i' is not in the legend"),
        ({"rows": ["..."]}, "at least one cell"),
        ({"rows": []}, "a sprite has `rows`"),
        ({"rows": [], "sprite": GOOD | {"size": [9, 9]}}, "damaged"),
        ({"rows": [], "sprite": GOOD | {"data": GOOD["data"][:-8]}}, "damaged"),
        ({"rows": [], "sprite": GOOD | {"materials": ["wood"]}}, "damaged"),
        ({"rows": [], "sprite": GOOD | {"materials": ["wood", "air"]}}, "air is not"),
        ({"rows": [], "sprite": GOOD | {"materials": ["wood", "stoen"]}}, "did you mean 'stone'"),
    ],
)
def test_a_bad_sprite_is_refused(changes, cause):
    with pytest.raises(InputError, match=cause):
        scene((32, 32), HAMMER | changes)
