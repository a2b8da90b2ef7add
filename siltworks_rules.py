"""All that a rule file of your own needs to import. These names are stable; the modules that they come from are not."""

from scenes.rulefiles.decorator import version
from sim.cells.cell import amount_at, convert, kind_at, material_at, place, properties_at, swap, weight_at
from sim.cells.grid import AIR, FIRE, FULL, GAS, LIQUID, POWDER, REACH_X, REACH_Y, RESTLESS, STATIC, Grid
from sim.cells.layers import Layer
from sim.cells.marks import has_moved, mark_cell
from sim.cells.span import busy, kinds, materials, memories, remember, shift, stir, weights
from sim.cells.sweep import BOTTOM_UP, TOP_DOWN, Span, Sweep, chance, coins, either_side, spans
from sim.jit.bits import first, last
from sim.jit.kernel import helper, kernel, routine
from sim.model.version import Parameter
from sim.world.turn import Turn

__all__ = [
    "AIR",
    "BOTTOM_UP",
    "FIRE",
    "FULL",
    "GAS",
    "LIQUID",
    "POWDER",
    "REACH_X",
    "REACH_Y",
    "STATIC",
    "TOP_DOWN",
    "Grid",
    "Layer",
    "Parameter",
    "Span",
    "Sweep",
    "Turn",
    "amount_at",
    "busy",
    "chance",
    "coins",
    "convert",
    "either_side",
    "has_moved",
    "helper",
    "keep_awake",
    "kernel",
    "kind_at",
    "kinds",
    "material_at",
    "materials",
    "memories",
    "next_cell",
    "place",
    "properties_at",
    "remember",
    "routine",
    "shift",
    "spans",
    "stir",
    "swap",
    "version",
    "weight_at",
    "weights",
]

_ORDER_DRAW = 65_535


@helper
def next_cell(sweep: Sweep, span: Span, cells: int) -> tuple[int, int]:
    """The x of one of `cells`, and the others. A span is taken from a random end, so that neither side is favoured."""
    lane = first(cells) if either_side(sweep, span.x, span.y, _ORDER_DRAW) < 0 else last(cells)
    return span.x + lane, cells & ~(1 << lane)


@helper
def keep_awake(grid: Grid, x: int, y: int) -> None:
    """Has the next tick visit a cell that changed without moving, or that may change later by chance."""
    mark_cell(grid, RESTLESS, x, y)
