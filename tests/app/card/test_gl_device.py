"""The graphics card gives the processor's world exactly. Where there is no card, Mesa stands in for one."""

from contextlib import closing

import numpy as np
import pytest

from app.gl_device import GlDevice, GlWorld
from scenes.model.checks import run_checks
from sim.cells.grid import REPAINT
from sim.edits.painting import Circle
from sim.measures.registry import world_hash
from tests.app.mesa import needs_mesa
from tests.worlds import measure, rect, scene

pytestmark = needs_mesa

BLOCKS = {"powder": "margolus", "liquid": "margolus", "gas": "margolus"}
LOOSE = ("sand", "sawdust", "water", "oil", "napalm", "honey", "mercury", "tar", "gas", "smoke", "fog")
LEGEND = dict(zip("abcdefghijk#", (*LOOSE, "stone"), strict=True))
SIZES = [(1, 1), (2, 40), (40, 3), (2, 2), (65, 9), (131, 67), (390, 33), (257, 48), (7, 1101)]


@pytest.fixture(scope="module")
def device():
    with closing(GlDevice()) as opened:
        yield opened


@pytest.fixture
def pair(device):
    """Opens a scene on the processor and on the card, and lists the card's reasons for refusing."""
    opened = []

    def open_both(document):
        opened.extend([document.open(), document.open()])
        reasons = []
        opened[-1].use_device(device, lambda tick, reason: reasons.append((tick, reason)))
        return *opened[-2:], reasons

    yield open_both
    for timeline in opened:
        timeline.close()


def noise(seed, size, *edits, **keys):
    random = np.random.default_rng(seed)
    shares = np.append(random.random(len(LEGEND)) ** 3, 0.2 + random.random())
    cells = random.choice([*LEGEND, "."], size[::-1], p=shares / shares.sum())
    grid = {"op": "grid", "rows": [*map("".join, cells)], "legend": LEGEND}
    edges = {side: ("open", "closed")[random.integers(2)] for side in ("left", "top", "right", "bottom")}
    materials = {"tar": {"like": "honey", "density": 1.2, "flow_distance": 0}}
    return scene(size, grid, *edits, seed=seed - 4, materials=materials, **({"edges": edges} | BLOCKS | keys))


def assert_same(processor, card, tick):
    processor.seek(tick)
    card.seek(tick)
    ours, theirs = processor.world, card.world
    for plane in ("matter", "state", "weight", "awake"):
        assert np.array_equal(getattr(ours.cells.grid, plane), getattr(theirs.cells.grid, plane)), (plane, tick)
    assert (ours.active, ours.last_change, world_hash(ours)) == (theirs.active, theirs.last_change, world_hash(theirs))


@pytest.mark.parametrize(("seed", "size"), list(enumerate(SIZES * 2)))
def test_random_worlds_are_the_processors(pair, seed, size):
    processor, card, reasons = pair(noise(seed, size))
    for tick in (*range(1, 12), 50, 51, 130):
        assert_same(processor, card, tick)
    assert (reasons, card.accelerator.ticks) == ([], 130)


@pytest.mark.parametrize("seed", range(3))
def test_edits_in_mid_run_reach_the_card(pair, seed):
    edits = (
        rect("air", 20, 3, 90, 30, tick=7),
        rect("sand", 60, 0, 9, 9, tick=8),
        {"op": "set", "tick": 15, "key": "edges", "value": "open"},
        {"op": "set", "tick": 22, "key": "materials.oil.density", "value": 1.7},
        {"op": "set", "tick": 23, "key": "seed", "value": 99},
    )
    processor, card, reasons = pair(noise(seed, (131, 41), *edits, debris="off"))
    assert_same(processor, card, 31)
    card.seek(40)
    processor.seek(40)
    for timeline in (processor, card):
        timeline.add(Circle(material="water", at=(30, 10), radius=6))
    assert_same(processor, card, 70)
    assert (reasons, card.accelerator.ticks) == ([], 70)


def test_the_card_hands_over_to_the_processor_and_takes_over_again(pair):
    edits = (
        {"op": "use", "tick": 10, "family": "liquid", "version": "mass"},  # which leaves cells part full
        {"op": "use", "tick": 20, "family": "liquid", "version": "margolus"},
        {"op": "emitter", "tick": 30, "material": "water", "at": [3, 0], "size": [4, 1], "until": 50},
    )
    processor, card, reasons = pair(noise(5, (99, 40), *edits))
    assert_same(processor, card, 120)
    assert [tick for tick, _ in reasons] == [10, 30]
    assert card.accelerator.ticks == 10 + 10 + 30


def test_the_cells_stay_on_the_card_until_they_are_looked_at_or_edited(pair, monkeypatch):
    copies = []
    for name in ("__init__", "read"):
        real = getattr(GlWorld, name)
        monkeypatch.setattr(GlWorld, name, lambda *args, name=name, real=real: copies.append(name) or real(*args))
    _, card, _ = pair(noise(2, (64, 64), rect("sand", 0, 0, 5, 5, tick=200), edges="closed"))
    card.recording = False
    card.seek(150)
    assert copies == ["__init__"]
    assert card.world.active
    card.seek(250)
    assert copies == ["__init__", "read", "read", "__init__"]


def test_the_tick_of_rest_is_exact_though_nobody_looks_then(pair):
    processor, card, _ = pair(noise(3, (24, 20), edges="closed"))
    card.recording = False
    assert_same(processor, card, 700)
    assert 20 < measure(card, "rest_tick") < 690
    assert_same(processor, card, 720)


def test_rewinding_and_saving_give_the_processors_world(pair):
    document = noise(4, (300, 40), rect("water", 5, 0, 20, 9, tick=125), edges="closed")
    processor, card, _ = pair(document)
    for tick in (250, 130, 3, 245):
        assert_same(processor, card, tick)
    card.step()
    reopened = document.at(card).open()
    reopened.seek(260)
    processor.seek(260)
    assert world_hash(reopened.world) == world_hash(processor.world)


def test_only_the_chunks_that_change_are_repainted(pair):
    _, card, _ = pair(scene((256, 128), rect("sand", 70, 3, 4, 4), rect("water", 0, 120, 256, 8), **BLOCKS))
    card.world.cells.take_touched(REPAINT)
    card.seek(10)
    assert np.argwhere(card.world.cells.take_touched(REPAINT)).tolist() == [[0, 1]]


@pytest.mark.parametrize("edition", [1, 2])
def test_the_defaults_of_the_other_families_change_nothing_unseen(pair, edition):
    edits = rect("stone", 0, 30, 40, 3), rect("sand", 9, 2, 9, 9), rect("oil", 30, 2, 9, 9), rect("gas", 50, 30, 9, 9)
    processor, card, _ = pair(scene((90, 50), *edits, catalogue=edition, erosion="off", **BLOCKS))
    assert_same(processor, card, 100)
    assert card.accelerator.ticks == 100


def test_checks_read_the_same_values_on_the_card(pair):
    checks = [
        {"tick": 20, "measure": "active", "min": 1, "always": True},
        {"tick": 45, "measure": "centre.y", "material": "water", "min": 0},
        {"tick": 70, "measure": "active", "min": 1},
    ]
    document = noise(6, (70, 50), checks=checks, edges="closed")
    processor, card, _ = pair(document)
    assert run_checks(card, document.checks) == run_checks(processor, document.checks)
    assert card.accelerator.ticks == 70


def test_a_world_that_is_too_wide_for_the_card_runs_on_the_processor(pair, device, monkeypatch):
    monkeypatch.setitem(device.context.info, "GL_MAX_TEXTURE_SIZE", 32)
    processor, card, reasons = pair(noise(0, (62, 5)))
    assert_same(processor, card, 5)
    assert reasons == [(0, "the graphics card takes at most 61 cells each way")]
