"""Starts the editor."""

import gc
import os
import signal
import sys
from functools import partial

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication

from app import preferences
from app.ui import theme
from app.viewport import gl_surface
from app.window.main_window import MainWindow
from editor.model.document import Document
from scenes.examples import WELCOME
from scenes.model.scene import Warn
from sim.base.errors import InputError

_TERMINATION_SIGNALS = [each for each in signal.Signals if each.name in ("SIGTERM", "SIGHUP")]
_GIL_SECONDS = 0.0001  # by default the window would wait 5 ms for the worker after every call into Qt


def launch(document: Document | None, renderer: str | None, warn: Warn) -> int:
    window = open_window(document, renderer, warn)
    if document is None:
        window.action_sets.help.offer_first_steps()
    window.autosave.offer_recovery(window.action_sets.files.maybe_save)
    signal.signal(signal.SIGINT, lambda *_: window.close())
    for each in _TERMINATION_SIGNALS:
        if signal.getsignal(each) is not signal.SIG_IGN:  # as SIGHUP is under nohup
            signal.signal(each, lambda number, _: QTimer.singleShot(0, partial(_terminate, window, number, warn)))
    return QApplication.exec()


def _terminate(window: MainWindow, number: int, warn: Warn) -> None:
    """Nobody is there to answer a question, so unsaved work is kept for the next start."""
    try:
        window.autosave.save_and_leave()
    except TimeoutError:
        warn("the scene does not answer, so only the last autosave is kept")
        os._exit(128 + number)  # closing would wait for it for ever
    except (InputError, OSError) as error:
        warn(f"the work could not be autosaved: {error}")
    window.bridge.close()
    QApplication.exit(128 + number)


def open_window(document: Document | None, renderer: str | None, warn: Warn) -> MainWindow:
    sys.setswitchinterval(_GIL_SECONDS)
    gl_surface.set_default_format()
    application = QApplication(["siltworks"])
    application.setDesktopFileName("siltworks")
    theme.apply(preferences.text("theme", "dark"))
    window = MainWindow(document or Document.of_example(WELCOME), uses_gl(renderer, warn), playing=not document)
    window.show()
    gc.freeze()  # a full collection would otherwise walk every object of Qt and Numba, in mid-frame
    return window


def uses_gl(renderer: str | None, warn: Warn) -> bool:
    """OpenGL that the processor emulates is slower than QPainter, so it is used only when asked for."""
    if renderer == "raster":
        return False
    driver = gl_surface.probe()
    if driver is None and renderer == "gl":
        warn("OpenGL 3.3 is not available, so the view is drawn with QPainter")
    return driver is not None and (renderer == "gl" or not gl_surface.is_software(driver))
