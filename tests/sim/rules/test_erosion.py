import numpy as np
import pytest

from scenes.testing.laws import LAWS
from sim.edits.settings import Use
from sim.engine.catalogue import FAMILIES
from sim.measures.registry import volumes, world_hash
from tests.piles import heights
from tests.worlds import amounts, built, measure, rect, settle

WIDTH = 260


def polygon(material, *points):
    return {"op": "polygon", "material": material, "points": points}


def spring(x, y, width):
    return {"op": "emitter", "material": "water", "at": [x, y], "size": [width, 1]}


def mirrored(edit):
    if "points" in edit:
        return edit | {"points": [[WIDTH - x, y] for x, y in edit["points"]]}
    return edit | {"at": [WIDTH - edit["at"][0] - edit["size"][0], edit["at"][1]]}


def jet(material="sand", gap=4, side=1, **keys):
    """A tank 60 cells deep, which empties under its wall at a heap of 600 grains."""
    heap = polygon(material, (70, 80), (100, 60), (130, 80))
    edits = [rect("water", 0, 20, 50, 60), rect("stone", 50, 0, 3, 80 - gap), heap]
    return built((WIDTH, 80), *(edits if side > 0 else map(mirrored, edits)), **{"erosion": "shear"} | keys)


def shift_of(timeline, material="sand"):
    start = measure(timeline, "centre.x", material)
    timeline.seek(600)
    return measure(timeline, "centre.x", material) - start


@pytest.mark.parametrize(
    "keys",
    [{}, {"gap": 2}, {"gap": 9}, {"catalogue": 2}, {"powder": "classic"}, {"powder": "margolus"}, {"powder": "load"}],
    ids=str,
)
def test_a_jet_moves_a_heap_five_cells_and_loses_no_grain(keys):
    timeline = jet(**keys)
    before = volumes(timeline.world)
    assert before["sand"] == 600
    assert shift_of(timeline) >= 5
    assert volumes(timeline.world) == before


def test_a_jet_works_as_well_to_the_left_as_to_the_right():
    right, left = (np.mean([shift_of(jet(side=side, seed=seed)) for seed in range(3)]) for side in (1, -1))
    assert -left == pytest.approx(right, rel=0.15)


def test_gravel_stays_where_sand_goes():
    assert abs(shift_of(jet("gravel"), "gravel")) < 2


def test_erodes_at_overrides_the_grains_own_threshold():
    assert shift_of(jet("gravel", materials={"gravel": {"erodes_at": 12}}), "gravel") >= 5
    assert abs(shift_of(jet(materials={"sand": {"erodes_at": 1000}}))) < 0.5


@pytest.mark.parametrize("keys", [{"erosion": "off"}, {"parameters": {"erosion.rate": 0}}], ids=str)
def test_without_it_a_jet_leaves_the_heap_in_place(keys):
    assert abs(shift_of(jet(**keys))) < 0.5


@pytest.mark.parametrize("liquid", ["swap", "mass", "pools"])
def test_liquid_without_currents_erodes_nothing_and_the_editor_says_so(liquid):
    on, off = (jet(liquid=liquid, erosion=version, ticks=100).world for version in ("shear", "off"))
    assert world_hash(on) == world_hash(off)
    advise, choice = FAMILIES["erosion"].advise, Use(family="erosion", version="shear")
    assert advise(on.settings, choice)[1:] == ("liquid", "pressure")
    assert advise(on.settings.changed("liquid", "pressure"), choice) is None


def test_a_stream_cuts_a_channel_and_builds_a_delta():
    land = polygon("sand", (0, 30), (20, 30), (130, 58), (165, 80), (0, 80))
    sea = rect("water", 100, 60, 160, 20, over="air")
    edits = land, rect("stone", 0, 28, 14, 4), sea, spring(3, 22, 4)
    timeline = built((WIDTH, 80), *edits, edges={"right": "open"}, sea_level=60, erosion="shear")
    before = heights(timeline)
    timeline.seek(1200)
    gain = heights(timeline) - before
    assert gain[20:70].mean() < -5
    assert gain[140:180].mean() > 5
    assert gain.sum() == 0


@pytest.mark.parametrize(("erosion", "least", "most"), [("shear", 0, 15), ("off", 29, 30)])
def test_an_overtopped_dam_washes_out(erosion, least, most):
    dam = polygon("sand", (70, 80), (115, 50), (122, 50), (167, 80))
    edits = dam, rect("water", 0, 50, 116, 30, over="air"), spring(2, 30, 3)
    timeline = built((WIDTH, 80), *edits, edges={"right": "open"}, catalogue=2, erosion=erosion, ticks=1500)
    assert least <= heights(timeline).max() <= most


@pytest.mark.parametrize("edition", [1, 2])
def test_a_heap_in_still_water_sleeps(edition):
    edits = polygon("sand", (28, 60), (60, 40), (92, 60)), rect("water", 0, 20, 120, 40, over="air", tick=100)
    timeline = built((120, 60), *edits, catalogue=edition, erosion="shear", ticks=99)
    before = amounts(timeline, "sand")
    timeline.seek(101)
    assert np.array_equal(amounts(settle(timeline, 600), "sand"), before)


@pytest.mark.parametrize("side", [1, -1])
def test_a_current_carries_what_floats_at_about_its_own_speed(side):
    edits = [rect("water", 0, 30, 250, 10), rect("stone", 250, 30, 3, 10), spring(2, 20, 3)]
    raft = rect("sawdust", 40, 20, 10, 1, tick=400)
    edits = [*edits, raft] if side > 0 else map(mirrored, [*edits, raft])
    edges = {"right" if side > 0 else "left": "open"}
    timeline = built((WIDTH, 40), *edits, edges=edges, erosion="shear", ticks=450)
    start = measure(timeline, "centre.x", "sawdust")
    timeline.seek(750)
    speed = side * (measure(timeline, "centre.x", "sawdust") - start) / 5
    assert speed == pytest.approx(measure(timeline, "current", "water", (60, 0, 140, 40)), rel=0.4)
    assert speed > 3
    assert measure(timeline, "centre.y", "sawdust") < 30


def test_the_current_is_measured_and_drawn_only_in_liquid():
    timeline = jet(ticks=10)
    assert measure(timeline, "current", region=(50, 76, 3, 4)) > 100
    assert measure(timeline, "current", region=(200, 0, 20, 20)) is None
    (overlay,) = FAMILIES["erosion"].overlays
    drawn = ~np.isnan(overlay.values(timeline.world, timeline.world.cells.region))
    assert np.array_equal(drawn, amounts(timeline, "water") > 0)


def test_no_grain_is_carried_through_a_diagonal_wall():
    wall = {"op": "stroke", "material": "stone", "points": [[100, 79], [160, 19], [179, 0]]}
    edits = rect("water", 0, 10, 40, 70), rect("sand", 60, 72, 38, 8), rect("sawdust", 10, 9, 20, 1), wall
    timeline = built((200, 80), *edits, erosion="shear", ticks=300)
    rows, columns = np.indices((80, 200))
    assert not timeline.world.cells.material[columns + rows > 179].any()


def test_matter_comes_to_rest_together_with_wetting():
    LAWS["matter comes to rest"]({"erosion": "shear", "wetting": "capillary"}, 2)
