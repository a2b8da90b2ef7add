import numpy as np

from app.actions import playback_actions
from sim.engine.card.device import DeviceError
from sim.measures.registry import world_hash
from tests.app.mesa import needs_mesa
from tests.worlds import rect, scene

pytestmark = needs_mesa

BLOCKS = {"powder": "margolus", "liquid": "margolus", "gas": "margolus"}
POUR = scene((96, 64), rect("water", 10, 2, 20, 20), rect("sand", 40, 2, 9, 9), rect("gas", 60, 50, 9, 9), **BLOCKS)


def says(user, text):
    return user.until(lambda: user.window.status_bar.device.text() == text)


def replayed_hash(session):
    """On the processor, from the start."""
    timeline = session.document.scene.at(session.document.timeline).restarted().open()
    timeline.seek(session.world.tick)
    return world_hash(timeline.world)


def test_the_switch_runs_the_scene_on_the_card_through_strokes_and_undo(editor):
    user = editor(POUR)
    switch = user.window.action_sets.playback.card
    switch.trigger()
    says(user, "On the graphics card")
    user.run_to(20)
    user.paint("oil", (70, 5), (80, 5), radius=2)
    user.run_to(40)
    assert user.ask(lambda session: session.document.timeline.accelerator.ticks) == 40
    assert user.hash == user.ask(replayed_hash)
    assert np.array_equal(user.colors_shown(cells := sorted(user.cells_of("oil"))), user.colors_painted(cells))
    user.paint("magnet", (80, 30))
    says(user, "On the processor: magnet has a magnetic field")
    user.keys("Ctrl+Z")
    says(user, "On the graphics card")
    user.run_to(50)
    switch.trigger()
    says(user, "")
    assert user.hash == user.ask(replayed_hash)


def test_each_side_of_a_comparison_runs_where_it_can(editor):
    user = editor(POUR)
    user.window.action_sets.playback.card.trigger()
    user.window.comparison.compare({"seed": 5})
    user.run_to(30)
    assert user.ask(lambda session: [each.accelerator.ticks for each in session.timelines]) == [30, 30]
    assert user.hash == user.ask(replayed_hash)
    user.window.comparison.compare({"gas": "lift"})
    user.until(lambda: "A: On the graphics card.  B: On the processor: gas" in user.window.status_bar.device.toolTip())


def test_without_opengl_the_switch_says_so_and_the_scene_runs(editor, monkeypatch):
    def refuse():
        raise DeviceError("no OpenGL")

    monkeypatch.setattr(playback_actions, "GlDevice", refuse)
    user = editor(POUR)
    user.window.action_sets.playback.card.trigger()
    says(user, "On the processor: no OpenGL")
    user.run_to(5)
    assert user.status.tick == 5
