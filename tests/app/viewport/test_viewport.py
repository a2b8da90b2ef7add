import os
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from PySide6.QtCore import QPoint, QPointF, Qt

from app.launch import uses_gl
from app.viewport import gl_surface
from tests.app.driver import MIDDLE
from tests.worlds import rect, scene

CONTROL = Qt.KeyboardModifier.ControlModifier
BOTH_VIEWS = pytest.mark.parametrize("use_gl", [True, False], ids=["gl", "raster"])


def in_a_new_process(test, **environment):
    command = [sys.executable, "-m", "pytest", "-q", "-n0", "--no-xvfb", f"{__file__}::{test}"]
    done = subprocess.run(
        command, env=os.environ | environment, cwd=Path(__file__).parents[3], capture_output=True, text=True
    )
    assert done.returncode == 0, done.stdout + done.stderr
    assert "skipped" not in done.stdout


@BOTH_VIEWS
def test_the_view_shows_what_is_painted(editor, use_gl):
    user = editor(scene((700, 601), rect("earth", 0, 480, 700, 121), rect("water", 0, 440, 700, 40)), gl=use_gl)
    assert user.viewport.surface.name == ("OpenGL" if use_gl else "QPainter")
    user.viewport.move_camera(lambda camera: camera.zoom_to(1))
    cells = [(x, y) for x in range(5, 700, 13) for y in range(110, 560, 9)] + [(511, 511), (512, 512)]
    before = user.colors_shown(cells)
    user.paint("gold", (450, 300), (600, 530), radius=20)
    user.paint("lava", (200, 200), radius=20)
    user.run_to(12)
    after = user.colors_shown(cells)
    assert np.array_equal(after, user.colors_painted(cells))
    assert not np.array_equal(before, after)


@BOTH_VIEWS
def test_exactly_the_cell_under_the_pointer_changes(editor, use_gl):
    user = editor(scene((600, 300)), gl=use_gl)
    user.paint("gold", (0, 0))
    scale, random = user.viewport.devicePixelRatioF(), np.random.default_rng(5)
    assert scale == float(os.environ.get("QT_SCALE_FACTOR", 1))
    middle = QPointF(user.viewport.rect().center())
    for notches in (1, 1, 2, 4):
        user.wheel(middle + QPointF(40, 25), notches, CONTROL)
        user.drag(middle, middle + QPointF(13, -7), button=MIDDLE)
        for _ in range(2):
            x, y = (int(each * scale) + int(random.integers(-90, 90)) for each in (middle.x(), middle.y()))
            known, before = user.cells_of("gold"), user.screen()
            corner = QPointF(user.viewport.mapTo(user.window, QPoint())) * scale
            user.drag((QPointF(x + 0.5, y + 0.5) + QPointF(corner.toPoint()) - corner) / scale)
            changed = (user.screen() != before).any(axis=2)
            assert len(user.cells_of("gold") - known) == 1
            assert changed[y, x]
            assert changed.sum() <= np.ceil(user.viewport.camera.zoom) ** 2
            user.keys("Ctrl+Z")


@pytest.mark.parametrize("scale", ["1.25", "2"])
def test_the_pointer_is_exact_on_a_scaled_display(application, scale):
    in_a_new_process("test_exactly_the_cell_under_the_pointer_changes", QT_SCALE_FACTOR=scale)


def test_zooming_keeps_the_cell_under_the_pointer_and_fit_shows_everything(editor):
    user = editor(scene((300, 200)))
    camera, at = user.viewport.camera, user.point_of((220, 60))
    fitted = camera.zoom
    user.wheel(at, 3, CONTROL)
    assert camera.zoom > fitted
    assert camera.cell_at(at.x(), at.y()) == (220, 60)
    user.keys("F")
    assert camera.visible.clipped(user.bridge.canvases[0].region) == (0, 0, 300, 200)


def test_opengl_is_used_when_asked_for_and_present(application):
    warnings = []
    present = os.environ.get("QT_XCB_GL_INTEGRATION") != "none"
    assert (gl_surface.probe() is not None) == present
    assert uses_gl("gl", warnings.append) == present
    assert len(warnings) == (not present)
    assert not uses_gl("raster", warnings.append)


@pytest.mark.skipif(not sys.platform.startswith("linux"), reason="only X11 can be told to hide OpenGL")
def test_the_view_falls_back_without_opengl(application):
    in_a_new_process("test_opengl_is_used_when_asked_for_and_present", QT_XCB_GL_INTEGRATION="none")


def test_the_pan_tool_drags_the_view(editor):
    user = editor()
    user.keys("H")
    before = user.point_of((0, 0))
    user.drag(QPointF(200, 200), QPointF(230, 180))
    assert (user.point_of((0, 0)) - before, user.volumes) == (QPointF(30, -20), {})
