"""Making, keeping and showing solids, and the laws in worlds that hold some."""

from pathlib import Path

import msgspec
import numpy as np
import pytest
import zstandard

from editor.worker.repainter import Repainter
from scenes.format import reader, writer
from scenes.model import resizing
from scenes.picture.painter import paint
from sim.actors.solids.raster import NO_OWNER
from sim.actors.solids.state import MAX_SOLID_CELLS
from sim.base.errors import InputError
from sim.base.units import Region
from sim.edits.settings import Use
from sim.measures import difference
from sim.measures.registry import volumes, world_hash
from tests.sim.actors.solids.solid_worlds import ball, block, rested, sizes, solid
from tests.worlds import built, drawn, measure, picture, rect, rows, scene, unexpected

PAIRS = [("soft", "threshold"), ("scaled", "off"), ("calibrated", "nonlocal")]
SHAPES = """
    ##W..#
    #.W..#
    ssss.#
"""


def jumble(seed, lively=False, **keys):
    """Solids thrown about among sand and water. A lively one also has a ball, a blast, fire and an eraser."""
    random = np.random.default_rng(seed)
    edits = [rect("sand", 20, 0, 14, 5), rect("water", 50, 34, 20, 6)]
    for nth, material in enumerate(("glass", "jelly", "wood", "bread")):
        place, size = (4 + 16 * nth, int(random.integers(8, 20))), random.integers(4, 11, 2).tolist()
        edits += block(material, *place, *size, velocity=random.uniform(-250, 250, 2).tolist())
    if lively:
        edits += [ball(40, 3, 3), {"op": "blast", "tick": 20, "at": [36, 28], "radius": 4}]
        edits += [rect("fire", 0, 30, 50, 3, tick=30, over="air"), rect("air", 12, 0, 2, 40, tick=40)]
    return scene((70, 40), *edits, seed=seed, **keys)


def reopened(made):
    return reader.from_document(writer.to_document(made), Path(), unexpected)


def test_a_click_takes_the_cells_that_a_fill_would_reach():
    timeline = drawn(SHAPES, solid(0, 0))
    assert picture(timeline) == rows("..W..# ..W..# ssss.#")
    assert sizes(timeline) == [3]


def test_a_rectangle_takes_all_static_cells_or_those_of_one_material():
    assert sizes(drawn(SHAPES, solid(0, 0, size=[9, 9]))) == [5, 3]
    assert sizes(drawn(SHAPES, solid(0, 0, size=[9, 9], material="wood"))) == [2]


@pytest.mark.parametrize("at", [(0, 2), (3, 0), (-5, 0), (10**9, 1)])
def test_loose_matter_air_and_the_outside_make_no_solid(at):
    assert picture(drawn(SHAPES, solid(*at))) == rows(SHAPES)


def test_a_shape_past_the_limit_stays_terrain_with_a_notice():
    timeline = built((400, 300), *block("stone", 0, 0, 400, 300))
    assert f"{MAX_SOLID_CELLS:,}" in timeline.world.notices[0]
    assert measure(timeline, "volume", region=(0, 0, 400, 300)) == 120_000


def test_terrain_that_a_new_solid_held_up_falls():
    edits = rect("wood", 4, 10, 4, 10), rect("stone", 2, 6, 8, 4), solid(5, 15, tick=1)
    assert [body.shape for body in built((12, 20), *edits, ticks=1).world.bodies.all()] == ["debris"]


@pytest.mark.parametrize("edges", ["open", "closed"])
def test_a_world_of_one_cell_can_be_a_solid(edges):
    timeline = built((1, 1), *block("stone", 0, 0, 1, 1), edges=edges, ticks=40)
    assert measure(timeline, "volume") == (edges == "closed")


@pytest.mark.parametrize(("stiffness", "fracture"), PAIRS)
def test_nothing_is_lost_across_toggles_and_all_comes_to_rest(stiffness, fracture):
    timeline = jumble(len(stiffness), stiffness=stiffness, fracture=fracture).open(threads=1)
    expected = volumes(timeline.world)
    for versions in (*PAIRS, (stiffness, fracture)):
        for family, version in zip(("stiffness", "fracture"), versions, strict=True):
            timeline.seek(timeline.tick + 4)
            timeline.add(Use(family=family, version=version))
            assert volumes(timeline.world) == expected
    asleep = world_hash(rested(timeline, 1_000).world)
    timeline.add(Use(family="scheduler", version="full"))
    timeline.seek(timeline.tick + 10)
    assert volumes(timeline.world) == expected
    assert world_hash(timeline.world) == asleep


@pytest.mark.parametrize(("stiffness", "fracture"), PAIRS)
def test_runs_repeat_after_a_rewind_after_saving_and_under_the_full_scheduler(stiffness, fracture):
    made = jumble(len(fracture), lively=True, stiffness=stiffness, fracture=fracture)
    straight = made.open(threads=1)
    straight.seek(122)
    saved = reopened(made.at(straight))
    straight.seek(135)
    expected = world_hash(straight.world)
    straight.seek(125)
    for timeline in (straight, saved.open(threads=3), made.overridden({"scheduler": "full"}, unexpected).open()):
        timeline.seek(135)
        timeline.close()
        assert world_hash(timeline.world) == expected


def test_a_run_resumes_exactly_from_the_middle_of_a_crack_a_blast_and_a_fire():
    made = scene(
        (70, 40), *(edit for edit in msgspec.to_builtins(jumble(1, lively=True).edits) if edit["op"] != "body")
    )
    straight, saves = made.open(threads=1), []
    for tick in (6, 22, 38):
        straight.seek(tick)
        saves.append(reopened(made.at(straight)))
        assert saves[-1].resume.keyframe[0].tick == tick or straight.world.bodies.all()
    straight.seek(45)
    for saved in saves:
        (timeline := saved.open(threads=1)).seek(45)
        assert world_hash(timeline.world) == world_hash(straight.world)


def test_a_symmetric_fall_favours_no_side():
    edits = *block("jelly", 22, 30, 20, 10), *block("stone", 28, 10, 8, 8)
    assert measure(rested(built((64, 40), *edits)), "solid.x") == pytest.approx(32, abs=0.5)


def test_flattening_keeps_the_solids_and_the_order_of_building():
    made = scene((30, 20), *block("wood", 2, 2, 20, 4), rect("air", 10, 0, 2, 20), rect("stone", 2, 2, 3, 3))
    timeline = made.open()
    flat = reopened(made.at(timeline, flatten=True))
    assert flat.edits == ()
    assert world_hash(flat.open().world) == world_hash(timeline.world)


def test_resizing_moves_solids_with_the_land_and_drops_those_left_outside():
    made = scene((60, 20), *block("wood", 20, 16, 4, 4), *block("stone", 2, 16, 4, 4))
    (timeline := resizing.resized(made.at(made.open(), flatten=True), Region(10, -5, 30, 25)).open()).step()
    assert sizes(timeline) == [16]
    assert (measure(timeline, "solid.x"), measure(timeline, "solid.y")) == pytest.approx((12, 23), abs=0.1)


@pytest.mark.parametrize(
    ("field", "value"),
    [("bonded", 16), ("bonded", -2), ("bonded", 15), ("x", np.nan), ("cos", 9), ("material", 1), ("damage", 1)],
)
def test_damaged_cells_in_a_file_are_refused(field, value):
    made = scene((8, 8), *block("wood", 2, 2, 4, 4))
    flat = made.at(made.open(), flatten=True)
    document, state = writer.to_document(flat), flat.start.actors.solids
    cells = state.unpacked()
    cells[field][0] = value
    document["start"]["actors"]["solids"]["data"] = msgspec.to_builtins(zstandard.compress(cells.tobytes()))
    with pytest.raises(InputError, match=r"actors\.solids\.data: the cells are damaged"):
        reader.from_document(document, Path(), unexpected)


def test_two_worlds_differ_only_where_their_solids_do():
    edits = *block("stone", 0, 2, 20, 4, pinned=True), rect("stone", 30, 10, 10, 10)
    a, b, again = (built((40, 20), *edits, stiffness=name, ticks=10).world for name in ("calibrated", "soft", "soft"))
    found = difference.differing(a, b, a.cells.region)
    assert not difference.same(a, b)
    assert found[2:6, 1:19].all()
    assert not found[:, 24:].any()
    assert difference.same(b, again)
    assert not difference.differing(b, again, b.cells.region).any()


def test_a_new_solid_covers_exactly_the_cells_that_it_was_painted_on():
    circle = {"op": "circle", "material": "jelly", "at": [12, 12], "radius": 9}
    painted, made = built((25, 25), circle).world, built((25, 25), circle, solid(12, 12)).world
    assert np.array_equal(made.solids.owners(made.cells.region) != NO_OWNER, painted.cells.material > 0)


@pytest.mark.parametrize(
    ("angle", "stretch", "shear"), [(0.3, 1, 0), (0.785, 1.8, 0), (2.0, 1.3, 0.4), (1.0, 0.6, 0.3)]
)
def test_a_turned_and_stretched_solid_is_drawn_without_holes(angle, stretch, shear):
    world = built((80, 80), *block("jelly", 30, 30, 20, 20)).world
    cells, cos, sin = world.solids.cells, np.cos(angle), np.sin(angle)
    mapping = np.array([[cos, -sin], [sin, cos]]) @ [[stretch, shear / 2], [shear / 2, 1]]
    cells["x"], cells["y"] = mapping @ [cells["x"] - 40, cells["y"] - 40] + 40
    cells["cos"], cells["sin"] = cos, sin
    painted_at = abs(np.linalg.inv(mapping) @ (np.indices((80, 80))[::-1].reshape(2, -1) - 39.5)).max(axis=0)
    covered = world.solids.owners(world.cells.region).ravel() != NO_OWNER
    assert covered[painted_at < 9.5].all()
    assert not covered[painted_at > 11].any()


def test_the_window_repaints_all_that_solids_change():
    timeline, screen = jumble(2, lively=True).open(threads=1), Repainter()
    screen.view, shown = timeline.world.cells.region, np.zeros((40, 70, 4), np.uint8)
    for tick in range(0, 60, 3):
        timeline.seek(tick)
        screen.note_changes(timeline.world, True)
        for patch in screen.repaint(timeline.world):
            shown[patch.region.slices] = patch[1]
        assert np.array_equal(shown, paint(timeline.world))
    assert np.array_equal(paint(timeline.world, part := Region(13, 27, 31, 11)), shown[part.slices])


def test_the_profiler_times_bending_and_cracking_apart():
    seconds = built((20, 20), *block("stone", 2, 2, 10, 10), ticks=3).world.seconds
    assert seconds["stiffness"] > 0
    assert seconds["fracture"] > 0
