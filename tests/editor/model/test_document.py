import json

from hypothesis import given, settings
from hypothesis import strategies as st

from editor.model.document import Document, LiveEdits
from editor.model.gestures import Gesture
from sim.edits.bodies import AddBody
from sim.edits.painting import Circle, Rect
from sim.edits.settings import Set, Use
from sim.engine.timeline import Timeline
from sim.measures.registry import world_hash
from tests.worlds import picture, rect, scene, unexpected

BALL = {"op": "body", "shape": "ball", "radius": 3, "at": [10, 5], "velocity": [80, 0], "material": "rubber"}


def state(document):
    return document.timeline.tick, world_hash(document.timeline.world)


def dot(document, material, x, gesture=None):
    document.edit(Rect(material=material, at=(x, 0), size=(1, 1)), gesture or Gesture.named("Paint"))


def test_undo_removes_one_gesture_and_returns_to_its_tick_and_redo_reverses_that():
    document = Document(scene((60, 40), BALL))
    document.run_to(37)
    before, stroke = state(document), Gesture.named("Paint")
    for x in range(3):
        dot(document, "sand", x, stroke)
        document.timeline.step()
    document.run_to(150)
    after = state(document)
    for _ in range(2):
        document.undo()
        assert state(document) == before
        document.redo()
        assert state(document) == after


def test_undo_in_build_never_moves_time():
    document = Document(scene((3, 1)))
    document.run_to(50)
    dot(document, "stone", 0)
    document.reset(LiveEdits.KEEP)
    document.undo()
    assert (document.timeline.tick, document.later_edits) == (0, [])


def test_undoing_back_to_what_was_saved_leaves_nothing_unsaved(tmp_path):
    document = Document(scene((3, 1)))
    dot(document, "stone", 0)
    document.save(tmp_path / "a.json")
    dot(document, "wood", 1)
    assert document.unsaved
    document.undo()
    assert not document.unsaved


def test_saving_flattens_what_was_built_and_leaves_a_hand_written_start_alone(tmp_path):
    path, document = tmp_path / "a.json", Document(scene((3, 1), rect("wood", 2, 0, 1, 1)))
    document.save(path)
    assert len(json.loads(path.read_text())["edits"]) == 1
    dot(document, "stone", 0)
    document.edit(Use(family="liquid", version="mass"), Gesture.named("Use"))
    document.run_to(130)
    document.save(path)
    saved, reopened = json.loads(path.read_text()), Document.open(path, unexpected)
    assert (saved["edits"], saved["versions"]["liquid"]) == ([], "mass")
    reopened.reset()
    assert picture(reopened.timeline) == ["#.W"]


def test_baking_makes_the_present_the_start_and_can_be_undone():
    pour = {"op": "emitter", "material": "sand", "at": [5, 0], "until": 50}
    document = Document(scene((60, 40), BALL, pour, rect("wood", 0, 0, 1, 1, tick=70)))
    start = state(document)
    document.run_to(30)
    present = world_hash(document.timeline.world)
    document.bake()
    assert state(document) == (0, present)
    assert [(edit.tick, getattr(edit, "until", None)) for edit in document.timeline.edits] == [(0, 20), (40, None)]
    document.undo()
    assert state(document) == start


SPOTS = st.tuples(st.integers(0, 69), st.integers(0, 39))
ACTIONS = st.one_of(
    st.builds(
        Circle,
        material=st.sampled_from(["sand", "water", "stone", "air", "fire", "wood"]),
        at=SPOTS,
        radius=st.just(5),
        tick=st.just(0),
        over=st.just("all"),
        temperature=st.none(),
    ),
    SPOTS.map(lambda at: AddBody(shape="ball", radius=2.5, at=at, velocity=(30.0, 0.0))),
    st.sampled_from(
        [
            Use(family="liquid", version="swap"),
            Use(family="liquid", version="mass"),
            Use(family="powder", version="classic"),
            Set(key="gravity", value=90),
        ]
    ),
    st.integers(0, 260),
    st.sampled_from(["undo", "undo", "redo", "clear_later_edits", *LiveEdits]),
)


@settings(max_examples=25)
@given(st.lists(ACTIONS, min_size=6, max_size=14))
def test_any_mix_of_edits_toggles_undos_and_rewinds_matches_a_straight_run(tmp_path_factory, actions):
    document = Document(scene((70, 40), rect("stone", 0, 25, 50, 2), BALL))
    for action in actions:
        match action:
            case int():
                document.run_to(action)
            case str():
                getattr(document, action)()
            case LiveEdits():
                document.reset(action)
            case _:
                document.edit(action, Gesture.named("Edit"))
    timeline, path = document.timeline, tmp_path_factory.mktemp("saved") / "a.json"
    document.save(path)
    straight = Timeline(timeline.size, timeline.start.settings, timeline.start.snapshot, timeline.edits, threads=1)
    reopened = Document.open(path, unexpected).scene.open(threads=1)
    end = timeline.tick + 40
    for each in (timeline, straight, reopened):
        each.seek(end)
    assert world_hash(timeline.world) == world_hash(straight.world) == world_hash(reopened.world)


def test_steps_of_undo_share_the_log_that_they_have_in_common(monkeypatch):
    monkeypatch.setattr("sim.engine.log.BLOCK", 512)
    document, dab = Document(scene((8, 8))), Circle(material="stone", at=(4, 4), radius=1)
    for _ in range(4):
        gesture = Gesture.named("Paint")
        for _ in range(300):
            document.edit(dab, gesture)
    third, fourth = (step.before.edits for step in document.history.past[2:])
    assert (len(list(third)), len(list(fourth))) == (600, 900)
    assert third.blocks[0] is fourth.blocks[0]
    document.undo()
    assert len(document.timeline.edits) == 900


def test_dropping_live_edits_leaves_nothing_to_save_unless_something_else_changed():
    document = Document(scene((3, 1), rect("wood", 2, 0, 1, 1) | {"tick": 9}))

    def unsaved_after_playing(meanwhile=lambda: None):
        document.run_to(5)
        dot(document, "stone", 0)
        meanwhile()
        dot(document, "stone", 1)
        document.reset(LiveEdits.DROP)
        return document.unsaved

    assert not unsaved_after_playing()
    document.undo()
    assert document.unsaved
    document.redo()
    assert not unsaved_after_playing()
    assert unsaved_after_playing(lambda: document.describe("Rename", name="Other"))
    document = Document(scene((3, 1)))
    dot(document, "wood", 2)
    assert unsaved_after_playing()
