from functools import cache

import numpy as np
import pytest

from sim.edits.settings import Set, Use
from sim.rules.stiffness.overlays import damage
from tests.sim.actors.solids.solid_worlds import block, cantilever, rested, sizes, solid
from tests.worlds import built, measure, rect

BALLAST = {"ballast": {"like": "glass", "density": 90, "breaking_strain": 1}}


def hanging(material, scale=1, notch=8, **keys):
    """A plate with a notch half way down its left side. It hangs from the world's top edge, and holds a weight."""
    shapes = (material, 4, 0, 20, 22), ("air", 4, 11, notch, 1), ("ballast", 4, 22, 20, 3)
    edits = [rect(name, *(scale * each for each in place)) for name, *place in shapes]
    whole = solid(4 * scale, 0, size=[20 * scale, 25 * scale], pinned=True, fibres=keys.pop("fibres", None))
    return built(
        (28 * scale, 50 * scale), *edits, whole, gravity=0, materials=BALLAST | keys.pop("materials", {}), **keys
    )


def pull(timeline, scale=1, step=6, until=lambda timeline: len(sizes(timeline)) > 1):
    """Raises the load, and returns it. At twice the size, half the gravity gives the same stress in twice the time."""
    load = 0
    while not until(timeline):
        load += step / scale
        assert load < 200 * step
        timeline.add(Set(key="gravity", value=load / scale))
        timeline.step()
    return load


@cache
def broken(version, scale=1, length=1.5):
    plate = hanging("glass", scale, fracture=version, parameters={"fracture.length": length * scale})
    return pull(plate, scale), plate


def cracked(timeline):
    """Where the cells that have lost a bond were painted."""
    cells = timeline.world.solids.cells
    return cells["column"][cells["cracks"] > 0], cells["row"][cells["cracks"] > 0]


def test_one_crack_runs_from_the_notch():
    _, plate = broken("nonlocal")
    columns, rows = cracked(plate)
    assert len(sizes(plate)) == 2
    assert set(columns) == set(range(12, 24))
    assert 9 <= rows.min() <= rows.max() <= 13


def test_the_breaking_load_is_within_a_fifth_at_double_resolution():
    assert broken("nonlocal", 2)[0] == pytest.approx(broken("nonlocal")[0], rel=0.2)


def test_under_threshold_the_breaking_load_falls_at_double_resolution():
    """At the tip of a crack, the strain of a cell goes as the square root of the resolution."""
    assert broken("threshold", 2)[0] < 0.82 * broken("threshold")[0]


def test_a_longer_length_makes_a_notched_plate_stronger():
    assert broken("nonlocal", length=3)[0] > 1.1 * broken("nonlocal")[0]


def test_a_plain_bar_breaks_near_its_breaking_strain():
    load = pull(hanging("glass", notch=0), step=15) * (90 * 3 + 2.5 * 22)
    assert load == pytest.approx(36e6 * 0.022, rel=0.2)


def test_threshold_crumbles_where_nonlocal_cracks():
    def dust(version):
        edits = rect("bedrock", 24, 26, 2, 14), *block("glass", 5, 12, 40, 10, velocity=[0, 90])
        return sum(size for size in sizes(built((50, 40), *edits, fracture=version, ticks=20)) if size < 8)

    assert dust("threshold") > 3 * dust("nonlocal") + 10


def test_off_never_breaks():
    timeline = built((30, 30), *block("glass", 2, 2, 24, 4, velocity=[200, 900]), fracture="off", ticks=20)
    assert sizes(timeline) == [96]
    assert measure(timeline, "solid.damage") == 0


def test_wood_splits_along_its_fibres_where_an_even_material_cracks_across():
    def extent(material):
        plank = hanging(material, fibres="vertical", materials={"even": {"like": "wood", "fibre_ratio": 1}})
        pull(plank, step=10, until=lambda timeline: len(cracked(timeline)[0]) >= 12)
        return [np.ptp(each) for each in cracked(plank)]

    (across, along), (even_across, even_along) = extent("wood"), extent("even")
    assert along > 2 * across
    assert even_across > 2 * even_along


def test_wood_is_far_weaker_across_its_fibres():
    assert pull(hanging("wood", fibres="horizontal")) < 0.5 * pull(hanging("wood", fibres="vertical"), step=12)


def test_damage_does_not_cross_into_another_material():
    """The two differ only in name and strength, and the crack runs along the row next to their border."""

    def damage_below(material):
        edits = rect("glass", 4, 0, 20, 12), rect(material, 4, 12, 20, 10), rect("ballast", 4, 22, 20, 3)
        edits += rect("air", 4, 10, 8, 1), solid(4, 0, size=[20, 25], pinned=True)
        plate = built(
            (28, 50), *edits, gravity=0, materials=BALLAST | {"tough": {"like": "glass", "breaking_strain": 0.2}}
        )
        pull(plate)
        cells = plate.world.solids.cells
        return cells["damage"][cells["row"] >= 12].max()

    assert damage_below("glass") > 0.1
    assert damage_below("tough") == 0


def test_damage_neither_heals_nor_grows_once_the_load_is_gone():
    plate = hanging("glass")
    pull(plate, until=lambda timeline: measure(timeline, "solid.damage") > 1)
    before = damage(plate.world)
    plate.add(Set(key="gravity", value="none"))
    plate.seek(plate.tick + 5)
    unloaded = damage(plate.world)
    plate.seek(plate.tick + 60)
    assert (unloaded >= before).all()
    assert np.array_equal(damage(plate.world), unloaded)
    assert len(sizes(plate)) == 1


def test_no_damage_grows_in_flight_or_under_a_light_load():
    flying = built((200, 20), *block("glass", 2, 2, 12, 12, velocity=[300, 0]), gravity="none", ticks=30)
    assert measure(flying, "solid.damage") == 0
    assert measure(rested(cantilever("stone", 24, 8)), "solid.damage") == 0


def test_a_beam_that_was_held_by_off_breaks_when_fracture_is_turned_on():
    beam = rested(cantilever("glass", 44, 4, fracture="off"))
    beam.add(Use(family="fracture", version="nonlocal"))
    beam.seek(beam.tick + 15)
    assert len(sizes(beam)) > 1


@pytest.mark.parametrize(("limit", "left"), [(0, 60), (20, 42), (1_000, 0)])
def test_fragments_up_to_the_rubble_size_return_to_the_grid(limit, left):
    edits = *block("stone", 5, 14, 11, 6), rect("air", 8, 0, 1, 20, tick=2)
    timeline = rested(built((24, 20), *edits, parameters={"fracture.rubble": limit}, ticks=2))
    assert measure(timeline, "solid.volume") == left
    assert measure(timeline, "volume", "stone", (0, 0, 24, 20)) == 60 - left
    assert measure(timeline, "volume", "stone") == 60


def test_a_small_solid_that_is_whole_stays_a_solid():
    assert sizes(rested(built((10, 10), *block("jelly", 3, 7, 3, 3)))) == [9]
