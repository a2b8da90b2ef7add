"""Works the real window with the mouse and the keyboard, as a user would."""

from time import monotonic

import numpy as np
from PySide6.QtCore import QEvent, QPoint, QPointF, Qt
from PySide6.QtGui import QImage, QMouseEvent, QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QDialog, QFileDialog, QLineEdit, QMessageBox

from app.ui.prompts import FormDialog
from scenes.picture.painter import paint
from sim.measures.registry import volumes, world_hash
from tests.worlds import picture

PATIENCE_SECONDS = 45
LEFT, RIGHT, MIDDLE = Qt.MouseButton.LeftButton, Qt.MouseButton.RightButton, Qt.MouseButton.MiddleButton
NO_BUTTON, NO_KEY = Qt.MouseButton.NoButton, Qt.KeyboardModifier.NoModifier


class Driver:
    def __init__(self, window):
        self.window, self.bridge, self.viewport = window, window.bridge, window.viewport
        self._buttons, self.modifiers = NO_BUTTON, NO_KEY
        window.show()
        QTest.qWaitForWindowExposed(window)
        self.until(lambda: self.bridge.frame)
        self.focus()

    def focus(self):
        self.window.activateWindow()
        self.viewport.setFocus()
        self.until(lambda: self.window.isActiveWindow() or QApplication.activeModalWidget())

    def until(self, condition):
        """Time that the worker spends compiling does not count against the wait."""
        deadline = monotonic() + PATIENCE_SECONDS
        while monotonic() < deadline:
            if result := condition():
                return result
            if self.bridge.worker.task:
                deadline = monotonic() + PATIENCE_SECONDS
            QApplication.processEvents()
            QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
            QTest.qSleep(5)
        raise AssertionError("the window never got there")

    def ask(self, question):
        """Calls `question(session)` on the worker, after everything sent so far, and waits for a frame that follows."""
        future = self.bridge.send(question)
        sent = self.bridge.worker.sent
        self.until(lambda: self.bridge.frame.answered >= sent)
        return future.result()

    @property
    def status(self):
        self.ask(lambda session: None)
        return self.bridge.status

    @property
    def hash(self):
        return self.ask(lambda session: world_hash(session.world))

    @property
    def volumes(self):
        return self.ask(lambda session: volumes(session.world))

    @property
    def rows(self):
        return self.ask(lambda session: picture(session.document.timeline))

    def cells_of(self, material):
        found = self.ask(
            lambda session: session.world.cells.material == session.world.settings.materials.id_of(material)
        )
        return {(x, y) for y, x in np.argwhere(found).tolist()}

    def run_to(self, tick):
        self.ask(lambda session: [session.step() for _ in range(tick - session.world.tick)])

    # The mouse

    def point_of(self, cell):
        return QPointF(*self.viewport.camera.pixel_at(cell[0] + 0.5, cell[1] + 0.5)) / self.viewport.devicePixelRatioF()

    def mouse(self, kind, at, button=NO_BUTTON):
        """`at` is a cell, or a QPointF in the view. QTest's own events cannot fall between logical pixels."""
        at = at if isinstance(at, QPointF) else self.point_of(at)
        QApplication.sendEvent(
            self.viewport, QMouseEvent(kind, at, self.viewport.mapToGlobal(at), button, self._buttons, self.modifiers)
        )

    def press(self, at, button=LEFT):
        self._buttons |= button
        self.mouse(QEvent.Type.MouseButtonPress, at, button)

    def move(self, at):
        self.mouse(QEvent.Type.MouseMove, at)

    def release(self, at, button=LEFT):
        self._buttons &= ~button
        self.mouse(QEvent.Type.MouseButtonRelease, at, button)

    def drag(self, *points, button=LEFT):
        self.press(points[0], button)
        for at in points[1:]:
            self.move(at)
        self.release(points[-1], button)

    def wheel(self, at, notches, keys=NO_KEY):
        at = at if isinstance(at, QPointF) else self.point_of(at)
        turn = QPoint(0, 120 * notches)
        QApplication.sendEvent(
            self.viewport, QWheelEvent(at, at, QPoint(), turn, NO_BUTTON, keys, Qt.ScrollPhase.NoScrollPhase, False)
        )

    def click(self, widget):
        QTest.mouseClick(widget, LEFT)

    def click_at(self, widget, at):
        QTest.mouseClick(widget, LEFT, pos=at)

    def choose(self, box, text):
        box.setCurrentText(text)
        box.activated.emit(box.currentIndex())
        box.textActivated.emit(text)

    def paint(self, material, *cells, radius=0):
        self.click(self.window.materials.buttons[material])
        self.bridge.context.radius = radius
        self.drag(*cells)

    # The keyboard and dialogs

    def keys(self, *sequences):
        for sequence in sequences:
            QTest.keySequence(self.viewport, sequence)

    def dialog(self, kind=QDialog):
        return self.until(lambda: next((each for each in self.window.findChildren(kind) if each.isVisible()), None))

    def answer(self, button):
        """Clicks a button of the open message box, and returns what the box said."""
        box = self.dialog(QMessageBox)
        text = box.text()
        self.click(next(each for each in box.buttons() if each.text().replace("&", "") == button))
        if self.window.isVisible() and not QApplication.activeModalWidget():
            self.focus()
        return text

    def option(self, label):
        """A control of the active tool."""
        return self.window.options_bar.controls[label]

    @property
    def versions(self):
        """The Versions dock, brought to the front."""
        self.window.versions.show_and_raise()
        self.until(lambda: any(card.isVisible() for card in self.window.versions.cards.values()))
        return self.window.versions

    def type_in(self, field, text):
        field.selectAll()
        QTest.keyClicks(field, text)
        QTest.keyClick(field, Qt.Key.Key_Return)

    def click_row(self, row, column=0):
        """Of the outliner: a kind, or an object's id."""
        self.window.objects.show_and_raise()
        outliner = self.window.objects.outliner
        self.until(lambda: row in outliner.rows.rows)
        outliner.scrollTo(index := outliner.rows.index(outliner.rows.rows.index(row), column))
        self.click_at(outliner.viewport(), outliner.visualRect(index).center())

    def inspect(self, *which):
        """Selects an object in the outliner, and returns its form once that is up to date."""
        revision, objects = self.status.revision, self.window.objects
        self.window.objects.show_and_raise()
        QApplication.processEvents()
        if self.bridge.context.picks.ids != [which]:
            self.click_row(which)
        self.until(lambda: objects._shown[:2] == ([which], revision))
        return objects.form

    @property
    def objects(self):
        """The edit that describes each object, by its name."""
        self.ask(lambda session: None)
        QApplication.processEvents()
        return {each.name: each.edit for each in self.bridge.frame.objects.all()}

    def give_name(self, name):
        self.type_in(self.dialog(FormDialog).findChild(QLineEdit), name)
        self.focus()

    def choose_file(self, path):
        dialog = self.dialog(QFileDialog)
        dialog.findChild(QLineEdit, "fileNameEdit").setText(str(path))
        dialog.accept()
        if self.window.isVisible() and not QApplication.activeModalWidget():
            self.focus()

    # Pixels

    def screen(self):
        """The view once the worker has painted all of it."""
        QApplication.sendEvent(self.viewport, QEvent(QEvent.Type.Leave))
        self.until(
            lambda: (
                not self.ask(lambda session: any(each.behind for each in session.repainters))
                and not self.bridge.worker.task
            )
        )
        return self.drawn()

    def drawn(self):
        """The view as it is drawn now, in device pixels of RGB, with the pointer out of the way."""
        QApplication.sendEvent(self.viewport, QEvent(QEvent.Type.Leave))
        surface = self.viewport.surface
        image = surface.grabFramebuffer() if hasattr(surface, "grabFramebuffer") else surface.grab().toImage()
        image = image.convertToFormat(QImage.Format.Format_RGBX8888)
        return np.array(image.constBits()).reshape(image.height(), image.width(), 4)[..., :3].astype(int)

    def colors_shown(self, cells):
        screen, camera = self.screen(), self.viewport.camera
        return np.array([screen[int(y), int(x)] for x, y in (camera.pixel_at(x + 0.5, y + 0.5) for x, y in cells)])

    def colors_painted(self, cells):
        painted = self.ask(lambda session: paint(session.world))
        return np.array([painted[y, x, :3] for x, y in cells], int)
