import gc
import tracemalloc
import weakref

from scenes.testing.laws import random_scene
from sim.edits.painting import Rect
from sim.measures.registry import world_hash
from tests.worlds import built, picture, rect


def test_every_earlier_tick_comes_back_exactly_with_bodies_in_motion():
    timeline, hashes = random_scene({}, 4, lively=True).open(threads=1), []
    for _ in range(260):
        hashes.append((world_hash(timeline.world), timeline.world.active))
        timeline.step()
    for tick in (241, 240, 239, 0, 121, 45, 120, 7, 259):
        timeline.seek(tick)
        assert (world_hash(timeline.world), timeline.world.active) == hashes[tick]


def test_editing_after_a_rewind_keeps_later_edits_and_forgets_the_old_future():
    timeline = built((3, 1), rect("wood", 2, 0, 1, 1, tick=200), ticks=400)
    timeline.seek(50)
    timeline.add(Rect(material="stone", at=(0, 0), size=(1, 1)))
    timeline.seek(400)
    assert picture(timeline) == ["#.W"]


def test_history_stays_under_its_cap_and_rewinding_is_still_exact():
    pour = {"op": "emitter", "material": "sand", "at": [30, 0], "size": [2, 1]}
    timeline = built((64, 64), pour, ticks=500)
    early, timeline.keyframes.cap = world_hash(timeline.world), 9_000
    timeline.seek(2_400)
    assert timeline.keyframes.bytes <= 9_000
    assert 2 < len(timeline.keyframes) < 20
    timeline.seek(500)
    assert world_hash(timeline.world) == early


def test_keyframes_share_the_blocks_that_have_not_changed():
    timeline = built((600, 300), rect("stone", 0, 0, 600, 300), ticks=121)
    first, second = (timeline.keyframes.latest(tick, 1).snapshot.planes["matter"] for tick in (0, 120))
    assert all(second[corner] is block for corner, block in first.items())


def test_rewinding_a_large_world_lets_go_of_the_old_ones():
    timeline, left = built((4096, 2048)), []
    gc.disable()
    try:
        for _ in range(12):
            timeline.step()
            left.append(weakref.ref(timeline.world))
            timeline.seek(0)
    finally:
        gc.enable()
    assert sum(world() is not None for world in left) <= 3


def test_keyframes_take_no_more_memory_than_they_count():
    timeline = built((512, 256), rect("sand", 0, 0, 512, 100), powder="classic", ticks=1)
    before = timeline.keyframes.bytes
    tracemalloc.start()
    for _ in range(20):
        timeline.step()
        timeline.keyframe()
    used = tracemalloc.get_traced_memory()[0]
    tracemalloc.stop()
    assert 0 < used < 1.2 * (timeline.keyframes.bytes - before) + 100_000
