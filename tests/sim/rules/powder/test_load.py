import numpy as np
import pytest

from scenes import examples
from scenes.format import reader
from sim.base.units import Region
from sim.engine import catalogue
from sim.measures.registry import world_hash
from sim.rules.powder.weight import LOAD, PER_CELL_OF_WATER
from tests.piles import collapsed, flanks, holes, poured
from tests.worlds import amounts, built, measure, rect, settle, unexpected

SHOT = {"shot": {"like": "gravel", "density": 11.3}}


def dug(material, *edits, **keys):
    """Ground from row 40 down, once it has settled after some edits."""
    return settle(built((160, 140), rect(material, 0, 40, 160, 100), *edits, powder="load", **keys), 2000)


def still_open(material, width, height, *edits, **keys):
    opening = (80 - width // 2, 90, width, height)
    return measure(dug(material, rect("air", *opening), *edits, **keys), "volume", "air", opening) / (width * height)


def loads(timeline, region=None):
    return catalogue.FAMILIES.overlays()["load"].values(timeline.world, region or timeline.world.cells.region)


@pytest.mark.parametrize("material", ["dirt", "wet sand"])
@pytest.mark.parametrize(("width", "height"), [(1, 1), (4, 4), (9, 9), (3, 40), (24, 4), (120, 3)])
def test_a_narrow_tunnel_stands(material, width, height):
    assert still_open(material, width, height) == 1


@pytest.mark.parametrize("material", ["dirt", "wet sand"])
@pytest.mark.parametrize(("width", "height"), [(18, 18), (30, 6), (40, 5), (100, 20)])
def test_a_wide_tunnel_caves_in(material, width, height):
    assert still_open(material, width, height) < 0.15


@pytest.mark.parametrize(("width", "height"), [(1, 1), (3, 3), (2, 40), (40, 2)])
def test_dry_sand_holds_no_tunnel(width, height):
    assert holes(dug("sand", rect("air", 60, 90, width, height))) == 0


def test_a_long_gallery_four_cells_high_caves_in():
    assert still_open("dirt", 70, 4) < 0.3


def test_an_overloaded_tunnel_caves_in():
    assert still_open("dirt", 8, 6, rect("shot", 0, 10, 160, 30), materials=SHOT) < 0.3


def test_stronger_gravity_overloads_a_tunnel():
    assert still_open("dirt", 8, 6, gravity=3600) < 0.3


@pytest.mark.parametrize("radius", [1, 1.5, 2])
def test_a_burrow_with_a_shaft_a_dip_and_a_loop_stands(radius):
    paths = [[80, 38], [80, 70], [50, 95], [25, 80]], [[80, 70], [120, 76], [125, 110], [90, 125], [60, 87]]
    burrow = [{"op": "stroke", "material": "air", "points": points, "radius": radius} for points in paths]
    world = dug("dirt", *burrow)
    settled = amounts(world, "dirt")
    world.seek(0)
    assert np.abs(settled - amounts(world, "dirt")).sum() <= 12


def test_a_grain_dropped_down_a_shaft_reaches_the_bottom():
    world = dug("dirt", rect("air", 80, 40, 3, 60), rect("dirt", 81, 50, 1, 1))
    assert measure(world, "volume", "dirt", (80, 40, 3, 60)) == measure(world, "volume", "dirt", (80, 99, 3, 1)) == 1


@pytest.mark.parametrize("floor", ["stone", "dirt"])
@pytest.mark.parametrize(
    ("room", "width", "gap"),
    [(8, 4, 20), (8, 8, 20), (60, 10, 2), (60, 60, 20), (100, 40, 3), (300, 200, 5), (300, 200, 30)],
)
def test_a_block_of_dirt_in_mid_air_falls(floor, room, width, gap):
    block = rect("dirt", (room - width) // 2, 38 - gap, width, 12)
    world = settle(built((room, 60), rect(floor, 0, 50, room, 10), block, powder="load"), 1000)
    assert holes(world, "dirt") <= (10 * room if floor == "stone" else 0) + 0.02 * width * 12


@pytest.mark.parametrize("material", ["sand", "dirt"])
@pytest.mark.parametrize("degrees", [20, 34, 40, 50])
def test_heaps_keep_their_angle(material, degrees):
    keys = {"material": material, "powder": "load"}
    for world in (poured(degrees, 4, **keys), collapsed(degrees, **keys)):
        for angle, _ in flanks(world, material):
            assert angle == pytest.approx(degrees, abs=3)


def test_the_floor_of_a_heap_carries_all_its_weight():
    world = poured(34, 4, powder="load")
    assert np.nansum(loads(world)[-1]) == 1.5 * measure(world, "volume", "sand")


def test_weight_arches_round_an_opening():
    load = loads(dug("dirt", rect("air", 76, 90, 9, 6)))
    undisturbed, roof, wall, floor = load[89, 30], load[89, 80], load[90, 75], load[97, 80]
    assert floor < roof < 0.6 * undisturbed
    assert wall > 2 * undisturbed


def test_the_overlay_shows_the_loads_that_the_rule_uses():
    world = dug("dirt", rect("air", 76, 90, 9, 6))
    shown, kept = loads(world), world.world.cells.layer(LOAD) / PER_CELL_OF_WATER
    assert np.array_equal(shown[40:90], kept[40:90])
    assert np.isnan(shown[:40]).all()
    assert loads(world, Region(75, 90, 1, 1)).item() == pytest.approx(shown[90, 75], rel=0.01)


@pytest.mark.parametrize("version", ["classic", "margolus", "repose"])
def test_the_overlay_works_under_any_version_and_changes_nothing(version):
    world = built((100, 30), rect("sand", 0, 10, 100, 20), ticks=3, powder=version)
    before = world_hash(world.world)
    assert loads(world)[29, 50] == 20 * 1.5
    assert world_hash(world.world) == before
    assert LOAD not in world.world.cells.slots


@pytest.mark.parametrize(("key", "value"), [("powder.span", 12), ("powder.crushing_load", 500)])
def test_each_parameter_changes_the_demo(key, value):
    demo = reader.read(examples.paths()["cave-in"], unexpected)
    left_open = []
    for scene in (demo, demo.overridden({key: value}, unexpected)):
        world = scene.open()
        world.seek(50)
        left_open.append(measure(world, "volume", "air", (146, 112, 9, 8)))
    assert left_open[0] == 72 > left_open[1]


@pytest.mark.parametrize("burden", ["mercury", "gold"])
def test_flaw_only_powder_has_weight(burden):
    assert still_open("snow", 4, 4, rect("stone", 0, 39, 160, 1), rect(burden, 0, 0, 160, 39)) == 1


def test_flaw_a_low_opening_stands_at_any_length():
    assert still_open("dirt", 160, 3) == 1
