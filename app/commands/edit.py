"""Opens the editor on a scene or an image. With no file, it opens on a live example."""

import argparse
from pathlib import Path

from app import interrupts, system
from app.commands import console
from editor.model.document import Document


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, nargs="?", metavar="SCENE or IMAGE")
    parser.add_argument(
        "--renderer", choices=("gl", "raster"), help="default: gl on a graphics card with OpenGL 3.3, otherwise raster"
    )


def execute(arguments: argparse.Namespace) -> int:
    document = Document.open(arguments.file, console.warn) if arguments.file else None
    system.require_desktop()
    with interrupts.exiting_at_once():  # until the window is up, and takes over
        from app.launch import launch  # the only road to Qt, which the other commands never load

        return launch(document, arguments.renderer, console.warn)
