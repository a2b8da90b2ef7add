"""Makes a scene of an image's terrain."""

import argparse
from dataclasses import replace
from pathlib import Path

from app.commands import console, options
from scenes.format import writer
from scenes.io import files
from scenes.model import look_changes, looks
from scenes.model.image_edit import DEFAULT_MATERIAL, DEFAULT_THRESHOLD, MAX_FRAME, ImageEdit
from scenes.model.scene import Scene
from scenes.picture.scenery.images import pixels_of
from sim.base.errors import InputError, within
from sim.base.validation import convert
from sim.engine.catalogue import default_settings
from sim.model.look import PRESETS, Look


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("image", type=Path, metavar="IMAGE")
    parser.add_argument("-o", "--output", type=Path, required=True, metavar="SCENE")
    parser.add_argument("--material", help=f"what the terrain is made of (default: {DEFAULT_MATERIAL})")
    parser.add_argument(
        "--threshold", type=options.integer(0, 255), help=f"at or above it is terrain (default: {DEFAULT_THRESHOLD})"
    )
    parser.add_argument(
        "--mask",
        default="alpha",
        metavar="{alpha,light,dark}",
        help="what the threshold applies to: alpha, luma or inverted luma",
    )
    options.add_repeated(parser, "--band", "ALPHA=MATERIAL", "from this level up to the next band")
    options.add_repeated(parser, "--color", "RRGGBB=MATERIAL", "pixels of exactly this colour")
    options.add_repeated(parser, "--index", "N=MATERIAL", "pixels of this palette entry, or of a range N-M")
    options.add_integer(parser, "--frame", 0, MAX_FRAME, "of an animated image, counted from 0")
    parser.add_argument(
        "--art", default="", metavar="IMAGE", help="take the artwork from another image of the same size"
    )
    parser.add_argument(
        "--no-art", dest="keep_art", action="store_false", help="draw cells in their material's own look"
    )
    parser.add_argument("--scale", type=float, default=1.0, help="cells a pixel (default: 1)")
    parser.add_argument("--look", metavar="NAME", help=f"{', '.join(PRESETS)}, or {looks.PLAIN} (the default)")
    parser.add_argument("--backdrop", type=Path, metavar="IMAGE", help="a picture that covers the world, behind it")


def execute(arguments: argparse.Namespace) -> int:
    files.check_writable(arguments.output)
    if arguments.output.resolve() in (arguments.image.resolve(), Path(arguments.art).resolve()):
        raise InputError("the scene would overwrite its own image", file=str(arguments.output))
    with within("--look"):
        look = None if arguments.look is None else looks.embedded(arguments.look.casefold(), Path())
    if arguments.backdrop and arguments.look and not look:
        raise InputError("the plain picture has no backdrop", "--look")
    scene = replace(Scene.of_image(_image(arguments), console.warn), look=look)
    if arguments.backdrop:
        scene = _with_backdrop(scene, arguments.backdrop)
    if not (scene.start and scene.start.planes["matter"]):
        console.warn(f"{arguments.image}: no pixel is terrain, so the scene is empty")
    writer.write(scene, arguments.output)
    print(console.printable(f"{arguments.output}: {scene.size[0]}×{scene.size[1]} cells"))
    return console.DONE


def _with_backdrop(scene: Scene, path: Path) -> Scene:
    image = look_changes.placed_image(path, "backdrop", scene.size)
    height, width = pixels_of(image.data, image.scale).shape
    if width < scene.size[0] or height < scene.size[1]:
        console.warn(f"{path}: the backdrop can be at most {width}×{height} cells, which is less than the world")
    return replace(scene, look=look_changes.with_layer(scene.look or Look(), "backdrop", [image])).made_from(path)


def _image(arguments: argparse.Namespace) -> ImageEdit:
    fields = {name: getattr(arguments, name) for name in ("material", "threshold", "mask", "art", "keep_art", "scale")}
    fields |= {name: dict(getattr(arguments, name)) for name in ("band", "color", "index")}
    fields |= {"path": str(arguments.image), "frame": arguments.frame}
    try:
        image = convert(fields, ImageEdit)
        image.revise(default_settings())
    except InputError as error:
        raise InputError(error.cause, "--" + error.place.strip(".").replace(".", " ")) from None
    return image
