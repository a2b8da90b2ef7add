"""Draws the manual's pictures. Run it as: xvfb-run -s "-screen 0 1680x1080x24" uv run docs/pictures.py"""

import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import numpy as np
from PIL import Image
from PySide6.QtCore import QEvent, QSettings
from PySide6.QtWidgets import QApplication

import siltworks
from app import launch
from app.window.main_window import MainWindow
from editor.model.document import Document
from editor.worker.session import Session
from scenes import examples
from scenes.model import generators
from scenes.picture.painter import paint

FOLDER = Path(__file__).parent
TILE, COLUMNS, GAP = (384, 240), 4, 6
GALLERY = {
    "cliff-waterfall": 500,
    "napalm-on-water": 450,
    "ant-farm": 10_800,
    "powder-keg": 250,
    "filings": 200,
    "rolling-load": 135,
    "culture-dish": 1_000,
    "lava-meets-the-sea": 400,
}


def main() -> None:
    draw_map()
    draw_gallery()
    with tempfile.TemporaryDirectory() as settings:
        QSettings.setPath(QSettings.Format.IniFormat, QSettings.Scope.UserScope, settings)
        window = launch.open_window(None, "raster", print)
        shoot(window, "editor.png", examples.WELCOME, 660)
        shoot(window, "versus.png", "communicating-vessels", 420, lambda: window.comparison.compare({"liquid": "swap"}))
        window.close_without_asking()


def draw_map() -> None:
    """The tutorial's level, as an artist would hand it over: terrain on transparency."""
    world = generators.generate("Hills", (480, 270), 4).open().world
    pixels = paint(world)
    pixels[..., 3] = np.where(world.cells.material, 255, 0)
    Image.fromarray(pixels * (pixels[..., 3:] > 0)).save(FOLDER / "hills.png", optimize=True)


def draw_gallery() -> None:
    across, down = TILE[0] + GAP, TILE[1] + GAP
    sheet = Image.new("RGB", (COLUMNS * across - GAP, -(-len(GALLERY) // COLUMNS) * down - GAP), "#101218")
    for nth, (name, tick) in enumerate(GALLERY.items()):
        simulation = siltworks.load(examples.paths()[name])
        simulation.seek(tick)
        picture = Image.fromarray(simulation.picture())
        scale = min(TILE[0] / picture.width, TILE[1] / picture.height)
        width, height = round(scale * picture.width), round(scale * picture.height)
        corner = nth % COLUMNS * across + (TILE[0] - width) // 2, nth // COLUMNS * down + (TILE[1] - height) // 2
        sheet.paste(picture.resize((width, height), Image.Resampling.BOX), corner)
    sheet.save(FOLDER / "gallery.png", optimize=True)


def shoot(window: MainWindow, name: str, example: str, tick: int, prepare: Callable[[], None] = lambda: None) -> None:
    bridge = window.bridge
    bridge.send(Session.set_document, Document.of_example(example), True)
    prepare()
    sent = bridge.worker.sent
    while not (bridge.frame and bridge.frame.answered >= sent and bridge.frame.status.tick >= tick):
        QApplication.processEvents()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        time.sleep(0.002)
    window.grab().save(str(FOLDER / name))


if __name__ == "__main__":
    main()
