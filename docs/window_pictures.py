"""The manual's pictures of the editor. A guide's picture is made by taking its steps, with the mouse and the keys."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path

from PIL import Image, ImageOps, ImageQt
from PySide6.QtCore import QPoint, QRect, QSettings, Qt
from PySide6.QtWidgets import QApplication, QComboBox, QWidget
from scene_pictures import MACHINES

import siltworks
from app import preferences
from app.dialogs.export_dialog import ExportDialog
from app.dialogs.import_dialog import ImportDialog
from app.ui import theme
from app.window.main_window import MainWindow
from editor.model.document import Document
from editor.model.gestures import Gesture
from editor.requests import file_requests, timeline_requests
from editor.worker.session import Session
from scenes import examples
from scenes.model.image_edit import ImageEdit
from sim.edits.blast import Blast
from sim.edits.painting import Circle
from tests.app.driver import NO_KEY, Driver

HILLS = Path(__file__).parent / "images" / "hills.png"
SIZE, FULL_SIZE = (1440, 760), (1612, 980)
SETTLING_SECONDS = 1.5
SPAWN, EXIT = (160, 96), (440, 190)
MISCHIEF = {
    270: Blast(at=(62, 150), radius=20),
    330: Circle(material="fire", at=(228, 34), radius=9, over="air"),
    420: Blast(at=(350, 186), radius=18),
}


def editor(user: Driver) -> Image.Image:
    user.window.resize(*FULL_SIZE)
    seek(user, 500)
    return shot(user, user.window)


def import_dialog(user: Driver) -> Image.Image:
    user.window.action_sets.files.import_path(HILLS)
    return shot(user, user.dialog(ImportDialog))


def level(user: Driver) -> Image.Image:
    make_level(user)
    return shot(user)


def route(user: Driver) -> Image.Image:
    make_level(user)
    user.choose(user.window.action_sets.view.overlay, "Reach")
    user.keys("Shift+V")
    user.drag(SPAWN)
    user.modifiers = Qt.KeyboardModifier.ShiftModifier
    user.drag(EXIT)
    user.modifiers = NO_KEY
    return shot(user)


def versus(user: Driver) -> Image.Image:
    make_level(user)
    user.keys("F6", "B")
    user.window.comparison.compare({"liquid": "swap"})
    seek(user, 900)
    return shot(user)


def check(user: Driver) -> Image.Image:
    make_level(user)
    user.keys("F6")
    seek(user, 975)
    user.keys("M")
    user.drag((279, 123), (479, 180))
    settle(user)
    checks = user.window.checks
    checks.form.name.setText("The valley floods")
    user.click(checks.form.pin)
    user.until(checks.run.isEnabled)
    user.click(checks.run)
    user.until(lambda: user.status.outcomes)
    return shot(user)


def export(user: Driver) -> Image.Image:
    make_level(user)
    user.keys("Ctrl+E")
    dialog = user.dialog(ExportDialog)
    dialog.format.setCurrentIndex(dialog.format.findData("phaser"))
    return shot(user, dialog)


def night(user: Driver) -> Image.Image:
    start_from(user, "Hills")
    user.window.look.show_and_raise()
    user.click(user.window.look.presets["night"])
    user.paint("lava", (150, 60), (190, 60), (230, 70), radius=12)
    seek(user, 150)
    return shot(user)


def machine(user: Driver) -> Image.Image:
    start_from(user, "Tank")
    user.keys("4", "U")
    user.drag((119, 154), (129, 263))
    user.keys("Shift+R")
    user.drag((124, 208))
    user.until(lambda: user.objects)
    user.keys("Shift+J")
    user.choose(user.option("Kind"), "slider")
    settle(user)
    user.click(user.option("Motor"))
    user.drag((124, 208), (124, 148))
    user.keys("2", "W")
    user.drag((35, 100), (50, 108))
    user.keys("Shift+T")
    user.drag((12, 192), (111, 207))
    settle(user)
    user.drag((60, 200), (124, 245))
    seek(user, 530)
    return shot(user)


def material(user: Driver) -> Image.Image:
    start_from(user, "Tank")
    user.click(user.window.materials.buttons["honey"])
    dialog = user.window.action_sets.scene.material_editor
    dialog.show_and_raise()
    user.click(dialog.derive)
    user.give_name("slime")
    settle(user)
    user.bridge.change_setting("materials.slime.color", "#d04fe0")
    user.bridge.change_setting("materials.slime.glow", 0.6)
    dialog.tabs.setCurrentIndex(1)
    user.click(dialog.add_reaction)
    for half in range(2):
        settle(user)
        user.choose(dialog.reactions[0].fields["become"].findChildren(QComboBox)[half], "slime")
    user.keys("2", "U")
    user.drag((0, 170), (479, 269))
    user.click(user.window.materials.buttons["slime"])
    user.drag((225, 120), (250, 140))
    seek(user, 240)
    dialog.resize(dialog.width(), user.viewport.height())
    view, beside = shot(user, user.viewport), shot(user, dialog)
    both = Image.new("RGB", (view.width + beside.width, view.height))
    both.paste(view)
    both.paste(beside, (view.width, 0))
    return both


def objects(user: Driver) -> Image.Image:
    user.window.action_sets.files.open_example("catapult")
    seek(user, 0)
    user.keys("Shift+V")
    user.inspect(*next(each for each in user.bridge.context.objects.ids if each.kind == "body"))
    return shot(user)


def library(user: Driver) -> Image.Image:
    for name in MACHINES:
        simulation = siltworks.load(examples.paths()[name])
        simulation.keep_prefab(preferences.library() / f"{name}.prefab", (0, 0, *simulation.size))
    simulation.keep_material(preferences.library() / "napalm.material", "napalm")
    user.window.library.show_and_raise()
    return shot(user, user.window.library)


PICTURES: dict[str, Callable[[Driver], Image.Image]] = {
    "import": import_dialog,
    **{
        draw.__name__: draw
        for draw in (editor, level, route, versus, check, export, night, machine, material, objects, library)
    },
}


def film(user: Driver) -> Iterator[Image.Image]:
    """The window, three ticks to a frame, while the Welcome scene is blasted and set on fire."""
    user.window.resize(*FULL_SIZE)
    settle(user)
    for tick in range(255, 555, 3):
        seek(user, tick)
        if tick in MISCHIEF:
            user.bridge.context.submit([MISCHIEF[tick]], Gesture.named("Play"))
        settle(user, 0.08)
        frame = ImageQt.fromqpixmap(user.window.grab())
        yield ImageOps.scale(frame.crop((0, user.window.centralWidget().y(), *frame.size)), 0.62, Image.Resampling.BOX)


@contextmanager
def new_user(settings: str) -> Iterator[Driver]:
    """At a fresh window on the Welcome scene, with settings that are kept in that folder."""
    QSettings.setPath(QSettings.Format.IniFormat, QSettings.Scope.UserScope, settings)
    application()
    preferences.store().clear()
    window = MainWindow(Document.of_example(examples.WELCOME), False)
    window.resize(*SIZE)
    try:
        yield Driver(window)
    finally:
        window.close_without_asking()
        window.deleteLater()


@cache
def application() -> QApplication:
    made = QApplication(["siltworks"])
    theme.apply("dark")
    return made


def start_from(user: Driver, generator: str) -> None:
    user.bridge.send(file_requests.new, generator, (480, 270), 1)
    settle(user)


def make_level(user: Driver) -> None:
    user.bridge.send(file_requests.import_image, ImageEdit(path=str(HILLS)))
    settle(user)
    user.keys("E")
    user.drag((70, 185), (130, 230), (250, 230), (310, 185))
    user.keys("2", "U")
    user.drag((0, 110), (140, 205))
    user.keys("K")
    for name, cell in (("spawn", SPAWN), ("exit", EXIT)):
        user.drag(cell)
        user.give_name(name)
    settle(user)


def seek(user: Driver, tick: int) -> None:
    user.bridge.send(Session.play, False)
    user.bridge.send(timeline_requests.seek, tick)
    user.until(lambda: user.status.tick == tick)


def settle(user: Driver, seconds: float = SETTLING_SECONDS) -> None:
    """Docks refresh on a timer, and not with each frame."""
    user.screen()
    end = time.monotonic() + seconds
    user.until(lambda: time.monotonic() > end)


def shot(user: Driver, widget: QWidget | None = None) -> Image.Image:
    """By default, of the view and the docks to its right."""
    settle(user)
    window = user.window
    corner = QPoint(window.width() - 1, window.centralWidget().geometry().bottom())
    grabbed = widget.grab() if widget else window.grab(QRect(window.centralWidget().pos(), corner))
    return ImageQt.fromqpixmap(grabbed).convert("RGB")
