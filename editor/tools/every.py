"""The tools, in the toolbar's order."""

from editor.tools.bodies import Ball, Box
from editor.tools.brush import Brush, Eraser
from editor.tools.measure import Measure
from editor.tools.probe import Probe
from editor.tools.sprites import Sprites
from editor.tools.tool import Tool


class Hand(Tool):
    """The view itself does the panning, as it does for the middle button with any tool."""

    name = "Pan"
    key = "H"
    icon = "mdi6.hand-back-right-outline"
    hint = "Drag to pan, and turn the wheel to zoom. With any tool: the middle button pans, and Ctrl+wheel zooms."


TOOLS: tuple[type[Tool], ...] = (Brush, Eraser, Ball, Box, Sprites, Probe, Measure, Hand)
