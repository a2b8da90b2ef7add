import numpy as np
import pytest

from sim.base.units import Region
from sim.cells.grid import AIR, LIQUID, STATIC
from sim.cells.runs import NO_RUN, Runs
from tests.worlds import built, drawn, rect


def flooded(classes, corners):
    """Parts by a plain flood fill, numbered in reading order. Class 0 belongs to none."""
    steps = [(dy, dx) for dy in (-1, 0, 1) for dx in (-1, 0, 1) if corners or not (dx and dy)]
    padded, parts, count = np.pad(classes, 1), np.full(np.add(classes.shape, 2), NO_RUN), 0
    for seed in map(tuple, np.argwhere(padded)):
        if parts[seed] == NO_RUN:
            pending = [seed]
            while pending:
                y, x = cell = pending.pop()
                if parts[cell] == NO_RUN and padded[cell] == padded[seed]:
                    parts[cell] = count
                    pending += [(y + dy, x + dx) for dy, dx in steps]
            count += 1
    return parts[1:-1, 1:-1]


def renumbered(parts):
    return np.where(parts == NO_RUN, NO_RUN, np.searchsorted(np.unique(parts[parts != NO_RUN]), parts))


@pytest.mark.parametrize("width", [1, 63, 64, 130])
@pytest.mark.parametrize("by_material", [False, True])
@pytest.mark.parametrize("corners", [False, True])
def test_parts_match_a_flood_fill(width, by_material, corners):
    letters = np.random.default_rng(width).choice(list("..#wwo"), (41, width))
    cells = drawn("\n".join(map("".join, letters))).world.cells
    runs = Runs(41, [LIQUID], by_material=by_material, corners=corners)
    runs.update(cells.grid, cells.region)
    classes = (cells.kinds(cells.region) == LIQUID) * (cells.material if by_material else 1)
    assert np.array_equal(renumbered(runs.parts(cells.region)), flooded(classes, corners))


def test_a_part_knows_its_size_and_whether_it_touches_the_edge_of_the_region():
    cells = drawn("""
        .......
        .#####.
        .#..##.
        .#####.
    """).world.cells
    runs = Runs(4, [AIR])
    table = runs.update(cells.grid, cells.region)
    outside, pocket = runs.parts(cells.region)[2, [0, 2]]
    assert (table.size[outside], table.at_edge[outside]) == (13, True)
    assert (table.size[pocket], table.at_edge[pocket]) == (2, False)
    table = runs.update(cells.grid, Region(3, 1, 3, 3))
    assert (len(runs), table.size[0], table.at_edge[0]) == (1, 1, True)


def test_kept_rows_give_the_same_parts_as_a_fresh_scan():
    edits = rect("stone", 60, 50, 40, 2), rect("water", 70, 5, 20, 20), rect("air", 75, 50, 9, 2, tick=70)
    timeline = built((200, 90), *edits, liquid="swap")
    cells, kept = timeline.world.cells, Runs(90, [LIQUID, STATIC])
    for _ in range(120):
        fresh = Runs(90, [LIQUID, STATIC])
        kept.spoil_awake(cells.grid)
        for runs in (kept, fresh):
            runs.update(cells.grid, cells.region)
        assert np.array_equal(kept.parts(cells.region), fresh.parts(cells.region))
        timeline.step()


def test_only_spoiled_rows_are_scanned_again():
    cells, runs = built((8, 8), rect("stone", 0, 0, 8, 8)).world.cells, Runs(8, [STATIC])
    runs.update(cells.grid, cells.region)
    cells.paint(cells.region, np.ones((8, 8), bool), 0)
    runs.spoil(2, 5)
    runs.update(cells.grid, cells.region)
    assert len(runs) == 5
