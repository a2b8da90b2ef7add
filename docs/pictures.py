"""Draws the manual's pictures. Run it as: xvfb-run -s "-screen 0 1680x1080x24" uv run docs/pictures.py"""

import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path

import numpy as np
from PIL import Image, ImageOps, ImageQt
from PySide6.QtCore import QEvent, QSettings
from PySide6.QtWidgets import QApplication

import siltworks
from app import launch, preferences
from app.window.main_window import MainWindow
from editor.model.document import Document
from editor.model.gestures import Gesture
from editor.requests import timeline_requests
from editor.tools.objects import ObjectTool
from editor.worker.session import Session
from scenes import examples
from scenes.model import generators
from scenes.output.gif import write_gif
from scenes.picture.painter import paint
from sim.edits.blast import Blast
from sim.edits.fixtures import Marker
from sim.edits.painting import Circle
from sim.engine.editing import apply_edit
from sim.measures import queries, routes

FOLDER = Path(__file__).parent / "images"
TILE, COLUMNS, GAP = (384, 240), 4, 6
SETTLING_SECONDS = 1
GALLERY = {
    "warehouse-flood": 520,
    "napalm-on-water": 450,
    "ant-farm": 10_800,
    "powder-keg": 250,
    "filings": 200,
    "rolling-load": 135,
    "culture-dish": 1_000,
    "burning-mine": 900,
}
MISCHIEF = {
    270: Blast(at=(62, 150), radius=20),
    330: Circle(material="fire", at=(228, 34), radius=9, over="air"),
    420: Blast(at=(350, 186), radius=18),
}
MACHINES = {"rope-bridge": 150, "drawbridge": 200, "catapult": 45, "sluice": 420}


def main() -> None:
    draw_map()
    draw_gallery("gallery.png", GALLERY)
    draw_gallery("machines.png", MACHINES)
    draw_reach()
    with tempfile.TemporaryDirectory() as settings:
        QSettings.setPath(QSettings.Format.IniFormat, QSettings.Scope.UserScope, settings)
        window = launch.open_window(None, "raster", print)
        shoot(window, "editor.png", examples.WELCOME, 500)
        write_gif(film(window), FOLDER / "editor.gif", 50)
        shoot(window, "objects.png", "catapult", 0, lambda: pick(window, "body"))
        shoot(window, "triggers.png", "sluice", 420, lambda: pick(window, "trigger"))
        shoot(window, "library.png", "lift", 0, lambda: stock_library(window))
        window.layouts.use("Lab")
        shoot(window, "versus.png", "communicating-vessels", 420, lambda: window.comparison.compare({"liquid": "swap"}))
        window.close_without_asking()


def draw_map() -> None:
    """The tutorial's level, as an artist would hand it over: terrain on transparency."""
    world = generators.generate("Hills", (480, 270), 4).open().world
    pixels = paint(world)
    pixels[..., 3] = np.where(world.cells.material, 255, 0)
    Image.fromarray(pixels * (pixels[..., 3:] > 0)).save(FOLDER / "hills.png", optimize=True)


def draw_gallery(file: str, ticks: dict[str, int]) -> None:
    across, down = TILE[0] + GAP, TILE[1] + GAP
    sheet = Image.new("RGB", (COLUMNS * across - GAP, -(-len(ticks) // COLUMNS) * down - GAP), "#101218")
    for nth, (name, tick) in enumerate(ticks.items()):
        simulation = siltworks.load(examples.paths()[name])
        simulation.seek(tick)
        picture = Image.fromarray(simulation.picture())
        scale = min(TILE[0] / picture.width, TILE[1] / picture.height)
        width, height = round(scale * picture.width), round(scale * picture.height)
        corner = nth % COLUMNS * across + (TILE[0] - width) // 2, nth // COLUMNS * down + (TILE[1] - height) // 2
        sheet.paste(picture.resize((width, height), Image.Resampling.BOX), corner)
    sheet.save(FOLDER / file, optimize=True)


def draw_reach() -> None:
    world = generators.generate("Caves", (900, 400), 1).open().world
    apply_edit(world, Marker(name="spawn", at=(450, queries.surface(world, 450) or 0)))
    Image.fromarray(paint(world, overlay=routes.OVERLAY)).convert("RGB").save(FOLDER / "reach.png", optimize=True)


def pick(window: MainWindow, kind: str) -> None:
    window.action_sets.tools.activate(ObjectTool)
    context = window.bridge.context
    context.select_objects([next(each for each in context.objects.ids if each.kind == kind)])


def stock_library(window: MainWindow) -> None:
    for name in MACHINES:
        simulation = siltworks.load(examples.paths()[name])
        simulation.keep_prefab(preferences.library() / f"{name}.prefab", (0, 0, *simulation.size))
    simulation.keep_material(preferences.library() / "napalm.material", "napalm")
    window.library.show_and_raise()


def shoot(window: MainWindow, name: str, example: str, tick: int, prepare: Callable[[], None] = lambda: None) -> None:
    bridge = window.bridge
    bridge.send(Session.set_document, Document.of_example(example), tick > 0)
    wait(window, 0)
    prepare()
    wait(window, tick, SETTLING_SECONDS)
    window.grab().save(str(FOLDER / name))


def film(window: MainWindow) -> Iterator[Image.Image]:
    """The window, three ticks to a frame, while the welcome scene is blasted and set on fire."""
    bridge = window.bridge
    bridge.send(Session.set_document, Document.of_example(examples.WELCOME), False)
    for tick in range(255, 555, 3):
        bridge.send(timeline_requests.seek, tick)
        wait(window, tick)
        if tick in MISCHIEF:
            bridge.context.submit([MISCHIEF[tick]], Gesture.named("Play"))
        wait(window, tick, 0.08)
        shot = ImageQt.fromqpixmap(window.grab())
        yield ImageOps.scale(shot.crop((0, window.centralWidget().y(), *shot.size)), 0.62, Image.Resampling.BOX)


def wait(window: MainWindow, tick: int, seconds: float = 0) -> None:
    bridge, sent, end = window.bridge, window.bridge.worker.sent, time.monotonic() + seconds
    while time.monotonic() < end or not (
        bridge.frame and bridge.frame.answered >= sent and bridge.frame.status.tick >= tick
    ):
        QApplication.processEvents()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        time.sleep(0.002)


if __name__ == "__main__":
    main()
