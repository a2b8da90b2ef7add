"""Filings and ferrofluid."""

import numpy as np
import pytest

from sim.edits.painting import Rect
from tests.sim.rules.magnetics.magnetism import LOOSE_RULES, box, sprinkled
from tests.worlds import amounts, built, drawn, measure, rect, settle

SHELF = rect("glass", 0, 40, 120, 2)
TRAY = sprinkled((150, 110)), rect("magnet right", 55, 50, 40, 10)


def context(tesla=1, depth=6, **keys):
    edits = SHELF, rect("magnet", 45, 46, 30, 44), rect("ferrofluid", 0, 40 - depth, 120, depth)
    return built((120, 90), *edits, materials={"magnet": {"magnet_tesla": tesla}}, **keys)


def test_filings_join_along_the_analytic_field():
    timeline = built((150, 110), *TRAY, gravity="none")
    assert abs(measure(timeline, "alignment", "filings")) < 0.05
    grains = amounts(settle(timeline, 200), "filings") > 0
    rows, columns = np.indices(grains.shape)
    z = columns + 0.5 + 1j * (rows + 0.5)
    field = np.conj(1 / (z - (95 + 55j)) - 1 / (z - (55 + 55j)))

    def company(direction):
        """The share of grains that have another two cells away in that direction."""
        to = (z + 2 * direction / abs(direction))[grains & (abs(z - (75 + 55j)) > 35)]
        return grains[to.imag.astype(int).clip(0, 109), to.real.astype(int).clip(0, 149)].mean()

    assert company(field) > 0.6
    assert company(1j * field) < 0.15


def test_jacobi_leaves_a_ring_beyond_which_filings_lie_as_they_fell():
    start = amounts(built((150, 110), *TRAY), "filings")
    rows, columns = np.indices(start.shape)
    distance = np.minimum(np.hypot(columns - 55, rows - 55), np.hypot(columns - 95, rows - 55))
    moved = {
        version: amounts(settle(built((150, 110), *TRAY, gravity="none", magnetics=version), 200), "filings") != start
        for version in ("jacobi", "poles")
    }
    assert moved["jacobi"][distance < 25].mean() > 0.2
    assert not moved["jacobi"][distance > 45].any()
    assert moved["poles"][distance > 45].mean() > 0.1


def test_fantasy_makes_chains_where_the_field_is_too_weak_for_poles():
    weak = {"gravity": "none", "materials": {"magnet right": {"magnet_tesla": 0.12}}}
    plain, strong = (built((150, 110), *TRAY, magnetics=version, ticks=40, **weak) for version in ("poles", "fantasy"))
    assert measure(strong, "alignment", "filings") > 1.2 * measure(plain, "alignment", "filings")


@pytest.mark.parametrize("rules", LOOSE_RULES, ids=str)
@pytest.mark.parametrize("material", ["filings", "ferrofluid"])
def test_it_clings_under_a_magnet_and_falls_when_that_is_erased(material, rules):
    edits = rect("magnet", 22, 0, 16, 24), rect(material, 24, 30, 12, 6), rect("sand", 2, 30, 12, 6)
    timeline = settle(built((60, 70), *edits, **rules), 600)
    assert measure(timeline, "volume", material, (0, 0, 60, 45)) == 72
    assert measure(timeline, "volume", "sand", (0, 0, 60, 45)) == 0
    timeline.add(Rect(material="air", at=(0, 0), size=(60, 24), over="magnet"))
    timeline.step()
    assert measure(settle(timeline, 1500), "volume", material, (0, 55, 60, 15)) == 72


@pytest.mark.parametrize("rules", LOOSE_RULES, ids=str)
def test_ferrofluid_spikes_under_every_liquid(rules):
    timeline = settle(context(**rules), 900)
    assert measure(timeline, "spikes", "ferrofluid") >= 3
    assert measure(timeline, "volume", "ferrofluid", (0, 0, 120, 40)) == 720


def test_ferrofluid_stays_flat_in_a_weak_field():
    assert measure(settle(context(tesla=0.05), 900), "flatness", "ferrofluid") == 0


def test_filings_stay_standing_only_under_fantasy():
    edits = SHELF, rect("magnet", 45, 52, 30, 38), rect("filings", 35, 36, 50, 4), rect("air", 0, 42, 120, 48, tick=60)
    plain, kept = (built((120, 90), *edits, magnetics=version, ticks=200) for version in ("poles", "fantasy"))
    assert measure(plain, "spikes", "filings") <= 1
    assert measure(kept, "spikes", "filings") >= 4


def test_a_moving_magnet_carries_its_filings():
    edits = box("magnet", "magnet", 20, 20, 12, 20, held=True), rect("filings", 14, 33, 12, 5)
    timeline = built(
        (120, 80), *edits, {"op": "hold", "tick": 20, "body": "magnet", "at": [95, 20], "speed": 60}, ticks=30
    )
    assert measure(settle(timeline, 300), "volume", "filings", (75, 0, 40, 50)) == 60


def test_hot_filings_are_not_held():
    edits = rect("magnet", 22, 0, 16, 24), rect("filings", 24, 26, 12, 3, temperature=5000)
    assert measure(built((60, 70), *edits, ticks=25), "volume", "filings", (0, 0, 60, 40)) == 0


@pytest.mark.parametrize("material", ["filings", "ferrofluid"])
def test_a_magnet_draws_nothing_through_a_diagonal_wall(material):
    timeline = drawn(
        """
        #xxxxxxxx...
        .#xxxxxxx...
        ..#xxxxxx...
        ...#xxxxx...
        MM..#xxxx...
        MMM..#......
        MMMM..#.....
        MMMMM..#....
        MMMMMM..#...
        """,
        legend={"x": material, "M": "magnet"},
        ticks=80,
    )
    assert not np.tril(amounts(timeline, material)).any()


@pytest.mark.parametrize("material", ["filings", "ferrofluid"])
def test_held_matter_leaves_by_an_open_edge(material):
    edits = rect("magnet", 0, 24, 6, 6), rect(material, 16, 24, 6, 6)
    timeline = built((40, 30), *edits, edges={"bottom": "open"}, ticks=60)
    assert measure(timeline, "volume", material) < 36


def test_matter_outside_the_window_is_frozen():
    window = {"scheduler.width": 40, "scheduler.height": 90}
    timeline = context(scheduler="window", parameters=window, ticks=40)
    assert np.array_equal(amounts(timeline, "ferrofluid")[:, 50:], amounts(context(), "ferrofluid")[:, 50:])
