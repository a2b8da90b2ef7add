import numpy as np
import pytest

from scenes import examples
from scenes.format import reader
from sim.actors.bodies.raster import covered
from sim.cells.grid import KIND_MASK, STATIC
from sim.edits.bodies import MoveBody, RemoveBody
from sim.engine.catalogue import FAMILIES
from sim.measures.registry import volumes, world_hash
from tests.sim.actors.bodies.scenery import ball, body, box, path, reopened
from tests.worlds import amounts, built, measure, rect, scene, settle, unexpected

LIQUIDS = [version.id for version in FAMILIES["liquid"].versions]
POWDERS = [version.id for version in FAMILIES["powder"].versions]
SIZE = (120, 80)
POND, BEACH = rect("water", 0, 60, 120, 20), rect("sand", 0, 60, 120, 20)
BOAT = ["##" + "." * 26 + "##"] * 9 + ["#" * 30] * 2
SETTINGS = {
    "coupling": "two-way",
    "liquid": "pressure",
    "powder": "repose",
    "materials": {"pine": {"like": "wood", "density": 0.5}, "foam": {"like": "wood", "density": 0.02}},
}


def world(*edits, size=SIZE, **keys):
    return built(size, *edits, **SETTINGS | keys)


def raft(y=50, **rest):
    return box(60, y, 24, 10, **{"material": "pine"} | rest)


def boat(y=54):
    return {"op": "body", "name": "it", "shape": "sprite", "rows": BOAT, "material": "earth", "at": [60, y]}


def level(timeline):
    return measure(timeline, "surface", "water", (0, 0, 10, 80))


def under(timeline, material):
    """How much of a material lies in the same cells as the body."""
    return amounts(timeline, material)[covered(body(timeline), timeline.world.cells.region)].sum()


def test_without_coupling_a_raft_falls_through_a_sleeping_pond():
    timeline = settle(world(POND, raft(), coupling="off"), 300)
    assert body(timeline).y == pytest.approx(75, abs=0.2)
    assert under(timeline, "water") == 240


def test_one_way_floats_a_raft_and_leaves_the_level():
    timeline = settle(world(POND, raft(), coupling="one-way"), 300)
    assert body(timeline).y == pytest.approx(60, abs=0.5)
    assert level(timeline) == 60


def test_one_way_sinks_a_boat_and_ignores_sand():
    assert body(settle(world(POND, boat(), coupling="one-way"), 400)).y > 70
    assert body(settle(world(BEACH, raft(), coupling="one-way"), 400)).y > 74


@pytest.mark.parametrize("liquid", LIQUIDS)
def test_a_box_half_as_dense_as_water_floats_half_under_and_sleeps(liquid):
    timeline = settle(world(POND, raft(), liquid=liquid), 600)
    assert body(timeline).y + 5 - level(timeline) == pytest.approx(5, rel=0.1)
    assert body(timeline).asleep
    assert measure(timeline, "volume", "water") == 2400


@pytest.mark.parametrize("liquid", LIQUIDS)
def test_the_level_rises_by_what_a_float_displaces(liquid):
    before, after = (settle(world(POND, *extra, liquid=liquid), 600) for extra in ((), (raft(),)))
    assert level(before) - level(after) == pytest.approx(1, abs=0.35)


@pytest.mark.parametrize("liquid", LIQUIDS)
def test_a_hollow_boat_floats_dry_though_its_hull_is_denser_than_water(liquid):
    timeline = settle(world(POND, boat(), liquid=liquid), 600)
    hull = body(timeline)
    assert hull.box[1] < level(timeline) - 3
    assert measure(timeline, "volume", "water", (round(hull.x) - 12, round(hull.box[1]), 24, 8)) == 0


def test_a_boat_sinks_when_it_is_filled():
    tap = {"op": "emitter", "tick": 100, "material": "water", "at": [56, 40], "size": [8, 1], "until": 200}
    assert body(world(POND, boat(), tap, ticks=500)).box[3] > 79


@pytest.mark.parametrize("sinker", [ball(60, 30, 5, material="stone"), box(60, 30, 9, 7, material="iron", angle=0.4)])
def test_a_dense_body_sinks_and_leaves_no_water_in_itself(sinker):
    timeline = settle(world(POND, sinker), 700)
    assert body(timeline).box[3] == pytest.approx(80, abs=0.3)
    assert under(timeline, "water") <= 9  # a cell at its very edge may stay wet


def test_debris_floats():
    plank = (rect("wood", 0, 40, 70, 6), rect("air", 30, 40, 4, 6, tick=2))
    timeline = settle(world(POND, *plank, debris="rigid", ticks=3), 700)
    assert body(timeline, "debris 1").y == pytest.approx(level(timeline) + 0.6, abs=0.5)


def test_a_body_floats_between_two_liquids():
    layers = rect("mercury", 0, 66, 120, 14), rect("water", 0, 40, 120, 26)
    assert 62 < body(world(*layers, raft(30, material="iron"), ticks=500)).y < 68


def test_a_very_light_body_is_stable_on_a_very_dense_liquid():
    timeline = settle(world(rect("mercury", 0, 60, 120, 20), raft(material="foam")), 600)
    assert body(timeline).y == pytest.approx(55, abs=0.7)


@pytest.mark.parametrize("coupling", ["one-way", "two-way"])
def test_a_sleeping_float_follows_the_level_up_and_drops_when_the_water_goes(coupling):
    timeline = world(
        POND, raft(), rect("water", 0, 30, 20, 24, tick=400), rect("air", 0, 0, 120, 80, tick=1000), coupling=coupling
    )
    timeline.seek(399)
    before = body(timeline)
    timeline.seek(999)
    assert before.asleep
    assert body(timeline).y == pytest.approx(before.y - 4, abs=0.6)
    timeline.seek(1060)
    assert body(timeline).y > 74


def test_water_fills_the_place_of_a_float_that_is_removed():
    timeline = settle(world(POND, raft()), 600)
    timeline.add(RemoveBody(body="it"))
    timeline.step()
    assert measure(settle(timeline, 600), "flatness", "water") < 0.2


def test_more_drag_slows_a_sinker():
    deep, stone = rect("water", 0, 10, 120, 70), ball(60, 20, 4, material="stone")
    slow, fast = (body(world(deep, stone, parameters={"coupling.drag": drag}, ticks=40)).y for drag in (4, 1))
    assert slow < fast - 10


@pytest.mark.parametrize("material", ["water", "sand"])
def test_matter_with_nowhere_to_go_is_kept_and_crosses_no_wall(material):
    tank = rect("stone", 39, 39, 42, 41), rect(material, 40, 40, 40, 40)
    timeline = settle(world(*tank, box(60, 50, 12, 12, material="iron")), 600)
    assert measure(timeline, "volume", material, (40, 40, 40, 40)) == 1600


def test_a_wall_through_a_body_lets_nothing_across():
    tank = rect("stone", 59, 49, 61, 31), rect("water", 60, 50, 60, 30), rect("water", 0, 50, 59, 30)
    timeline = world(*tank, box(59.5, 65, 20, 10), collider="chains", ticks=3)
    assert measure(timeline, "volume", "water", (60, 50, 60, 30)) == 1800


@pytest.mark.parametrize("powder", POWDERS)
def test_bodies_rest_on_sand_and_fall_when_it_goes(powder):
    timeline = settle(world(BEACH, box(30, 54, 10, 10), ball(80, 20, 5, "shot", material="iron"), powder=powder), 500)
    assert body(timeline).y == pytest.approx(55, abs=1)
    assert 55 < body(timeline, "shot").y < 68
    assert measure(timeline, "volume", "sand") == 2400
    timeline.world.cells.paint(timeline.world.cells.region, np.ones(SIZE[::-1], bool), 0)
    timeline.step()
    assert body(timeline).vy > 0


def test_sand_bears_a_light_crate_under_a_heavy_stack():
    blocks = [box(60, 45 - 10 * nth, 14, 10, f"block {nth}", material="stone") for nth in range(3)]
    assert body(settle(world(BEACH, box(60, 55, 14, 10), *blocks), 300)).y == pytest.approx(55, abs=1)


@pytest.mark.parametrize("powder", POWDERS)
def test_sand_piles_on_a_body(powder):
    timeline = settle(world(box(60, 75, 40, 10), rect("sand", 56, 40, 8, 12), powder=powder), 500)
    assert measure(timeline, "volume", "sand", (40, 0, 40, 70)) == 96


def test_a_load_of_sand_presses_a_boat_down():
    empty, laden = (settle(world(POND, boat(), *cargo), 900) for cargo in ((), (rect("sand", 55, 46, 10, 4, tick=60),)))
    assert body(laden).y - level(laden) == pytest.approx(body(empty).y - level(empty) + 2, abs=0.7)


@pytest.mark.parametrize("liquid", LIQUIDS)
def test_a_lake_sleeps_over_a_body_that_has_buried_itself(liquid):
    ground = rect("water", 0, 40, 120, 20), BEACH
    timeline = settle(world(*ground, box(60, 5, 9, 5, material="gold", angle=0.4), liquid=liquid), 900)
    assert body(timeline).y > 58


def test_water_does_not_gather_in_the_wakes_of_sinkers():
    timeline = reader.read(examples.paths()["rafts-and-sinkers"], unexpected).open(threads=1)
    for tick in range(0, 330, 5):
        timeline.seek(tick)
        assert (amounts(timeline, "water") - 1).clip(0).sum() < 100


def test_a_river_carries_a_float():
    spring = {"op": "emitter", "material": "water", "at": [0, 50], "size": [10, 4]}
    assert body(world(POND, spring, box(30, 60, 8, 6), edges={"right": "open"}, ticks=120)).x > 50


@pytest.mark.parametrize("ground", ["water", "sand"])
def test_a_heap_of_crates_goes_to_sleep(ground):
    crates = [box(12 + 16 * (nth % 7), 8 + 15 * (nth // 7), 10, 10, f"crate {nth}", angle=nth) for nth in range(21)]
    timeline = settle(world(rect(ground, 0, 50, 120, 30), *crates), 2000)
    assert all(crate.asleep for crate in timeline.world.bodies.all())


def test_a_jet_pushes_a_crate():
    tank = rect("stone", 30, 0, 2, 108), rect("stone", 0, 112, 32, 8), rect("water", 0, 0, 30, 112)
    drain = {"op": "drain", "at": [32, 119], "size": [168, 1]}
    timeline = world(*tank, drain, box(50, 113, 14, 14), size=(200, 120), ticks=60)
    assert body(timeline).x > 70


@pytest.mark.parametrize("liquid", ["swap", "mass", "pressure"])  # `pools` levels before any head can build up
def test_a_flood_pushes_a_crate(liquid):
    assert body(world(rect("water", 0, 40, 30, 40), box(40, 75, 10, 10), liquid=liquid, ticks=200)).x > 45


@pytest.mark.parametrize("ground", [POND, BEACH], ids=["water", "sand"])
@pytest.mark.parametrize("thrown", [ball(30, 20, 5, velocity=[90, 200]), box(30, 20, 12, 6, spin=4), boat(20)])
def test_contact_never_adds_energy(ground, thrown):
    timeline = world(ground, thrown)
    materials, heights = timeline.world.settings.materials, np.arange(80)[:, None] + 0.5

    def energy():
        it, loose = body(timeline), ground["material"]
        motion = it.mass(materials) * (it.vx**2 + it.vy**2) + it.moment(materials) * it.spin**2
        depth = it.mass(materials) * it.y + materials[loose].density * (amounts(timeline, loose) * heights).sum()
        return motion / 2 - timeline.world.settings.gravity * depth

    timeline.step()
    start, allowance = energy(), 1.5 * 360 * body(timeline).mass(materials)  # pymunk's own gain in free fall
    for _ in range(200):
        timeline.step()
        assert energy() <= start + allowance


def test_a_crate_that_is_put_inside_a_dune_is_not_thrown_out():
    states = path(world(rect("sand", 0, 40, 120, 40), box(60, 60, 10, 10)), 60)
    assert max(abs(state.y - 60) for state in states) < 1


def test_moving_water_and_sand_rebuild_no_colliders_and_no_wall_is_left_behind():
    timeline = world(
        rect("stone", 0, 78, 120, 2), rect("water", 0, 30, 30, 40), rect("sand", 90, 30, 20, 20), raft(70), ticks=2
    )
    timeline.seek(60)
    chunks = 4  # in the world, each built once
    terrain = timeline.world.cells.state & KIND_MASK == STATIC
    assert terrain.sum() == 240
    assert timeline.world.bodies.rebuilt_chunks <= chunks


def busy_harbour(**keys):
    floats = [box(15 + 22 * nth, 40 - 3 * nth, 12, 7, f"crate {nth}", angle=nth) for nth in range(5)]
    later = [ball(60, 5, 4, "shot", material="iron", tick=200), rect("sand", 40, 5, 20, 10, tick=260)]
    toggles = [
        {"op": "use", "tick": tick, "family": "coupling", "version": version}
        for tick, version in ((300, "one-way"), (310, "off"), (320, "two-way"))
    ]
    drag = [{"op": "move", "tick": tick, "body": "crate 1", "toward": [60, 70]} for tick in range(115, 125)]
    ground = rect("water", 0, 50, 120, 20), rect("sand", 0, 70, 120, 10)
    return scene(SIZE, *ground, *floats, boat(20), *later, *toggles, *drag, **SETTINGS | keys)


@pytest.mark.parametrize("liquid", LIQUIDS)
def test_a_harbour_replays_exactly_and_loses_nothing(liquid):
    harbour = busy_harbour(liquid=liquid)
    timeline, saved = harbour.open(threads=1), [busy_harbour(liquid=liquid, scheduler="full").open()]
    for tick in (120, 199, 250, 365):
        timeline.seek(tick)
        saved.append(reopened(harbour, timeline))
    timeline.seek(400)
    expected = world_hash(timeline.world), timeline.world.active
    timeline.seek(230)
    for other in (timeline, *saved):
        other.seek(400)
        assert (world_hash(other.world), other.world.active) == expected
    assert (volumes(timeline.world)["water"], volumes(timeline.world)["sand"]) == (2400, 1400)


def test_a_float_can_be_dragged_under_and_comes_back():
    timeline = settle(world(POND, raft()), 600)
    for _ in range(40):
        timeline.add(MoveBody(body="it", toward=(60, 72)))
        timeline.add(MoveBody(body="it", toward=(60, 72)))
        timeline.step()
    assert body(timeline).y == pytest.approx(72, abs=1)
    assert body(settle(timeline, 900)).y < 60


def test_drifting_grains_and_a_wake_of_air_do_not_take_a_float_s_lift():
    def fall(*sides):
        return body(world(POND, raft(68), *sides, ticks=1)).vy

    ash = [
        {"op": "grid", "at": [x, 63], "size": [2, 10], "rows": ["a.", ".a"], "legend": {"a": "ash"}} for x in (46, 72)
    ]
    wakes = [rect("air", x, 63, 5, 10) for x in (43, 72)]
    assert max(fall(), fall(*ash), fall(*wakes)) < 0
