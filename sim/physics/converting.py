"""Turning one material into another, where liquid may fill only part of a cell."""

from sim.cells.cell import amount_at, convert, kind_at, place
from sim.cells.grid import AMOUNT_SHIFT, IDENTITY, LIQUID, Grid
from sim.cells.layers import NO_SLOT
from sim.jit.bits import signed
from sim.jit.kernel import helper, routine


@routine
def transform(grid: Grid, x: int, y: int, material: int, fills_cell: bool) -> None:
    """Liquid that becomes liquid keeps its amount. Any other product is a whole cell if `fills_cell`, or nothing."""
    amount, at = amount_at(grid, x, y), place(grid, x, y)
    stays_liquid = kind_at(grid, x, y) == LIQUID and grid.materials[material].kind == LIQUID
    convert(grid, x, y, material if stays_liquid or fills_cell else 0)
    if stays_liquid:
        grid.matter[at] = signed(grid.matter[at]) & IDENTITY | amount << AMOUNT_SHIFT


@helper
def transform_warm(grid: Grid, x: int, y: int, material: int, fills_cell: bool, heat: int) -> None:
    """`transform`, keeping the temperature in slot `heat` unless the product has one of its own."""
    at = place(grid, x, y)
    temperature = 0 if heat == NO_SLOT else signed(grid.wide[heat, at])
    transform(grid, x, y, material, fills_cell)
    if temperature and grid.matter[at] and not grid.materials[material].temperature:
        grid.wide[heat, at] = temperature
