import pytest

from editor.model import history, plots
from editor.model.comparison import LiveComparison
from editor.model.document import Document, LiveEdits
from editor.model.gestures import Gesture
from scenes.model.measure_specs import MeasureSpec
from sim.edits.painting import Stroke
from sim.measures.registry import world_hash
from tests.worlds import rect, scene, unexpected


@pytest.fixture
def played(monkeypatch):
    """Five pours of ten ticks each, in a log that is packed as the editor's is."""
    monkeypatch.setattr("sim.engine.log.BLOCK", 8)
    document = Document(scene((40, 30)))
    document.edit(Stroke(material="stone", points=((0, 20), (25, 20))), Gesture.named("Build"))
    for nth in range(5):
        pour(document, nth)
    assert sum(block.held is None for block in document.timeline.edits.blocks) == 5
    return document


def pour(document, nth):
    gesture = Gesture.named(f"Pour {nth}")
    for x in range(10):
        document.timeline.step()
        document.edit(Stroke(material="sand", points=((3 * x + nth, 2),), radius=1.5), gesture)
        document.timeline.edits.pack()


def state(document):
    document.timeline.edits.pack()
    return document.timeline.tick, world_hash(document.timeline.world), [each[1:] for each in document.entries()]


def test_a_packed_log_replays_and_is_saved_whole_without_being_unpacked(played, tmp_path):
    end = state(played)
    played.run_to(3)
    played.run_to(50)
    played.save(tmp_path / "long.json")
    assert sum(block.held is None for block in played.timeline.edits.blocks) == 5
    assert state(played) == end
    reopened = Document.open(tmp_path / "long.json", unexpected)
    assert (reopened.timeline.edits, reopened.scene.tick) == (played.timeline.edits[1:], 50)
    reopened.run_to(50)
    assert world_hash(reopened.timeline.world) == end[1]


def test_packed_gestures_are_still_listed_moved_deleted_and_undone(played):
    end, entries = state(played), played.entries()
    assert [(each.label, each.tick, each.last_tick) for each in entries[1:3]] == [
        ("Pour 1", 11, 20),
        ("Pour 2", 21, 30),
    ]
    played.move(entries[1], 25)
    state(played)
    played.delete(entries[2])
    played.move(entries[1], 0)  # which is there no longer
    assert state(played)[2] == [(1, 10), (25, 34), (31, 40), (41, 50)]
    assert [each.label for each in played.entries()] == ["Pour 0", "Pour 1", "Pour 3", "Pour 4"]
    played.return_to(6)
    assert state(played) == end


def test_reset_drops_only_the_packed_edits_that_it_has_not_asked_about(played):
    played.reset(LiveEdits.KEEP)
    played.run_to(15)
    pour(played, 5)
    played.reset(LiveEdits.DROP)
    assert ([each.label[-1] for each in played.entries()], played.has_live_edits) == ([*"01234"], False)
    assert len(played.timeline.edits) == 51


def test_side_b_follows_a_packed_log_without_starting_again(played):
    comparison = LiveComparison(played.timeline, {"liquid": "swap"}, [])
    for _ in comparison.seeking(50):
        played.timeline.edits.pack()
    world = comparison.b.world
    played.edit(Stroke(material="gold", points=((35, 5),)), Gesture.named("Paint"))
    comparison.follow(played.timeline)
    assert comparison.b.world is world
    assert (world.cells.material == played.timeline.world.cells.material).all()


def test_the_oldest_steps_of_undo_become_one_that_leads_back_to_the_start(monkeypatch):
    monkeypatch.setattr(history, "MOST_STEPS", 3)
    document = Document(scene((40, 30), rect("stone", 0, 20, 9, 2)))
    start = state(document)
    for nth in range(5):
        pour(document, nth)
    end = state(document)
    assert [step.label for step in document.history.past] == ["3 earlier steps", "Pour 3", "Pour 4"]
    document.return_to(0)
    document.run_to(0)
    assert (state(document), document.unsaved) == (start, False)
    document.return_to(3)
    assert state(document) == end


def test_a_plot_of_a_long_run_keeps_few_points_from_all_of_it(monkeypatch):
    monkeypatch.setattr(plots, "_MOST_POINTS_KEPT", 10)
    timeline, plot = scene((8, 8)).open(threads=1), plots.Plot(MeasureSpec.parse("volume:sand"))
    for tick in range(1000):
        timeline.seek(tick)
        plot.observe(timeline.world, timeline.world)
    assert [point.tick for point in plot.points] == [0, 192, 384, 576, 768, 960]
