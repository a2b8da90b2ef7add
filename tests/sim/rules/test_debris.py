import io
import math

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace
from PIL import Image

from scenes import examples
from scenes.format import reader
from scenes.model.image_edit import ImageEdit
from scenes.picture.painter import paint
from sim.actors.bodies import raster
from sim.cells.grid import STATIC
from sim.cells.labelling import label
from sim.edits.painting import Circle, Rect, Stroke
from sim.measures.registry import volumes, world_hash
from sim.physics.islands.chunk_graph import SHEETS
from tests.sim.actors.bodies.scenery import body, path, reopened
from tests.worlds import amounts, built, drawn, measure, rect, rows, scene, settle, unexpected

FALLING = pytest.mark.parametrize("debris", ["rigid", "pixel"])
FLOOR = rect("stone", 0, 90, 128, 6)

HOOK = """
    ....#.......
    ....#.......
    ....#.......
    ....W.......
    ....W.......
    ....WW####..
    ....WW####..
    ............
    ............
    ............
"""


def cut(timeline, x, y, width=1, height=1, **rest):
    """Erases a rectangle, once the scene is running."""
    timeline.seek(max(timeline.tick, 1))
    timeline.add(Rect(material="air", at=(x, y), size=(width, height), **rest))
    return timeline


def sprite(x, y, width, height, name="it", **rest):
    return {"op": "body", "name": name, "shape": "sprite", "rows": ["#" * width] * height, "at": [x, y], **rest}


def solid(timeline):
    return timeline.world.cells.kinds(timeline.world.cells.region) == STATIC


def sizes(timeline):
    return [sum(each.sprite.counts.values()) for each in timeline.world.bodies.all()]


@FALLING
def test_a_piece_cut_loose_keeps_its_shape_materials_and_mass(debris):
    timeline = drawn(HOOK, debris=debris)
    shades = timeline.world.cells.matter[3:7, 4:10] >> 8 & 15
    (piece,) = cut(timeline, 4, 2).world.bodies.all()
    assert np.argwhere(raster.covered(piece, timeline.world.cells.region)).tolist() == [
        [y, x] for y, row in enumerate(rows(HOOK)) for x, letter in enumerate(row) if y > 2 and letter != "."
    ]
    assert (piece.sprite.planes.shades == shades).all()
    assert piece.mass(timeline.world.settings.materials) == pytest.approx(6 * 0.6 + 8 * 2.5)
    assert solid(timeline).sum() == 2
    assert volumes(settle(timeline, 200).world) == {"stone": 10, "wood": 6}
    assert body(timeline, piece.name).y > piece.y + 2


def test_an_l_stays_an_l_that_a_ball_can_rest_in():
    edits = FLOOR, rect("brick", 40, 0, 4, 80), rect("brick", 40, 76, 40, 4)
    ball = {"op": "body", "name": "it", "shape": "ball", "radius": 3, "at": [55, 60], "tick": 60}
    timeline = cut(built((128, 96), *edits, ball, debris="pixel"), 40, 0, 4, 50)
    timeline.seek(150)
    assert body(timeline).y == pytest.approx(90 - 4 - 3, abs=0.4)


def test_with_debris_off_a_cut_piece_hangs_in_the_air():
    timeline = cut(drawn(HOOK, debris="off"), 4, 2)
    timeline.seek(30)
    assert solid(timeline).sum() == 16
    assert not timeline.world.bodies.all()


def test_a_cut_at_tick_0_drops_nothing():
    assert not drawn(HOOK, rect("air", 4, 2, 1, 1), debris="pixel", ticks=5).world.bodies.all()


@FALLING
def test_crumbs_become_powder(debris):
    timeline = settle(cut(drawn(HOOK, debris=debris, parameters={"debris.crumb": 15}), 4, 2), 200)
    assert volumes(timeline.world) == {"stone": 2, "gravel": 8, "sawdust": 6}


def test_bedrock_holds_a_piece_up_until_it_is_erased():
    edits = rect("stone", 10, 10, 60, 4), rect("bedrock", 10, 10, 2, 4)
    timeline = cut(built((96, 32), *edits, debris="pixel"), 20, 10, 1, 4)
    assert sizes(timeline) == [49 * 4]
    assert sizes(cut(timeline, 10, 10, 2, 4)) == [49 * 4, 8 * 4]


def test_a_floating_island_keeps_its_largest_part():
    timeline = cut(built((400, 32), rect("stone", 10, 10, 380, 4), debris="pixel"), 100, 0, 4, 30)
    assert sizes(timeline) == [90 * 4]
    assert solid(timeline).sum() == 286 * 4


def test_cells_that_meet_at_a_corner_hold_together():
    line = {"op": "stroke", "material": "stone", "points": [[0, 0], [100, 100]]}
    assert sizes(cut(built((128, 128), line, debris="pixel"), 90, 90)) == [10]


def test_sand_falls_when_its_shelf_is_cut_loose():
    edits = rect("wood", 0, 10, 200, 2), rect("sand", 150, 8, 10, 2)
    timeline = cut(settle(built((256, 64), *edits, debris="pixel"), 200), 5, 10, 1, 2)
    timeline.seek(timeline.tick + 100)
    assert measure(timeline, "centre.y", "sand") > 50


def test_a_beam_that_burns_through_falls():
    edits = rect("fuse", 0, 10, 8, 2), rect("iron", 8, 10, 30, 2), rect("fire", 3, 9, 1, 1)
    timeline = built((64, 64), *edits, debris="rigid", fire="timer", ticks=120)
    assert [(each.material, round(each.y)) for each in timeline.world.bodies.all()] == [("iron", 63)]


def staying(before, after, bedrock):
    """What should stay after a cut, by labelling the whole map."""
    anchors = np.pad(bedrock[1:-1, 1:-1], 1, constant_values=True)
    masses, parts = label(before, corners=True)[0], label(after, corners=True)[0]
    stays = after.copy()
    for mass in np.unique(masses[before & ~after]):
        own = np.bincount(parts[(masses == mass) & after], minlength=1)
        floating = not anchors[masses == mass].any()
        if floating and np.count_nonzero(own == own.max()) > 1:
            return None
        for part in np.flatnonzero(own):
            stays[parts == part] = own[part] == own.max() if floating else anchors[parts == part].any()
    return stays


@settings(max_examples=40)
@given(st.integers(0, 2**32))
def test_the_outward_search_agrees_with_labelling_the_whole_map(seed):
    random = np.random.default_rng(seed)

    def points(count, border):
        return random.integers(border, (330 - border, 200 - border), (count, 2)).tolist()

    strokes = [
        {"op": "stroke", "material": "stone", "points": points(3, 8 * (seed % 2) - 2), "radius": nth % 4}
        for nth in range(random.integers(1, 7))
    ]
    pin = {"op": "circle", "material": "bedrock", "at": points(1, 9)[0], "radius": 6}
    timeline = built((330, 200), *strokes, pin, debris="rigid", ticks=1)
    for _ in range(3):
        before, bedrock = solid(timeline), amounts(timeline, "bedrock") > 0
        knife = Stroke(material="air", points=tuple(map(tuple, points(4, 0))), radius=random.integers(1, 9))
        after = before.copy()
        for tile, where in knife.covered(timeline.world.cells.region):
            after[tile.slices] &= ~where
        timeline.add(knife)
        expected = staying(before, after, bedrock & before)
        assert expected is None or (solid(timeline) == expected).all()


@pytest.mark.parametrize("border", [0, 10], ids=["anchored", "floating"])
def test_the_search_visits_no_more_of_a_larger_map(border):
    visited = []
    for side in (512, 2048):
        ground = rect("stone", border, 200, side - 2 * border, side - 200 - border)
        timeline = built((side, side), ground, rect("stone", 254, 100, 4, 100), debris="pixel", ticks=1)
        timeline.add(Circle(material="air", at=(256, 200), radius=24))
        visited.append({(each["left"], each["top"]) for each in timeline.world.core[SHEETS] if each["nodes"]})
        assert len(sizes(timeline)) == 1
    assert 0 < len(visited[1]) <= len(visited[0]) < 16


def test_a_piece_too_large_for_a_body_stays_and_the_user_is_told():
    timeline = cut(built((2200, 16), rect("stone", 0, 4, 2190, 2), debris="pixel"), 5, 4, 1, 2)
    assert solid(timeline).sum() == 2189 * 2
    assert "2,048" in timeline.world.notices[0]


def test_imported_artwork_travels_with_a_piece_and_returns_with_it():
    art = np.random.default_rng(1).integers(0, 256, (12, 20, 4), np.uint8) | np.uint8([0, 0, 0, 255])
    art[0, 0] = 0
    Image.fromarray(art).save(file := io.BytesIO(), "PNG")
    timeline = built((40, 40), debris="pixel", parameters={"debris.return_every": 150})
    timeline.add(ImageEdit(data=file.getvalue(), at=(10, 0)))
    cut(timeline, 10, 0, 20, 2)
    assert (paint(timeline.world)[2:12, 10:30] == art[2:]).all()
    for tick, bodies in ((149, 1), (150, 0)):
        timeline.seek(tick)
        assert len(sizes(timeline)) == bodies
        assert (paint(timeline.world)[30:40, 10:30] == art[2:]).all()


@pytest.mark.parametrize(("debris", "expected"), [("pixel", [26 * 6, 12 * 6]), ("rigid", [240]), ("off", [240])])
def test_only_pixel_bodies_are_carved_and_split(debris, expected):
    timeline = cut(built((128, 96), FLOOR, sprite(60, 87, 40, 6), debris=debris), 52, 70, 2, 20)
    assert sizes(timeline) == expected
    assert body(timeline).sprite.counts == {"wood": expected[0]}


def test_the_parts_of_a_spinning_body_go_on_where_they_were():
    timeline = built((128, 96), sprite(64, 48, 60, 6, spin=1), debris="pixel", gravity="none", ticks=30)
    whole = body(timeline)
    timeline.add(Circle(material="air", at=(64, 48), radius=5))
    parts = timeline.world.bodies.all()
    assert len(parts) == 2
    for part in parts:
        assert (part.vx, part.vy) == pytest.approx(whole.velocity_at((part.x, part.y)))
        region = timeline.world.cells.region
        assert not (raster.covered(part, region) & ~raster.covered(whole, region)).any()


def test_erasing_over_one_material_leaves_the_others_in_a_body():
    striped = sprite(30, 20, 1, 1) | {"rows": ["iiiiiiiiii", "##########"], "legend": {"i": "iron"}}
    timeline = cut(built((64, 64), striped, debris="pixel"), 0, 0, 64, 64, over="wood")
    assert volumes(timeline.world) == {"iron": 10}


def test_the_last_crumbs_of_a_body_become_powder():
    timeline = cut(built((128, 96), FLOOR, sprite(60, 89, 10, 2), debris="pixel"), 57, 80, 20, 10)
    assert not sizes(timeline)
    assert volumes(timeline.world)["sawdust"] == 4


@pytest.mark.parametrize(("debris", "burnt"), [("pixel", True), ("rigid", False)])
def test_only_pixel_bodies_burn(debris, burnt):
    edits = FLOOR, sprite(60, 88, 30, 4), rect("fire", 43, 86, 2, 4, tick=50)
    timeline = built((128, 96), *edits, debris=debris, fire="timer", ticks=400)
    assert (measure(timeline, "volume", "wood") == 0) == burnt


def test_a_burning_body_that_flies_off_goes_out():
    edits = sprite(40, 20, 30, 8, velocity=[200, 0]), rect("fire", 24, 16, 4, 8)
    timeline = built((900, 40), *edits, debris="pixel", fire="timer", gravity="none", ticks=120)
    assert 200 < measure(timeline, "volume", "wood") < 240
    assert measure(timeline, "volume", "fire") == 0


@pytest.mark.parametrize("angle", [0, 0.3, math.pi / 4, 2, -2.5, 40])
def test_shears_give_every_cell_a_place_of_its_own_near_the_true_one(angle):
    turned = replace(body(built((64, 64), sprite(30.3, 29.8, 21, 14))), angle=angle)
    cells = np.nonzero(turned.sprite.planes.ids)
    sheared = np.array(raster.sheared_places(turned, *cells))
    assert np.unique(sheared, axis=1).shape[1] == 21 * 14
    assert abs(sheared - raster.places(turned, *cells)).max() <= 2


def quarry(**keys):
    """Fifty slabs, each on a thread, that one cut drops into a pit."""
    random = np.random.default_rng(3)
    edits = [
        {
            "op": "polygon",
            "material": "stone",
            "points": [[0, 120], [90, 230], [130, 230], [220, 120], [220, 240], [0, 240]],
        }
    ]
    for nth in range(50):
        x, y = 15 + 20 * (nth % 10), 15 + 20 * (nth // 10)
        turns = np.sort(random.random(6) + np.arange(6)) * math.tau / 6
        corners = (np.stack([np.cos(turns), np.sin(turns)], 1) * random.uniform(4, 9, (6, 1)) + (x, y)).round(1)
        edits.append({"op": "polygon", "material": ("brick", "wood", "stone")[nth % 3], "points": corners.tolist()})
    edits += [rect("fuse", 15 + 20 * nth, 0, 1, 95, over="air") for nth in range(10)]
    return scene((220, 240), *edits, rect("air", 0, 0, 220, 110, over="fuse", tick=1), **keys)


@pytest.mark.parametrize("collider", ["triangles", "chains", "hybrid"])
def test_fifty_fragments_in_a_pit_are_asleep_within_ten_seconds(collider):
    timeline = quarry(debris="pixel", collider=collider).open()
    timeline.seek(600)
    assert [each.asleep for each in timeline.world.bodies.all()] == [True] * 50


def test_a_pile_returns_to_the_grid_and_loses_nothing():
    timeline = quarry(debris="pixel", parameters={"debris.return_every": 60}).open()
    timeline.seek(1)
    expected = volumes(timeline.world)
    timeline.seek(900)
    assert not sizes(timeline)
    assert volumes(timeline.world) == expected


def test_a_fast_fragment_never_passes_a_thin_wall():
    for nth in range(8):
        shot = sprite(10 + 6.1 * nth, 30, 3, 3, velocity=[3000, 0], angle=0.2 * nth)
        assert all(each.x < 150 for each in path(built((300, 64), rect("stone", 150, 0, 1, 64), shot), 10))


def bridge(**changes):
    return reader.read(examples.paths()["bridge"], unexpected).overridden(changes, unexpected)


def hash_at(timeline, tick):
    timeline.seek(tick)
    return world_hash(timeline.world)


def test_falling_splitting_and_burning_repeat_after_saving_rewinding_and_without_sleep():
    made = bridge()
    timeline = made.open()
    expected = hash_at(timeline, 400)
    for tick in (100, 200, 240, 370):
        timeline.seek(tick)
        assert hash_at(reopened(made, timeline), 400) == expected, f"saved at {tick}"
        assert hash_at(timeline, 400) == expected, f"rewound to {tick}"
    assert hash_at(bridge(scheduler="full").open(), 400) == expected


@pytest.mark.parametrize(
    "change", [{"debris": "off"}, {"debris": "rigid"}, {"debris.crumb": 200}, {"debris.return_every": 10}], ids=str
)
def test_each_version_and_parameter_changes_the_demo(change):
    assert hash_at(bridge(**change).open(), 600) != hash_at(bridge().open(), 600)
