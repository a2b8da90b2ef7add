import numpy as np

from editor.view.canvas import Canvas
from editor.worker.repainter import Repainter
from scenes.picture.painter import paint
from scenes.testing.laws import random_scene
from sim.base.units import Region
from sim.measures.registry import volumes
from tests.worlds import built, rect


def test_repainting_only_what_changed_keeps_the_whole_picture_and_the_volumes_right():
    timeline = random_scene({}, 2, (700, 300), lively=True).open(threads=1)
    world, repainter, canvas = timeline.world, Repainter(), Canvas((700, 300))
    repainter.view = canvas.region
    for tick in range(0, 200, 20):
        timeline.seek(tick)
        repainter.note_changes(world, changed=True)
        while repainter.behind:
            for patch in repainter.repaint(world):
                canvas.apply(patch)
        whole = paint(world)
        assert all(np.array_equal(tile.rgba, whole[tile.region.slices]) for tile in canvas.tiles(canvas.region))
        assert repainter.volumes(world) == volumes(world)


def test_nothing_is_painted_that_is_out_of_view_or_unchanged():
    timeline, repainter = built((2000, 64), rect("sand", 1900, 0, 4, 4)), Repainter()
    repainter.view = Region(0, 0, 100, 64)
    repainter.note_changes(timeline.world, changed=True)
    assert [patch.region for patch in repainter.repaint(timeline.world)] == [Region(0, 0, 128, 64)]
    timeline.seek(20)
    repainter.note_changes(timeline.world, changed=True)
    assert repainter.repaint(timeline.world) == []


def test_a_hurried_region_is_painted_even_when_a_frame_has_no_time_left(monkeypatch):
    monkeypatch.setattr("editor.worker.repainter._SECONDS_A_FRAME", -1)
    world, repainter = built((2000, 64)).world, Repainter()
    repainter.view = world.cells.region
    repainter.note_changes(world, changed=True)
    repainter.prioritize(Region(1800, 5, 10, 10))
    repainter.prioritize(Region(-900, 5, 10, 10))
    assert [patch.region for patch in repainter.repaint(world)] == [Region(1792, 0, 64, 64), Region(0, 0, 1024, 64)]
