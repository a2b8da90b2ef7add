"""The tools, in the toolbar's groups and order."""

from editor.tools.ants import AntBrush
from editor.tools.bodies import Ball, Box, Holder, Magnet
from editor.tools.brush import Brush, Eraser
from editor.tools.fill import Bucket, Eyedropper
from editor.tools.fixtures import Flag, Source
from editor.tools.gameplay import Blast, Grab, Playtest
from editor.tools.heat import HeatBrush
from editor.tools.measure import Measure
from editor.tools.probe import Probe
from editor.tools.select import Select, Stamp
from editor.tools.shapes import Ellipse, Polygon, Rectangle, StraightLine
from editor.tools.solids import Solid
from editor.tools.sprites import Sprites
from editor.tools.tool import Tool


class Hand(Tool):
    """The view itself does the panning, as it does for the middle button with any tool."""

    name = "Pan"
    key = "H"
    icon = "mdi6.hand-back-right-outline"
    hint = "Drag to pan, and turn the wheel to zoom. With any tool: the middle button pans, and Ctrl+wheel zooms."


GROUPS: tuple[tuple[type[Tool], ...], ...] = (
    (Brush, Eraser, StraightLine, Rectangle, Ellipse, Polygon, Bucket, Eyedropper),
    (Select, Stamp),
    (Source, Flag, Ball, Box, Magnet, Sprites, Solid, AntBrush),
    (HeatBrush, Blast, Grab, Holder, Playtest),
    (Probe, Measure, Hand),
)

USING_MATERIAL = (Brush, StraightLine, Rectangle, Ellipse, Polygon, Bucket, Source, Ball, Box, Sprites)
"""Choosing a material returns to the last of these that was in hand."""
