import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from editor.model.document import Document
from editor.requests import file_requests
from sim.engine import catalogue, stages, tick
from sim.measures.registry import world_hash
from tests.worlds import built, rect, scene

BALL = {"op": "body", "shape": "ball", "radius": 4, "at": [20, 8], "velocity": [70, 0], "material": "rubber"}
POUR = (rect("water", 10, 0, 20, 30), rect("sand", 60, 0, 10, 20), BALL)


def test_play_pause_and_step(editor):
    user = editor(scene((96, 64), *POUR))
    user.keys(".", ".")
    assert (user.status.tick, user.window.action_sets.playback.mode.text()) == (2, "PAUSED")
    user.keys("Space")
    user.until(lambda: user.bridge.status.tick > 20)
    assert user.window.action_sets.playback.mode.text() == "LIVE"
    user.keys("Space")
    paused = user.status.tick
    QTest.qWait(60)
    assert user.status.tick == paused


@pytest.mark.parametrize(("pacing", "keys"), [("realtime", ">>>"), ("realtime", "<"), ("frame", "")])
def test_pacing_and_speed_never_change_the_result(editor, pacing, keys):
    user = editor(scene((96, 64), *POUR))
    user.click(user.versions.cards["pacing"].a.buttons[pacing])
    user.keys(*keys, "Space")
    user.until(lambda: user.bridge.status.tick > 15)
    user.keys("Space")
    assert user.hash == world_hash(built((96, 64), *POUR, ticks=user.status.tick).world)


def test_a_toggle_moves_in_mid_run_and_undo_moves_it_back(editor):
    user = editor(scene((96, 64), *POUR, liquid="mass"))
    card = user.versions.cards["liquid"]
    user.run_to(10)
    user.click(card.a.buttons["swap"])
    user.run_to(60)
    toggled = built(
        (96, 64), *POUR, {"op": "use", "tick": 10, "family": "liquid", "version": "swap"}, liquid="mass", ticks=60
    )
    assert user.hash == world_hash(toggled.world) != world_hash(built((96, 64), *POUR, liquid="mass", ticks=60).world)
    user.keys("Ctrl+Z")
    assert user.status.tick == 10
    assert card.a.buttons["mass"].isChecked()


def test_a_card_explains_its_version_and_offers_its_parameters(editor):
    user = editor()
    card, version = user.versions.cards["collider"], catalogue.FAMILIES.family("collider").version("triangles")
    user.click(card.a.buttons["triangles"])
    user.click(card.more)
    assert card.badge.text() == version.badge
    assert card.details.isVisible()
    assert all(
        text.split(".")[0].split("'")[0] in card.details.text()
        for text in (version.why, version.flaws, version.choose_when)
    )
    field = card.a.fields["collider.tolerance"]
    field.selectAll()
    QTest.keyClicks(field, "2")
    QTest.keyClick(field, Qt.Key.Key_Return)
    assert user.status.settings.parameters["collider.tolerance"] == 2


def test_the_inspector_shows_and_changes_the_scene(editor):
    user = editor(scene((96, 64), rect("water", 10, 60, 20, 4), seed=7, gravity=120))
    inspector = user.window.inspector
    assert (inspector.size_text.text(), inspector.seed.text(), inspector.gravity.value()) == ("96 × 64 cells", "7", 120)
    user.move((12, 61))
    user.until(lambda: inspector.pointer.text() == "12, 61: water, 293 K")
    assert inspector.volumes.rows.records == [("water", 80)]
    user.click(inspector.edges["bottom"])
    user.run_to(60)
    user.until(lambda: not inspector.volumes.rows.records)


def test_the_profiler_measures_each_phase(editor):
    user = editor(scene((96, 64), *POUR), playing=True)
    profiler = user.window.profiler
    user.keys("F6")
    user.until(lambda: all(graph.lines and any(graph.lines[0]) for graph in profiler.graphs.values()))
    assert list(profiler.graphs) == ["sim", "phys", "paint", "box2d", "active"]
    assert "pymunk" in profiler.graphs["box2d"].toolTip()
    assert {"liquid", "powder"} <= set(user.bridge.profiles[0].by_family())
    assert profiler.families.text().startswith("sim by family")
    assert user.bridge.profiles[0].ticks_per_second > 0


@pytest.mark.parametrize(
    ("answer", "at_start", "later"),
    [("Keep as the experiment", False, 1), ("Move to the start", True, 0), ("Bake", True, 0), ("Drop", False, 0)],
)
def test_reset_asks_what_becomes_of_live_painting(editor, answer, at_start, later):
    user = editor()
    user.run_to(30)
    user.paint("stone", (5, 5))
    user.keys("R")
    user.answer(answer)
    assert user.status.building
    assert (bool(user.cells_of("stone")), user.status.later_edits) == (at_start, later)


def test_later_edits_stay_visible_and_are_cleared_in_one_click(editor):
    user = editor(scene((96, 64), rect("stone", 0, 0, 2, 2, tick=50)))
    user.paint("wood", (9, 9))
    bar = user.window.status_bar
    user.until(lambda: bar.later.text() == "1 later edit, from tick 50")
    user.click(bar.clear)
    user.run_to(60)
    assert user.volumes == {"wood": 1}


def test_the_window_scheduler_follows_the_camera(editor):
    user = editor(scene((2000, 64), rect("sand", 0, 0, 2000, 1), scheduler="window"))
    user.viewport.move_camera(lambda camera: camera.zoom_to(8))
    user.run_to(90)
    view = user.viewport.camera.visible
    stayed = {x for x, y in user.cells_of("sand") if y == 0}
    assert stayed == set(range(2000)) - set(range(view.x, view.right))


def test_an_error_in_a_tick_pauses_with_a_message_and_a_scene_that_saves(editor, monkeypatch, tmp_path, caplog):
    def fail(turn):
        if turn.world.tick == 9:
            turn.world.cells.matter[:] = 0
            raise ZeroDivisionError("a rule went wrong")

    monkeypatch.setattr(tick, "STAGES", (*stages.STAGES, stages.Stage("faulty", "sim", fail)))
    user = editor(scene((96, 64), *POUR), playing=True)
    assert "a rule went wrong" in user.answer("OK")
    assert (user.status.tick, user.status.playing) == (9, False)
    user.bridge.send(file_requests.save, tmp_path / "kept.json")
    assert user.hash == world_hash(built((96, 64), *POUR, ticks=9).world)
    assert Document.open(tmp_path / "kept.json", print).scene.tick == 9
