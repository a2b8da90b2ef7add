"""The manual's pictures of scenes alone, which need no window."""

from collections.abc import Callable, Collection
from functools import partial

import numpy as np
from PIL import Image, ImageOps

import siltworks
from scenes import examples
from scenes.model import generators
from scenes.output.sides import BACKGROUND
from scenes.picture.painter import paint
from sim.edits.fixtures import Marker
from sim.engine.editing import apply_edit
from sim.measures import queries, routes

TILE, MOST_COLUMNS, GAP = (320, 180), 4, 4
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
MACHINES = {"rope-bridge": 150, "drawbridge": 200, "catapult": 45, "sluice": 420}
STRIPS = {
    "powders": [("angles-of-repose", 600), ("cave-in", 400), ("sand-castle", 230)],
    "liquids": [("dam-break", 150), ("fountain", 150), ("diving-bell", 200)],
    "gas-and-air": [("gas-under-a-lid", 590), ("chimney", 400), ("steam-cannon", 68)],
    "heat-and-fire": [("lava-meets-the-sea", 400), ("forest-fire", 150), ("backdraft", 372)],
    "bodies": [("bridge", 190), ("rafts-and-sinkers", 400), ("water-mill", 600)],
    "blasts": [("artillery-island", 36), ("bunker", 52), ("powder-keg", 200)],
    "solids": [("column-and-loaf", 110), ("notched-glass", 80), ("rolling-load", 135)],
    "magnets": [("filings", 200), ("ferrofluid", 260), ("iron-garden", 400)],
    "life": [("ant-farm", 10_800), ("culture-dish", 1_000), ("killed-core", 399)],
    "playtest": [("playtest", 150), ("playtest", 343), ("playtest", 600)],
}
"""For each page of docs/rules, its examples and the tick at which each is shown."""


def hills() -> Image.Image:
    """The guides' level, as an artist would hand it over: terrain on transparency."""
    world = generators.generate("Hills", (480, 270), 4).open().world
    pixels = paint(world)
    pixels[..., 3] = np.where(world.cells.material, 255, 0)
    return Image.fromarray(pixels * (pixels[..., 3:] > 0))


def contact_sheet(stills: Collection[tuple[str, int]]) -> Image.Image:
    """Of examples, each at a tick."""
    across, down, columns = TILE[0] + GAP, TILE[1] + GAP, min(len(stills), MOST_COLUMNS)
    sheet = Image.new("RGB", (columns * across - GAP, -(-len(stills) // columns) * down - GAP), BACKGROUND)
    for nth, (name, tick) in enumerate(stills):
        simulation = siltworks.load(examples.paths()[name])
        simulation.seek(tick)
        tile = ImageOps.fit(Image.fromarray(simulation.picture()), TILE, Image.Resampling.HAMMING)
        sheet.paste(tile, (nth % columns * across, nth // columns * down))
    return sheet


def reach() -> Image.Image:
    world = generators.generate("Caves", (900, 400), 1).open().world
    apply_edit(world, Marker(name="spawn", at=(450, queries.surface(world, 450) or 0)))
    return Image.fromarray(paint(world, overlay=routes.OVERLAY)).convert("RGB")


PICTURES: dict[str, Callable[[], Image.Image]] = {
    "hills": hills,
    "gallery": partial(contact_sheet, GALLERY.items()),
    "machines": partial(contact_sheet, MACHINES.items()),
    "reach": reach,
    **{f"rules/{page}": partial(contact_sheet, stills) for page, stills in STRIPS.items()},
}
