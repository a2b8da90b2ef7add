"""Colliders, and terrain that is cut loose."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from scenes.picture.bodies import body_picture
from scenes.picture.painter import paint
from sim.cells.geometry.outlines import outlines, signed_area, turn
from sim.edits.painting import Circle
from tests.games.library import BLAST, BODY, PIECE, Runtime, points_of
from tests.worlds import built, rect


def areas(polygons, count):
    return [signed_area(points_of(polygons[nth])) for nth in range(count)]


def assert_convex(parts, count):
    for ring in (points_of(parts[nth]) for nth in range(count)):
        assert 3 <= len(ring) <= 8
        assert all(turn(ring[nth - 2], ring[nth - 1], ring[nth]) > 0 for nth in range(len(ring)))


@settings(max_examples=60)
@given(st.integers(0, 999), st.floats(0.2, 0.9), st.integers(1, 6), st.sampled_from([0, 1, 2.5]))
def test_convex_parts_cover_the_editors_outlines_exactly(seed, share, grain, tolerance):
    random = np.random.default_rng(seed)
    cells = (
        (random.integers(1, 3, (64, 64)) * (random.random((64, 64)) < share))
        .repeat(grain, 0)
        .repeat(grain, 1)[:64, :64]
    )
    rows = ["".join(".#W"[each] for each in row) for row in cells]
    timeline = built((64, 64), {"op": "grid", "rows": rows, "legend": {"#": "stone", "W": "wood"}})
    chunk = (runtime := Runtime.of(timeline, tolerance=tolerance)).next_chunk().contents
    expected = [[*ring] for each in outlines(timeline.world.cells.material, tolerance) for ring in each.rings]
    assert [points_of(chunk.outlines[nth]) for nth in range(chunk.outline_count)] == expected
    assert_convex(chunk.parts, chunk.part_count)
    assert sum(areas(chunk.parts, chunk.part_count)) == pytest.approx(sum(map(signed_area, expected)), abs=0.01)
    assert not runtime.next_chunk()


def test_an_included_powder_has_colliders_that_follow_it():
    timeline = built((64, 128), rect("sand", 10, 0, 8, 8), rect("water", 40, 0, 8, 8))
    runtime = Runtime.of(timeline, include=["sand"])
    assert [(each.row, areas(each.outlines, each.outline_count)) for each in runtime.chunks()] == [(0, [64])]
    runtime.step(200)
    assert {each.row: each.part_count > 0 for each in runtime.chunks()} == {0: False, 1: True}
    assert not [*Runtime.of(timeline).chunks()]


@pytest.mark.parametrize("debris", ["rigid", "pixel", "structural"])
def test_a_piece_is_the_body_that_the_editor_makes(debris):
    beam = rect("stone", 0, 30, 30, 6), rect("wood", 22, 24, 5, 6), rect("glass", 24, 36, 4, 4)
    timeline = built((64, 64), *beam, debris=debris, ticks=1)
    runtime = Runtime.of(timeline)
    timeline.add(Circle(material="air", at=(12, 33), radius=5))
    runtime.carve_circle(12, 33, 5)
    (body,), materials, piece = (
        timeline.world.bodies.all(),
        timeline.world.settings.materials,
        runtime.next_event().contents,
    )
    assert (piece.type, materials.names[piece.material]) == (PIECE, body.material)
    assert (piece.x, piece.y, piece.centre_x) == pytest.approx((body.x, body.y, body.sprite.centre[0]))
    assert (piece.mass, piece.moment) == pytest.approx((body.mass(materials), body.moment(materials)))
    art, expected = np.ctypeslib.as_array(piece.rgba, (piece.height, piece.width, 4)), body_picture(body, materials)
    assert abs(art.astype(int) - expected).max() <= 3
    assert_convex(piece.parts, piece.part_count)
    assert sum(areas(piece.parts, piece.part_count)) == pytest.approx(sum(map(signed_area, body.sprite.pieces)))
    assert (runtime.ids() == timeline.world.cells.material).all()
    assert not runtime.next_event()


@pytest.mark.parametrize("blast", ["radial", "sedov", "vented"])
def test_crumbs_become_the_same_powder(blast):
    stalks = (rect("wood", x, 30, 1, 34, temperature=400) for x in range(4, 60, 4))
    charges = ({"op": "blast", "at": [x, 39], "radius": 3, "tick": 5} for x in (12, 24, 50))
    timeline = built((64, 64), *stalks, *charges, blast=blast, catalogue=2, parameters={"debris.crumb": 40})
    runtime = Runtime.of(timeline)
    runtime.step(60)
    timeline.seek(60)
    assert not timeline.world.bodies.all()
    assert len(np.unique(runtime.ids())) > 2
    assert (runtime.picture() == paint(timeline.world)).all()
    assert [each.type for each in runtime.events()] == [BLAST] * 3


def test_a_roof_falls_in_the_editors_blocks():
    cave = rect("stone", 0, 20, 200, 60), rect("air", 20, 26, 160, 40)
    timeline = built((200, 80), *cave, debris="structural")
    runtime = Runtime.of(timeline)
    runtime.step(1)
    timeline.step()
    sizes = [(each.width, each.height) for each in runtime.events()]
    assert len(sizes) > 2
    assert sizes == [body.sprite.size for body in timeline.world.bodies.all()]
    assert (runtime.ids() == timeline.world.cells.material).all()


def test_a_body_of_a_later_tick_comes_then():
    runtime = Runtime.of(
        built((64, 64), {"op": "body", "name": "Crate", "shape": "box", "size": [8, 6], "at": [9, 9], "tick": 5})
    )
    runtime.step(4)
    assert not runtime.next_event()
    runtime.step(1)
    crate = runtime.next_event().contents
    assert (crate.type, crate.tick, crate.name, areas(crate.parts, crate.part_count)) == (BODY, 5, b"Crate", [48])


def test_events_that_are_never_taken_stay_within_their_limit():
    runtime = Runtime.of(built((16, 16), blast="radial", ticks=1))
    for nth in range(25_000):
        runtime.blast(float(nth), -99.0, 1.0)
    places = [each.x for each in runtime.events()]
    assert 10_000 <= len(places) <= 20_000
    assert places == [*range(25_000 - len(places), 25_000)]


def test_without_the_sky_the_picture_gives_the_editors_over_it():
    things = (
        rect("stone", 0, 50, 96, 14),
        rect("water", 0, 30, 30, 20),
        rect("lava", 60, 40, 9, 9),
        rect("smoke", 40, 9, 9, 9),
    )
    timeline = built((96, 64), *things, ticks=5)
    clear, sky = Runtime.of(timeline).picture(sky=False).astype(float), paint(built((96, 64)).world)[..., :3]
    over = sky + (clear[..., :3] - sky) * clear[..., 3:] / 255
    assert abs(over - paint(timeline.world)[..., :3]).max() < 2
    assert (clear[0, 0, 3], clear[60, 5, 3]) == (0, 255)
