"""A run as an animated GIF."""

import math
from typing import BinaryIO

from PIL import GifImagePlugin, Image

from scenes.picture.painter import paint
from sim.units import TICKS_PER_SECOND
from sim.world import World

TICKS_A_FRAME = 3  # GIF counts in hundredths of a second, and this is the shortest frame that is a whole number of them
LARGEST_SIDE = 2048


class GifRecorder:
    """Writes each frame as it comes, so a long recording needs no more memory than a short one."""

    def __init__(self, stream: BinaryIO) -> None:
        self._stream = stream
        self._started = False

    def add(self, world: World) -> None:
        picture = Image.fromarray(paint(world)).convert("RGB").reduce(math.ceil(max(world.size) / LARGEST_SIDE))
        frame = picture.quantize(method=Image.Quantize.MAXCOVERAGE, dither=Image.Dither.NONE)
        if not self._started:
            self._stream.writelines(GifImagePlugin.getheader(frame.copy(), info={"loop": 0})[0])
            self._started = True
        duration = 1000 * TICKS_A_FRAME // TICKS_PER_SECOND
        self._stream.writelines(GifImagePlugin.getdata(frame, duration=duration, include_color_table=True))

    def finish(self) -> None:
        self._stream.write(b";")
