import numpy as np
import pytest

from sim.engine import catalogue
from sim.rules.ants.pheromones import FAINTEST, FOOD, HOME, LAYERS, PERIOD, STRONGEST
from tests.sim.rules.ants.colonies import GROUND, VERSIONS, ants, circle, field, pheromone
from tests.worlds import built, drawn, measure, rect


def ring(seed, *edits, flipped=False, **keys):
    """Home and food on a ring of corridor. One way round is about half as long as the other."""

    def row(y, height=0):
        return 50 - y - height if flipped else y

    return built(
        (96, 50),
        rect("stone", 0, 0, 96, 50),
        rect("air", 16, row(4, 42), 64, 42),
        rect("stone", 22, row(10, 30), 52, 30),
        rect("air", 2, row(8, 14), 16, 14),
        rect("air", 78, row(2, 30), 18, 30),
        rect("food", 84, row(2, 30), 12, 30),
        circle("home", 6, row(15), 3),
        *edits,
        ants(11, row(15), 40),
        **{"gravity": "none", "ants": "forage", "seed": seed, **keys},
    )


def short_share(timeline, start, stop, flipped=False):
    """Of the crossings of the middle of the ring, counted ant by ant."""
    timeline.seek(start)
    crossings = np.zeros(2)
    while timeline.tick < stop:
        was_left = timeline.world.ants.swarm["x"] < 48
        timeline.seek(timeline.tick + 10)
        swarm = timeline.world.ants.swarm
        crossed = (swarm["x"] < 48) != was_left
        crossings += np.bincount((swarm["y"][crossed] > 25) != flipped, minlength=2)
    return crossings[0] / crossings.sum()


def test_the_shorter_of_two_routes_takes_over_70_percent_of_the_traffic():
    shares = [short_share(ring(seed, flipped=seed % 2), 1200, 1800, seed % 2) for seed in range(6)]
    assert sum(share > 0.7 for share in shares) >= 5, shares


def test_a_shortcut_that_opens_late_wins_too():
    timeline = ring(1, rect("stone", 46, 4, 4, 6), rect("air", 46, 4, 4, 6, tick=1200), debris="off")
    assert short_share(timeline, 900, 1200) == 0
    assert short_share(timeline, 2400, 3000) > 0.7


@pytest.mark.parametrize("version", VERSIONS)
@pytest.mark.parametrize("gravity", ["down", "none"])
def test_food_is_on_the_ground_in_jaws_or_delivered(version, gravity):
    edits = rect("food", 76, GROUND - 6, 8, 6), rect("home", 40, GROUND - 3, 4, 3)
    timeline = field("bedrock", *edits, version=version, gravity=gravity, size=(96, 30), debris="off")
    carriers = 0
    for tick in range(50, 801, 50):
        timeline.seek(tick)
        lying, held = measure(timeline, "volume", "food", (0, 0, 96, 30)), measure(timeline, "ants.carrying", "food")
        assert measure(timeline, "volume", "food") == lying + held == 48 - measure(timeline, "ants.delivered")
        carriers += held
    assert carriers
    assert measure(timeline, "ants.delivered") >= 24


def test_food_and_home_are_whatever_has_the_property():
    own = {"crumb": {"kind": "powder", "edible": True}, "hive": {"nest": True}}
    edits = rect("crumb", 70, GROUND - 2, 8, 2), rect("hive", 40, GROUND - 3, 4, 3)
    timeline = field("bedrock", *edits, version="forage", materials=own, size=(96, 30), ticks=900)
    assert measure(timeline, "ants.delivered") == 16


def test_food_shrinks_in_one_piece():
    edits = circle("food", 44, 20, 8), circle("home", 8, 20, 2), ants(13, 20, 60)
    timeline = built((64, 40), *edits, gravity="none", ticks=1500)
    assert measure(timeline, "ants.delivered") == 197


def test_with_no_home_food_is_put_down_again_and_none_is_lost():
    timeline = field(
        "bedrock",
        rect("food", 30, GROUND - 2, 2, 2),
        version="forage",
        size=(40, 30),
        count=4,
        parameters={"ants.speed": 60},
    )
    timeline.seek(300)
    assert measure(timeline, "ants.carrying") == 4
    timeline.world.ants.swarm["steps"] = 3000
    timeline.seek(303)
    assert measure(timeline, "ants.carrying") < 4
    assert (measure(timeline, "volume", "food"), measure(timeline, "ants")) == (4, 4)


def test_forage_moves_no_soil():
    timeline = field("dirt", version="forage")
    before = timeline.world.cells.matter.copy()
    timeline.seek(400)
    assert np.array_equal(timeline.world.cells.matter, before)


def test_a_trail_is_rubbed_out_once_its_food_is_gone():
    edits = rect("food", 84, GROUND - 3, 4, 3), rect("home", 40, GROUND - 3, 4, 3)
    timeline = field("bedrock", *edits, version="forage", size=(96, 30), parameters={"ants.half_life": 600}, ticks=1200)
    assert measure(timeline, "ants.delivered") == 12
    assert pheromone(timeline, FOOD)[GROUND - 1, 50:78].max() < STRONGEST / 4


def test_pheromone_ages_as_a_plain_model_says():
    timeline, random = built((150, 20), ants="forage", parameters={"ants.half_life": 2}), np.random.default_rng(1)
    cells = timeline.world.cells
    air = random.random((20, 150)) < 0.7
    cells.paint(cells.region, ~air, timeline.world.settings.materials.id_of("bedrock"))
    expected = random.integers(0, STRONGEST, (20, 150)) * (random.random((20, 150)) < 0.02)
    pheromone(timeline, FOOD)[:] = expected
    for _ in range(5):
        around = np.pad(expected * air, 1)
        beside = np.maximum.reduce([around[:-2, 1:-1], around[2:, 1:-1], around[1:-1, :-2], around[1:-1, 2:]])
        expected = np.maximum(expected, 0.4 * beside * air) * 0.5 ** (PERIOD / 60 / 2)
        expected[expected < FAINTEST] = 0
    timeline.seek(5 * PERIOD)
    assert pheromone(timeline, FOOD) == pytest.approx(expected, abs=FAINTEST + 8)
    assert (expected > 1000).sum() > 300


@pytest.mark.parametrize("barrier", ["#", "s", "w"])
def test_pheromone_spreads_through_air_only(barrier):
    timeline = drawn(f"...{barrier}...", gravity="none")
    pheromone(timeline, HOME)[0, 1] = STRONGEST
    timeline.seek(10 * PERIOD)
    assert (pheromone(timeline, HOME)[0] > 0).tolist() == [True] * 3 + [False] * 4


def test_pheromone_evaporates_wholly_and_its_layer_is_freed():
    timeline = drawn(".....", parameters={"ants.half_life": 0.5})
    pheromone(timeline, HOME)[0, 2] = STRONGEST
    timeline.seek(32)
    assert pheromone(timeline, HOME)[0, 2] == pytest.approx(STRONGEST * 0.5 ** (32 / 30), rel=0.01)
    timeline.seek(340)
    assert LAYERS[HOME] not in timeline.world.cells.slots


def test_pheromone_laid_on_a_grain_falls_with_it():
    edits = rect("bedrock", 0, 6, 12, 1), rect("sand", 0, 5, 12, 1), rect("home", 0, 4, 1, 1), ants(1, 4, 5)
    gone = {"op": "remove_ants", "tick": 100, "points": [[6, 4]], "radius": 20}
    timeline = built((12, 30), *edits, gone, rect("air", 0, 6, 12, 1, tick=100), ants="forage", debris="off", ticks=160)
    sand = timeline.world.cells.material[29] == timeline.world.settings.materials.id_of("sand")
    assert sand.sum() >= 10
    assert np.median(pheromone(timeline, HOME)[29][sand]) > STRONGEST / 2
    assert pheromone(timeline, HOME)[28].max() < STRONGEST / 2


def test_the_overlays_show_trails_and_allocate_nothing():
    overlays, empty = catalogue.FAMILIES.overlays(), built((8, 8)).world
    assert np.isnan(overlays["pheromone"].values(empty, empty.cells.region)).all()
    assert not empty.cells.slots
    world = ring(0, ticks=600).world
    to_food, to_home = (overlays[name].values(world, world.cells.region) for name in ("pheromone", "home pheromone"))
    assert np.nanmax(to_food[:, 70:]) > np.nanmax(to_food[:, :30]) > 0
    assert np.nanmax(to_home[:, :30]) > np.nanmax(to_home[:, 70:]) > 0
