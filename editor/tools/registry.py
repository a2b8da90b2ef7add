"""Lists the tools, in the toolbar's groups and order."""

from editor.tools.ants import AntTool
from editor.tools.bodies import BallTool, BoxTool, HoldTool, MagnetTool
from editor.tools.brush import BrushTool, EraserTool
from editor.tools.fan import FanTool
from editor.tools.fill import EyedropperTool, FillTool
from editor.tools.fixtures import EmitterTool, MarkerTool
from editor.tools.gameplay import BlastTool, GrabTool, PlaytestTool
from editor.tools.heat import HeatTool
from editor.tools.machines import BridgeTool, DetachTool, JointTool
from editor.tools.measure import MeasureTool
from editor.tools.objects import ObjectTool
from editor.tools.probe import ProbeTool
from editor.tools.scenery import SceneryTool
from editor.tools.select import SelectTool
from editor.tools.shapes import EllipseTool, LineTool, PolygonTool, RectangleTool
from editor.tools.solids import SolidTool
from editor.tools.sprites import SpriteTool
from editor.tools.stamp import StampTool
from editor.tools.tool import Tool
from editor.tools.triggers import TriggerTool


class PanTool(Tool):
    """The view itself does the panning, as it does for the middle button with any tool."""

    name = "Pan"
    key = "H"
    icon = "mdi6.hand-back-right-outline"
    hint = "Drag to pan, and turn the wheel to zoom. With any tool: the middle button pans, and Ctrl+wheel zooms."


_SHAPES = (LineTool, RectangleTool, EllipseTool, PolygonTool)
GROUPS: tuple[tuple[type[Tool], ...], ...] = (
    (BrushTool, EraserTool, *_SHAPES, FillTool, EyedropperTool, SceneryTool),
    (ObjectTool, SelectTool, StampTool),
    (EmitterTool, MarkerTool, BallTool, BoxTool, MagnetTool, FanTool, SpriteTool, SolidTool, AntTool),
    (DetachTool, JointTool, BridgeTool, TriggerTool),
    (HeatTool, BlastTool, GrabTool, HoldTool, PlaytestTool),
    (ProbeTool, MeasureTool, PanTool),
)

USING_MATERIAL = (BrushTool, *_SHAPES, FillTool, EmitterTool, BallTool, BoxTool, SpriteTool)
"""Choosing a material returns to the last of these that was active."""

MANUAL_PAGES: dict[type[Tool], str] = {
    **dict.fromkeys((BrushTool, EraserTool, *_SHAPES, FillTool, EyedropperTool), "reference/editor.md#tools"),
    **dict.fromkeys((EmitterTool, SpriteTool, ProbeTool, PanTool), "reference/editor.md#tools"),
    SceneryTool: "reference/look.md#painting",
    ObjectTool: "reference/objects.md#the-objects-tool",
    SelectTool: "reference/editor.md#selections",
    StampTool: "reference/editor.md#the-library",
    MarkerTool: "reference/objects.md#markers",
    **dict.fromkeys((BallTool, BoxTool, GrabTool), "rules/bodies.md"),
    **dict.fromkeys((MagnetTool, HoldTool), "rules/magnets.md#placing-and-holding"),
    FanTool: "rules/gas-and-air.md",
    SolidTool: "rules/solids.md#making-one",
    AntTool: "rules/life.md#ants",
    **dict.fromkeys((DetachTool, JointTool, BridgeTool), "reference/objects.md#machines"),
    TriggerTool: "reference/objects.md#triggers",
    HeatTool: "rules/heat-and-fire.md",
    BlastTool: "rules/blasts.md",
    PlaytestTool: "rules/playtest.md",
    MeasureTool: "reference/lab.md#checks",
}
"""Where the manual says more about each. F1 goes there."""
