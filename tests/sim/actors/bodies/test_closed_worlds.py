import pytest

from scenes.model.resizing import resized
from sim.base.units import Region
from tests.sim.actors.bodies.crushes import crush, fault_in
from tests.sim.actors.bodies.scenery import ball, body, box
from tests.worlds import built, measure, rect, scene


def sprite(x, y, rows, **rest):
    return {"op": "body", "name": "it", "shape": "sprite", "at": [x, y], "rows": rows, "material": "stone", **rest}


@pytest.mark.parametrize("first", range(0, 120, 30))
def test_crushed_bodies_and_solids_keep_their_cells_and_stay_finite(first):
    faults = {seed: fault_in(crush(seed, ("collider", "debris")), ticks=5) for seed in range(first, first + 30)}
    assert {seed: fault for seed, fault in faults.items() if fault} == {}


def test_a_body_that_is_squeezed_into_a_closed_edge_stays():
    squeezer = box(
        0.5, 0.14559074224188817, 8, 8, "other", material="stone", spin=14.734858863709569, angle=2.701248923
    )
    timeline = built((1, 1), squeezer, sprite(0.5, 0, ["######"] * 4, spin=-27.30078024188751), debris="off", ticks=30)
    assert measure(timeline, "volume", "stone") == 24


def test_a_fragment_that_splits_off_inside_a_closed_edge_stays():
    slab = sprite(2.6, 10, ["#" * 8] * 10, tick=1)
    timeline = built((20, 20), slab, rect("air", 0, 0, 1, 20, tick=1), gravity="none", ticks=10)
    assert (len(timeline.world.bodies.all()), measure(timeline, "volume")) == (2, 70)


def test_a_solid_that_is_pressed_into_a_closed_edge_stays():
    solid = rect("iron", 0, 0, 1, 1), {"op": "solid", "at": [0, 0], "velocity": [-6000, -6000]}
    glass = sprite(0.5, 0.5, ["######"] * 4, material="glass", velocity=[0, -600], angle=2.7)
    bar = box(0.5, 0.5, 8, 2, "bar", material="iron", velocity=[60, 0], angle=2.7, spin=600)
    timeline = built((2, 1), *solid, glass, bar, rect("wood", 0, 0, 3, 3), stiffness="scaled", ticks=10)
    assert measure(timeline, "solid.volume") == 1


def test_a_body_that_is_put_outside_the_world_goes_with_a_notice():
    timeline = built((20, 20), ball(-50, 10), ticks=1)
    assert body(timeline) is None
    assert timeline.world.notices == ["A body that was put outside the world is gone."]


def test_a_solid_that_cropping_leaves_outside_does_not_come_back():
    whole = scene((40, 20), rect("wood", 30, 5, 3, 3), {"op": "solid", "at": [30, 5]})
    timeline = resized(whole.at(whole.open(), flatten=True), Region(0, 0, 10, 20)).open()
    timeline.seek(2)
    assert measure(timeline, "solid.volume") == 0


@pytest.mark.parametrize("x", [0.5, 1.0, 12.5])
def test_a_ball_that_is_dropped_on_a_pinned_cell_is_pushed_out(x):
    beam = rect("wood", 0, 20, 24, 2), {"op": "solid", "at": [0, 20], "pinned": True}
    timeline = built((64, 48), *beam, ball(x, 20.5), ticks=40)
    cells, it = timeline.world.solids.cells, body(timeline)
    assert measure(timeline, "volume", "wood") == 48
    assert ((cells["x"] - it.x) ** 2 + (cells["y"] - it.y) ** 2).min() > 3**2
