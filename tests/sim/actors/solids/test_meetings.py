"""Solids with the rest of the world."""

import numpy as np
import pytest

from sim.edits.bodies import RemoveBody
from sim.edits.painting import Rect
from sim.engine.editing import apply_edit
from tests.sim.actors.solids.solid_worlds import ball, block, cantilever, crate, momentum, rested, sizes, solid
from tests.worlds import built, measure, rect


def erase(timeline, x, y, width, height, **rest):
    timeline.add(Rect(material="air", at=(x, y), size=(width, height), **rest))


@pytest.mark.parametrize("wall", [[[0, 30], [39, 30]], [[0, 12], [39, 51]]])
@pytest.mark.parametrize("version", ["soft", "calibrated"])
def test_no_fragment_passes_a_wall_of_one_cell(wall, version):
    stroke = {"op": "stroke", "material": "bedrock", "points": wall}
    timeline = built(
        (40, 56), stroke, *block("glass", 20, 2, 8, 8, velocity=[-900, 3_000]), stiffness=version, ticks=30
    )
    cells = timeline.world.solids.cells
    assert (cells["y"] < np.interp(cells["x"] - 0.5, *zip(*wall, strict=True)) + 0.5).all()


@pytest.mark.parametrize(("material", "slides"), [("stone", False), ("ice", True)])
def test_friction_holds_a_block_that_is_pushed_gently(material, slides):
    timeline = built((90, 10), *block(material, 2, 6, 10, 4, velocity=[40, 0]), ticks=40)
    friction = timeline.world.settings.materials[material].friction * 0.7
    seconds = min(40 / (friction * 360), 40 / 60)
    assert measure(timeline, "solid.x") - 7 == pytest.approx(40 * seconds - friction * 180 * seconds**2, rel=0.15)
    assert (measure(timeline, "solid.speed") > 10) == slides


def test_solids_stack_and_fall_asleep():
    stack = rested(built((30, 40), *block("jelly", 3, 30, 24, 10), *block("stone", 10, 18, 10, 8)))
    assert measure(stack, "solid.y", "stone") == pytest.approx(26.5, abs=0.5)
    assert measure(stack, "solid.x", "stone") == pytest.approx(15, abs=0.5)


def test_two_solids_that_collide_keep_their_momentum():
    edits = *block("jelly", 30, 20, 10, 10, velocity=[100, 0]), *block("stone", 46, 23, 8, 8)
    timeline = built((120, 60), *edits, gravity="none", ticks=20)
    assert momentum(timeline) == pytest.approx([11_000, 0], abs=1)
    assert measure(timeline, "solid.x", "stone") > 58


@pytest.mark.parametrize(
    "body",
    [ball(20, 30, 4), crate(20, 30, 6, 6, "iron"), {**crate(20, 30, 1, 1, "iron"), "shape": "sprite", "size": None}],
    ids=["ball", "box", "sprite"],
)
def test_a_rigid_body_and_a_solid_push_each_other(body):
    body = body | {"velocity": [150, 0]} | ({"rows": ["######"] * 6} if body["shape"] == "sprite" else {})
    timeline = built((140, 60), *block("jelly", 30, 20, 14, 20), body, gravity="none")
    before = momentum(timeline)
    timeline.seek(20)
    moved, cells = timeline.world.bodies.all()[0], timeline.world.solids.cells
    assert momentum(timeline) == pytest.approx(before, abs=0.01 * before[0])
    assert moved.vx < cells["vx"].mean()
    energy = moved.mass(timeline.world.settings.materials) * moved.vx**2 + 1.1 * cells["vx"] @ cells["vx"]
    assert energy < before[0] * 150


def test_a_bullet_does_not_pass_through():
    timeline = built(
        (120, 30), *block("rubber", 60, 0, 10, 30, pinned=True), ball(5, 15, 1.5, "wood", velocity=[3_000, 0])
    )
    timeline.seek(3)
    assert measure(timeline, "body.x", body="ball") < 60


def test_a_slab_rests_on_a_light_crate():
    timeline = rested(built((40, 30), crate(20, 25, 14, 10), *block("stone", 10, 12, 20, 7)))
    assert measure(timeline, "solid.y") == pytest.approx(16.5, abs=0.3)
    assert measure(timeline, "solid.x") == pytest.approx(20, abs=0.5)


def test_a_heap_of_crates_falls_asleep_on_a_beam():
    crates = [crate(10 + 7 * (nth % 3) + nth // 3, 16 - 7 * (nth // 3), 6, 6) for nth in range(6)]
    timeline = rested(built((40, 40), *block("wood", 0, 20, 40, 3, pinned=True), *crates))
    assert all(body.asleep and body.y < 20 for body in timeline.world.bodies.all())


def test_a_sleeping_beam_springs_back_when_its_load_is_removed():
    beam = rested(cantilever("wood", 26, 4, crate(20, 8, 4, 4, "iron")))
    loaded = measure(beam, "solid.y")
    assert beam.world.bodies.get("crate").asleep
    beam.add(RemoveBody(body="crate"))
    assert measure(rested(beam), "solid.y") < loaded - 0.5


def test_a_sleeping_solid_falls_when_the_ground_is_dug_away():
    timeline = rested(built((20, 40), rect("bedrock", 0, 20, 20, 2), *block("jelly", 5, 12, 8, 8)))
    erase(timeline, 0, 20, 20, 2, over="bedrock")
    assert measure(rested(timeline), "solid.y") == pytest.approx(36, abs=0.3)


def test_pins_let_go_when_their_terrain_does():
    timeline = rested(built((30, 30), rect("bedrock", 0, 0, 4, 30), *block("wood", 4, 5, 12, 4, pinned=True)))
    assert measure(timeline, "solid.y") < 7.5
    erase(timeline, 0, 0, 4, 30)
    assert measure(rested(timeline), "solid.y") > 25


def test_what_rests_on_a_solid_falls_when_that_is_erased():
    edits = *block("stone", 2, 20, 26, 10), *block("jelly", 4, 14, 6, 6), crate(20, 17, 6, 6)
    timeline = rested(built((30, 30), *edits))
    erase(timeline, 0, 0, 30, 30, over="stone")
    assert measure(rested(timeline), "solid.y") > 26
    assert measure(timeline, "body.y", body="crate") > 26


def test_a_sleeping_solid_is_left_alone_while_a_distant_one_moves():
    timeline = rested(built((90, 40), *block("stone", 2, 30, 10, 10), rect("jelly", 60, 2, 8, 8)))
    before = timeline.world.solids.cells.copy()
    apply_edit(timeline.world, built((1, 1), solid(62, 4)).edits[0])
    timeline.seek(timeline.tick + 30)
    assert timeline.world.solids.cells[:100].tobytes() == before.tobytes()


def test_a_solid_that_leaves_by_an_open_edge_is_gone():
    assert measure(built((20, 20), *block("jelly", 5, 5, 4, 4), edges="open", ticks=30), "volume") == 0


@pytest.mark.parametrize("version", ["radial", "sedov"])
def test_a_blast_carves_the_crater_that_it_would_in_terrain(version):
    blast = {"op": "blast", "tick": 1, "at": [20, 20], "radius": 6}
    keys = {"blast": version, "gravity": "none", "parameters": {"blast.wind": 0}, "ticks": 8}
    terrain = built((40, 40), rect("stone", 8, 18, 24, 16), blast, **keys)
    free = built((40, 40), *block("stone", 8, 18, 24, 16), blast, **keys)
    assert measure(free, "solid.volume") == measure(terrain, "volume") < 24 * 16


@pytest.mark.parametrize("version", ["radial", "sedov"])
def test_a_blast_pushes_a_solid_within_twice_as_hard_as_a_rigid_body(version):
    blast, keys = {"op": "blast", "tick": 1, "at": [30, 40], "radius": 8}, {"blast": version, "gravity": "none"}
    rigid = built((140, 80), crate(52, 40, 8, 8, "rubber"), blast, ticks=15, **keys)
    free = built((140, 80), *block("rubber", 48, 36, 8, 8), blast, ticks=15, **keys)
    assert 0.5 < momentum(free)[0] / momentum(rigid)[0] < 2


def test_bedrock_shields_a_solid_from_a_front():
    edits = rect("bedrock", 30, 0, 1, 40), *block("jelly", 33, 16, 8, 8), {"op": "blast", "at": [24, 20], "radius": 8}
    assert measure(built((60, 40), *edits, gravity="none", ticks=20), "solid.speed") == 0


def test_a_blast_shatters_a_pane_beyond_its_crater():
    edits = *block("glass", 40, 0, 3, 50, pinned=True), {"op": "blast", "at": [20, 25], "radius": 14}
    timeline = built((90, 50), *edits, ticks=20)
    assert measure(timeline, "volume", "glass") == 150
    assert len(sizes(timeline)) > 2


def test_a_beam_that_is_lit_burns_through_and_stone_does_not():
    flames = rect("fire", 4, 13, 3, 2)
    wood, stone = (cantilever(name, 16, 3, flames, ticks=260) for name in ("wood", "stone"))
    assert measure(wood, "solid.volume", region=(0, 0, 26, 30)) < 12
    assert measure(stone, "solid.volume") == 48


def test_hot_terrain_lights_a_solid():
    timeline = built((20, 12), rect("bedrock", 0, 8, 20, 4, temperature=1_500), *block("bread", 6, 4, 8, 4), ticks=70)
    assert measure(timeline, "volume", "bread") < 32


def test_water_puts_a_burning_solid_out():
    beam = cantilever("wood", 16, 4, rect("fire", 4, 14, 6, 1), rect("water", 0, 0, 26, 60, tick=15), ticks=14)
    assert beam.world.solids.cells["burning"].any()
    assert measure(rested(beam), "solid.volume") == 64


def test_wood_floats_at_the_depth_of_its_density_unless_coupling_is_off():
    edits = rect("water", 0, 20, 40, 20), *block("wood", 8, 8, 24, 10)
    assert measure(rested(built((40, 40), *edits)), "solid.y") == pytest.approx(20 + 6 - 5, abs=0.3)
    assert measure(rested(built((40, 40), *edits, coupling="off")), "solid.y") > 34


def test_a_solid_rests_on_sand():
    timeline = rested(built((30, 30), rect("sand", 0, 20, 30, 10), *block("jelly", 10, 8, 8, 8)))
    assert measure(timeline, "solid.y") == pytest.approx(16, abs=0.5)


def test_sand_piles_on_a_beam_and_bends_it():
    beam = block("wood", 0, 20, 50, 3, pinned=True)
    bare, laden = (rested(built((50, 40), *beam, *sand)) for sand in ((), [rect("sand", 19, 8, 12, 10)]))
    assert measure(laden, "volume", "sand", (0, 0, 50, 25)) == 120
    assert measure(laden, "solid.y") - 21.5 > 2 * (measure(bare, "solid.y") - 21.5)
