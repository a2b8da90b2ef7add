"""Draws the manual's pictures, or only those named: xvfb-run -s "-screen 0 1680x1080x24" uv run docs/pictures.py"""

import argparse
import tempfile
from functools import partial
from pathlib import Path

import scene_pictures
import window_pictures
from PIL import Image

from scenes.output.gif import write_gif

FOLDER = Path(__file__).parent / "images"
FILM, FRAME_MS = "film", 50


def main() -> None:
    names = [*scene_pictures.PICTURES, *window_pictures.PICTURES, FILM]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", default=names, help=", ".join(names))
    wanted = parser.parse_args().names
    if unknown := set(wanted) - set(names):
        parser.error(f"there is no picture called {', '.join(unknown)}")
    with tempfile.TemporaryDirectory() as settings:
        user = partial(window_pictures.new_user, settings)
        for name in wanted:
            if name in scene_pictures.PICTURES:
                save(scene_pictures.PICTURES[name](), name)
            elif name == FILM:
                with user() as driver:
                    write_gif(window_pictures.film(driver), FOLDER / "editor.gif", FRAME_MS)
            else:
                with user() as driver:
                    save(window_pictures.PICTURES[name](driver), name)


def save(picture: Image.Image, name: str) -> None:
    """A palette makes the file a third of the size. Artwork on transparency is an input, and keeps its colours."""
    if picture.mode == "RGB":
        picture = picture.quantize(method=Image.Quantize.MAXCOVERAGE, kmeans=2)
    picture.save(FOLDER / f"{name}.png", optimize=True)


if __name__ == "__main__":
    main()
