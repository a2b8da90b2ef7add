"""Draws the strip of examples at the top of each page in docs/rules. Run it as: uv run docs/rule_pictures.py"""

from pathlib import Path

from PIL import Image, ImageOps

import siltworks
from scenes import examples
from scenes.output.sides import BACKGROUND

FOLDER = Path(__file__).parent / "images" / "rules"
WIDTH, HEIGHT, GAP = 320, 180, 4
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
"""For each page, its examples and the tick at which each is shown."""


def main() -> None:
    FOLDER.mkdir(exist_ok=True)
    for page, stills in STRIPS.items():
        strip = Image.new("RGB", (len(stills) * (WIDTH + GAP) - GAP, HEIGHT), BACKGROUND)
        for nth, (example, tick) in enumerate(stills):
            strip.paste(still(example, tick), (nth * (WIDTH + GAP), 0))
        strip.quantize(method=Image.Quantize.MAXCOVERAGE, kmeans=1).save(FOLDER / f"{page}.png", optimize=True)


def still(example: str, tick: int) -> Image.Image:
    simulation = siltworks.load(examples.paths()[example])
    simulation.seek(tick)
    return ImageOps.fit(Image.fromarray(simulation.picture()), (WIDTH, HEIGHT), Image.Resampling.HAMMING)


if __name__ == "__main__":
    main()
