"""The laws, in seeded worlds that are full of hot, cold and burning things."""

from pathlib import Path

import numpy as np
import pytest

from scenes import examples
from scenes.format import reader, writer
from sim.edits.settings import Use
from sim.measures.registry import world_hash
from tests.worlds import built, measure, rect, scene, unexpected

MATTER = ("stone", "iron", "wood", "leaves", "ice", "water", "oil", "lava", "steam", "gas", "gunpowder", "snow", "fire")
PAIRS = [("mean", "sustain"), ("mean", "floor"), ("mean", "timer"), ("max", "sustain"), ("off", "sustain")]


def inferno(seed, size, **keys):
    random = np.random.default_rng(seed)

    def spot():
        return [int(random.integers(side)) for side in size]

    edits = [
        {"op": "circle", "material": name, "at": spot(), "radius": int(random.integers(2, 9))} for name in MATTER * 2
    ]
    edits += [
        {"op": "body", "shape": "sprite", "rows": ["#" * 14] * 4, "at": spot(), "material": name, "temperature": kelvin}
        for name, kelvin in (("wood", 700), ("ice", 270), ("iron", 1200))
    ]
    edits.append({"op": "body", "shape": "ball", "radius": 3, "at": spot(), "material": "iron", "velocity": [0, 700]})
    edits += [
        {"op": "heat", "tick": 25 * nth, "points": [spot(), spot()], "radius": 4, "temperature": (90, 2000)[nth % 2]}
        for nth in range(1, 7)
    ]
    return scene(size, *edits, seed=seed, **{"edges": {"top": "open"}, **keys})


def hash_at(timeline, tick):
    timeline.seek(tick)
    timeline.close()
    return world_hash(timeline.world), timeline.world.active


@pytest.mark.parametrize(("heat", "fire"), PAIRS)
def test_a_hot_run_repeats_without_sleep_on_threads_after_rewinding_and_after_saving(heat, fire):
    seed, size = len(heat + fire), (200, 60)
    made = inferno(seed, size, heat=heat, fire=fire)
    timeline = made.open(threads=1)
    timeline.seek(131)
    saved = reader.from_document(writer.to_document(made.at(timeline)), Path(), unexpected)
    expected = hash_at(timeline, 170)
    timeline.seek(125)
    assert hash_at(timeline, 170) == expected
    assert hash_at(saved.open(threads=3), 170) == expected
    assert hash_at(inferno(seed, size, heat=heat, fire=fire, scheduler="full").open(threads=1), 170) == expected


@pytest.mark.parametrize("size", [(1, 1), (1, 30), (70, 1), (66, 10)])
@pytest.mark.parametrize("keys", [{"edges": "open"}, {"edges": "closed", "gravity": "none", "ambient": 900}], ids=str)
def test_every_toggle_can_move_in_a_tiny_world(size, keys):
    runs = [inferno(5, size, scheduler=name, **keys).open(threads=1) for name in ("active", "full")]
    for nth, (heat, fire) in enumerate(PAIRS):
        for timeline in runs:
            timeline.add(Use(family="heat", version=heat))
            timeline.add(Use(family="fire", version=fire))
        assert hash_at(runs[0], 12 * nth + 12) == hash_at(runs[1], 12 * nth + 12)


def test_fire_favours_no_side():
    """Jitter goes with the shades, which are the same under every seed and are not symmetric."""
    drifts = []
    for seed in range(8):
        edits = rect("wood", 0, 20, 128, 2), rect("fire", 62, 18, 4, 2)
        timeline = built((128, 30), *edits, seed=seed, debris="off", parameters={"fire.jitter": 0}, ticks=100)
        left, right = (measure(timeline, "volume", "wood", (x, 0, 64, 30)) for x in (0, 64))
        assert left < 120
        drifts.append((left - right) / 4)
    assert abs(np.mean(drifts)) < 0.5


@pytest.mark.parametrize(
    ("demo", "key", "value", "fixed"),
    [
        ("lava-meets-the-sea", "heat.rate", 2, {}),
        ("lava-meets-the-sea", "heat.impact", 0, {}),
        ("forest-fire", "fire.spread", 0.5, {}),
        ("forest-fire", "fire.jitter", 0, {}),
        ("forest-fire", "fire.floor", 1200, {"fire": "floor"}),
        ("artillery-island", "blast.heat", 0, {}),
    ],
)
def test_each_parameter_changes_the_temperature_in_its_demo(demo, key, value, fixed):
    def temperature(changes):
        timeline = reader.read(examples.paths()[demo], unexpected).overridden(changes, unexpected).open(threads=1)
        timeline.seek(45)
        return measure(timeline, "temperature")

    assert temperature(fixed | {key: value}) != temperature(fixed)


def test_a_window_that_misses_the_world_does_nothing():
    timeline = inferno(1, (70, 20), scheduler="window", parameters={"scheduler.x": 60_000}).open(threads=1)
    before = measure(timeline, "volume", "wood")
    timeline.seek(10)
    assert measure(timeline, "volume", "wood") == before
