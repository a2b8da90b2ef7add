"""Cuts each block into nodes, and hands the air of its old nodes on to the new ones when its cells change."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from sim.actors.air.state import BLOCK, LEAST_PRESSURE, MOST_PRESSURE, NODE, PARTS
from sim.cells.arena import Scratch, shaped
from sim.cells.grid import Grid, index
from sim.cells.layers import NO_SLOT, TEMPERATURE
from sim.jit.bits import between, count, first, shifted, signed
from sim.jit.kernel import helper, routine
from sim.jit.pointers import array_at
from sim.physics.air.blocks import Atmosphere, Node
from sim.physics.flooding import IS_FAN
from sim.rules.air.sky import skyline_of
from sim.rules.air.surfaces import FANS, THRUSTS, fan_cells, feel_fans, feel_heat
from sim.rules.air.visit import OUTDOORS, OUTSIDE, Tally, Visit
from sim.rules.air.waking import in_window
from sim.world.record import WorldRecord, arena_of, find_slot, grid_of, present, table

LEFT_COLUMN, TOP_ROW = 0x0101010101010101, 0xFF
RIGHT_COLUMN, BOTTOM_ROW = ~0x7F7F7F7F7F7F7F7F, -1 << 56
_GATHER = 0x0102040810204080
_OLD = Scratch("air.old nodes", NODE)


@routine
def survey(world: WorldRecord, air: Atmosphere, visit: Visit) -> None:
    """Brings the nodes of the visit up to date, and starts their tallies."""
    grid, heat, skyline = grid_of(world), find_slot(world, TEMPERATURE), skyline_of(world, air)
    has_fans, old = len(present(world, table(world, FANS))) > 0, shaped(arena_of(world), _OLD, (PARTS,))
    words = array_at(world.state, np.int64, (len(grid.state) // 8,))
    for nth, each in enumerate(visit.blocks):
        block, x, y, tallies = each.block, each.x, each.y, visit.tallies[nth]
        sky = skyline[min(max(x >> 3, 0), air.columns - 1)] * BLOCK
        own = _cells_within(grid, x, y)
        cells = _open_cells(grid, words, x, y) & own if own else 0
        fans = fan_cells(grid, table(world, IS_FAN), own & ~cells, x, y) if has_fans else 0
        cells |= fans | (_open_air(world, x, y, sky) if own != -1 else 0)
        frozen = own and air.stirred[block] and not in_window(world, x, y)
        if not frozen and _recut(air, block, cells, old):
            visit.changed[block] |= air.stirred[block]
        for part in range(PARTS):
            node = air.nodes[part, block]
            if node.cells:
                _start(tallies[part], node, OUTDOORS * (y <= sky and node.cells & TOP_ROW != 0) if own else OUTSIDE)
                if fans:
                    feel_fans(grid, table(world, THRUSTS), fans & node.cells, x, y, tallies[part])
        if each.moves and cells and heat != NO_SLOT:
            feel_heat(grid, heat, world.ambient, air, block, x, y, tallies)


@helper
def capacity_of(cells: int) -> float:
    """A node with much border for its volume would fill and empty faster than a tick can follow."""
    border = count(cells & (LEFT_COLUMN | RIGHT_COLUMN)) + count(cells & (TOP_ROW | BOTTOM_ROW))
    return float(max(count(cells), 2 * border))


@helper
def with_sides(cells: int) -> int:
    across = (cells & ~RIGHT_COLUMN) << 1 | shifted(cells & ~LEFT_COLUMN, -1)
    return cells | across | cells << BLOCK | shifted(cells, -BLOCK)


@helper
def column_of(cells: int, column: int) -> int:
    """As eight bits. The product is unsigned, since it overflows."""
    return signed(np.uint64(cells >> column & LEFT_COLUMN) * np.uint64(_GATHER) >> np.uint64(56))


@helper
def _start(tally: Tally, node: Node, outdoors: int) -> None:
    tally.capacity, tally.outdoors = capacity_of(node.cells), outdoors
    tally.fan = tally.fan_x = tally.fan_y = tally.gas = 0.0
    tally.heat_weight = tally.heat = tally.lack_weight = tally.lack = 0.0
    tally.area_x = tally.flow_x = tally.area_y = tally.flow_y = 0.0


@helper
def _columns(start: int, stop: int) -> int:
    return signed(np.uint64(between(start, stop) & 0xFF) * np.uint64(LEFT_COLUMN))


@helper
def _rows(start: int, stop: int) -> int:
    return between(start * BLOCK, stop * BLOCK)


@helper
def _cells_within(grid: Grid, x: int, y: int) -> int:
    return _columns(-x, grid.width - x) & _rows(-y, grid.height - y)


@helper
def _open_cells(grid: Grid, words: NDArray[np.int64], x: int, y: int) -> int:
    """Eight kinds at once: adding 5 carries into the fourth bit from liquid up."""
    closed = 0
    for row in range(BLOCK):
        kinds = words[np.uint64(index(grid, x, y + row) >> 3)] & 7 * LEFT_COLUMN
        closed |= column_of(kinds + 5 * LEFT_COLUMN, 3) << BLOCK * row
    return ~closed


@routine
def _open_air(world: WorldRecord, x: int, y: int, sky: int) -> int:
    """The cells outside the world that air can reach: over it, past an open edge, and past a side above the ground."""
    lowest = min(world.sea_level, world.height) if world.has_sea else world.height
    cells = _rows(0, -y)
    if y < sky or world.open_left:
        cells |= _columns(0, -x) & _rows(0, lowest - y)
    if y < sky or world.open_right:
        cells |= _columns(world.width - x, BLOCK) & _rows(0, lowest - y)
    if world.open_bottom and not world.has_sea:
        cells |= _rows(world.height - y, BLOCK) & _columns(-x, world.width - x)
    return cells


@helper
def _recut(air: Atmosphere, block: int, cells: int, old: NDArray[Any]) -> bool:
    """Returns whether the nodes have changed."""
    if cells == air.nodes[0, block].cells and not air.nodes[1, block].cells:  # one node has them all still
        return False
    first_part, second, third = _largest_parts(cells)
    nodes = air.nodes[:, block]
    if (first_part, second, third) == (nodes[0].cells, nodes[1].cells, nodes[2].cells):
        return False
    for part in range(PARTS):
        old[part] = nodes[part]
    for part, own in enumerate((first_part, second, third)):
        if own or nodes[part].cells:
            _inherit(nodes[part], own, old, first_part | second | third)
    return True


@routine
def _largest_parts(cells: int) -> tuple[int, int, int]:
    largest = second = third = 0
    while cells:
        part, grown = 0, cells if cells == -1 else 1 << first(cells)
        while grown != part:
            part, grown = grown, with_sides(grown) & cells
        cells &= ~part
        if count(part) > count(largest):
            largest, second, third = part, largest, second
        elif count(part) > count(second):
            second, third = part, second
        elif count(part) > count(third):
            third = part
    return largest, second, third


@routine
def _inherit(node: Node, cells: int, old: NDArray[Any], remaining: int) -> None:
    """It takes the gas of the cells that it had, so air that is given room loses pressure."""
    shared, gas, warmth, lack, vx, vy, pent = 0, 0.0, 0.0, 0.0, 0.0, 0.0, 0
    for each in old:
        overlap = count(each.cells & cells)
        if overlap:
            shared, pent = shared + overlap, pent | each.pent
            gas += each.pressure * capacity_of(each.cells) * overlap / count(each.cells & remaining)
            warmth, lack = warmth + each.warmth * float(overlap), lack + each.lack * float(overlap)
            vx, vy = vx + each.vx * float(overlap), vy + each.vy * float(overlap)
    share = 1 / max(shared, 1)
    node.cells, node.pressure = cells, min(max(gas / max(capacity_of(cells), 1.0), LEAST_PRESSURE), MOST_PRESSURE)
    node.warmth, node.lack, node.vx, node.vy, node.pent = warmth * share, lack * share, vx * share, vy * share, pent
