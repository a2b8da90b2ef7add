import multiprocessing
import threading

import pytest
from PySide6.QtCore import QEvent, QSettings
from PySide6.QtWidgets import QApplication, QDialog

from app.ui import theme
from app.window.main_window import MainWindow
from editor.model.document import Document
from scenes import kernels
from tests.app.driver import Driver
from tests.worlds import scene


@pytest.fixture(scope="session")
def application(qapp):
    theme.apply("dark")
    return qapp


@pytest.fixture
def editor(application, qtbot, tmp_path_factory, monkeypatch):
    """Opens windows, and fails the test if closing them leaves a thread or a process behind."""
    QSettings.setPath(QSettings.Format.IniFormat, QSettings.Scope.UserScope, str(tmp_path_factory.mktemp("settings")))
    monkeypatch.setattr(kernels, "missing", list)  # compiling ahead would only compete with other tests
    windows, threads, children = [], set(threading.enumerate()), set(multiprocessing.active_children())

    def open_window(document=None, gl=False, playing=False):
        document = document or scene((96, 64))
        windows.append(MainWindow(document if isinstance(document, Document) else Document(document), gl, playing))
        return Driver(windows[-1])

    yield open_window
    for window in windows:
        for dialog in window.findChildren(QDialog):
            dialog.reject()
        window.close_without_asking()
        window.deleteLater()
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    assert set(threading.enumerate()) <= threads
    assert set(multiprocessing.active_children()) <= children
