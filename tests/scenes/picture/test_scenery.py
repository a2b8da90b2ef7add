import numpy as np
import pytest

from editor.worker.repainter import Repainter
from scenes import examples
from scenes.format import reader
from scenes.picture.painter import paint
from scenes.picture.scenery.layers import picture_of
from scenes.testing.laws import random_scene
from sim.base.units import Region
from sim.edits.heating import Heat
from sim.edits.painting import Circle
from sim.edits.settings import Set
from sim.model.look import PRESETS
from tests.worlds import built, rect, scene, unexpected

SKY = {"sky": ["#4080c0"]}
NIGHT = SKY | {"ambient": "#404040"}
GROUND = rect("earth", 0, 60, 200, 140)


def light(timeline, **options):
    return paint(timeline.world, **options)[..., :3].astype(int).sum(axis=2)


def is_sky(timeline):
    return (paint(timeline.world, hidden=["lighting"])[..., :3] == (0x40, 0x80, 0xC0)).all(axis=2)


def hole(x, y, radius, tick=1):
    return {"op": "circle", "material": "air", "at": [x, y], "radius": radius, "tick": tick}


def example(name):
    return reader.read(examples.paths()[name], unexpected).open(threads=1)


@pytest.mark.parametrize("seed", range(3))
def test_a_pixel_does_not_depend_on_the_patch_that_it_is_painted_in(seed):
    timeline = random_scene({}, seed, (301, 203), lively=True).open(threads=1)
    timeline.scenery.look = PRESETS["night"]
    timeline.seek(12)
    whole = paint(timeline.world, camera=(40, 70))
    for tile in timeline.world.cells.region.tiles(47):
        assert np.array_equal(paint(timeline.world, tile, camera=(40, 70)), whole[tile.slices])


@pytest.mark.parametrize(("name", "start"), [("powder-keg", 190), ("rafts-and-sinkers", 60), ("burning-mine", 200)])
def test_repainting_only_what_changed_gives_the_whole_picture(name, start):
    timeline, repainter = example(name), Repainter()
    repainter.view, shown = timeline.world.cells.region, np.zeros_like(paint(timeline.world))
    for tick in (0, *range(start, start + 90, 3)):
        timeline.seek(tick)
        repainter.note_changes(timeline.world, True)
        while repainter.behind:
            for patch in repainter.repaint(timeline.world):
                shown[patch.region.slices] = patch.rgba
        assert np.array_equal(shown, paint(timeline.world)), tick


@pytest.mark.parametrize("size", [(8, 8), (9, 70), (131, 10)])
@pytest.mark.parametrize("look", PRESETS)
def test_a_small_world_is_painted_to_its_edges(size, look):
    blast = {"op": "blast", "at": [1, 1], "radius": 6, "tick": 1}
    stuff = rect("earth", 0, 0, *size), rect("lava", 0, 0, 3, 3), rect("smoke", size[0] - 3, size[1] - 3, 3, 3)
    world = built(size, *stuff, blast, look=look, ticks=4).world
    whole, corner = paint(world), Region(size[0] - 1, size[1] - 1, 1, 1)
    assert (whole[..., 3] == 255).all() and np.array_equal(paint(world, corner), whole[corner.slices])


def test_a_replay_looks_the_same_and_a_look_changes_nothing_that_happens():
    timeline, plain = example("napalm-on-water"), example("napalm-on-water")
    plain.scenery.look = None
    pictures = []
    for tick in (150, 20, 150):
        timeline.seek(tick)
        pictures.append(paint(timeline.world))
    plain.seek(150)
    assert np.array_equal(pictures[0], pictures[2])
    assert np.array_equal(plain.world.cells.matter, timeline.world.cells.matter)


def test_a_crater_has_a_wall_behind_it_and_a_rim():
    timeline = built((200, 200), GROUND, hole(100, 70, 24), look=SKY)
    before = light(timeline, hidden=["lighting"])
    timeline.seek(1)
    after = light(timeline, hidden=["lighting"])
    assert is_sky(timeline)[50, 100] and not is_sky(timeline)[70:90, 90:110].any()
    assert after[80, 100] < 0.75 * before[80, 100]
    assert after[96, 100] < before[96, 100] and after[110, 100] == before[110, 100]


def test_a_cave_has_a_wall_and_a_tower_or_the_air_under_an_island_has_none():
    tower, island = rect("stone", 20, 100, 16, 60), rect("earth", 90, 30, 70, 40)
    land = rect("earth", 0, 160, 200, 140), hole(100, 230, 30, tick=0), rect("air", 20, 100, 16, 60) | {"tick": 1}
    sky = is_sky(built((200, 300), tower, island, *land, look=SKY, ticks=1, debris="off"))
    assert sky[100:150, 20:36].all() and sky[80:150, 90:160].all() and not sky[210:250, 85:115].any()


def test_the_wall_follows_what_is_built_at_the_start():
    timeline = built((200, 200), look=SKY)
    assert picture_of(timeline.world, "wall") is None
    timeline.add(Circle(material="earth", at=(100, 100), radius=50))
    assert picture_of(timeline.world, "wall")[100, 100, 3] == 255


def test_a_world_can_be_painted_after_its_timeline_has_gone():
    expected = paint(built((200, 200), GROUND, look="day").world)
    timeline = scene((200, 200), GROUND, look="day").open(threads=1)
    assert np.array_equal(paint(timeline.world), expected)


def test_daylight_fades_down_a_shaft_unless_lighting_is_off():
    timeline = built((200, 200), GROUND, rect("air", 92, 60, 16, 120), look=SKY)
    share = (light(timeline) / light(timeline, hidden=["lighting"]))[:, 100]
    assert share[30] == 1 and share[72] > share[100] > share[170] == pytest.approx(0.6, abs=0.02)
    unwalled = built((200, 200), GROUND, rect("air", 92, 60, 16, 120), look=SKY | {"natural_wall": False})
    assert light(unwalled)[170, 100] == light(unwalled)[30, 100]
    unlit = built((200, 200), GROUND, rect("air", 92, 60, 16, 120), look=SKY | {"lighting": False})
    assert np.array_equal(light(unlit), light(timeline, hidden=["lighting"]))


@pytest.mark.parametrize("x", range(70, 74))
def test_lava_casts_warm_light_that_a_thin_wall_stops(x):
    wall, lava = rect("stone", x, 0, 1, 120), rect("lava", 50, 52, 12, 12)
    dark, lit = (paint(built((140, 120), wall, *more, look=NIGHT).world).astype(int) for more in ([], [lava]))
    gain = (lit - dark)[58]
    assert gain[40, 0] > gain[40, 2] and gain[40, 0] > gain[25, 0] > 0
    assert not gain[80:].any()


def test_the_backdrop_moves_less_than_the_camera():
    look = SKY | {"backdrop": [{"pattern": "mountains", "parallax": 0.25}]}
    world = built((256, 128), look=look).world
    still, moved = paint(world), paint(world, camera=(128 + 40, 64))
    assert np.array_equal(moved[:, 30:], still[:, :-30]) and not np.array_equal(moved, still)


def test_smoke_is_a_cloud_and_not_specks():
    specks = {"op": "grid", "at": [40, 40], "size": [40, 40], "rows": ["s.", ".."], "legend": {"s": "smoke"}}
    timeline = built((120, 120), specks, look=SKY)
    assert not is_sky(timeline)[38:82, 38:82].any() and is_sky(timeline)[:20].all()


def test_a_waterfall_has_streaks_and_foam_and_still_water_a_highlight():
    fall = {"op": "emitter", "material": "water", "at": [30, 4], "size": [10, 1], "until": 500}
    shine = light(built((200, 120), rect("water", 0, 90, 200, 30), fall, look=SKY, ticks=70), hidden=["lighting"])
    stream = shine[30:70, 31:39]
    assert np.abs(np.diff(stream, axis=1)).mean() > 1.5 * np.abs(np.diff(stream, axis=0)).mean()
    assert shine[80:96, 28:42].max() > shine[110, 180] + 150
    calm = light(built((60, 60), rect("water", 0, 30, 60, 30), look=SKY), hidden=["lighting"])
    assert calm[30].min() > calm[36].max()


def test_a_blast_flashes_and_leaves_dust():
    blast = {"op": "blast", "at": [100, 60], "radius": 20, "tick": 1}
    timeline, beside = built((200, 200), GROUND, blast, look=NIGHT), Region(60, 20, 12, 12)
    before = light(timeline)[beside.slices].mean()
    timeline.seek(4)
    assert light(timeline)[beside.slices].mean() > before
    timeline.seek(22)
    assert not is_sky(timeline)[35:50, 85:115].any()


@pytest.mark.parametrize("look", [None, "dusk"])
def test_threads_paint_what_one_would_as_the_tick_the_look_and_the_materials_change(monkeypatch, look):
    timeline = random_scene({}, 1, (301, 203), lively=True).open(threads=3)
    changes = Set(key="materials.water.color", value="#ff00ff"), Heat(points=((150, 150),), radius=40, temperature=1500)
    for tick, change in zip((0, 5, 9), (None, *changes), strict=True):
        timeline.seek(tick)
        timeline.scenery.look = look and PRESETS["night" if tick == 9 else look]
        if change:
            timeline.add(change)
        whole = paint(timeline.world)
        with monkeypatch.context() as patched:
            patched.setattr("scenes.picture.patches._LARGEST", (40, 30))
            assert np.array_equal(paint(timeline.world), whole)
    timeline.close()


def test_sparks_rise_from_a_fire_and_a_roof_stops_them():
    fires = rect("fire", 10, 100, 80, 8), rect("fire", 110, 100, 80, 8)
    timeline, heights = built((200, 120), *fires, rect("stone", 100, 92, 100, 3), look=SKY), set()
    for timeline.world.core.fields.tick in range(0, 48, 4):  # they follow from the tick, even if no cell moves
        sparks = ~is_sky(timeline)[:90]
        assert not sparks[:, 110:].any()
        heights.update(np.nonzero(sparks)[0].tolist())
    assert len(heights) > 15
    assert min(heights) > 100 - 48


def test_lava_has_a_dark_crust_that_is_thickest_on_top_and_a_stream_has_none():
    timeline = built((200, 120), rect("lava", 0, 60, 200, 60), rect("lava", 99, 0, 2, 40), look=SKY)
    red = paint(timeline.world, hidden=["lighting"])[..., 0]
    top, inside = (red[60:63] < 150).mean(), (red[70:] < 200).mean()
    assert top > inside > 0.03
    assert red[:40, 99:101].min() > 200
