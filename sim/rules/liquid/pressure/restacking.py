"""Makes the cells of each stack match the volumes of its strata.

Only the top cell of a stratum is ever part full. What finds no room stays in that cell, and presses as if it had.
"""

from sim.cells.cell import amount_at, kind_at, material_at
from sim.cells.grid import AIR, FULL, MAX_AMOUNT, POWDER, Grid
from sim.jit.bits import signed
from sim.jit.kernel import helper
from sim.physics.liquid.drops import SLIVER, LiquidScope, copy_cell, is_open, mix, set_amount, set_current, trade
from sim.rules.liquid.pressure.air import CLOSED
from sim.rules.liquid.pressure.stacks import vent_over
from sim.rules.liquid.pressure.strata import Node, Strata, is_stacked

_MOST_SWALLOWED = 2 * FULL
"""Of liquid in flight, by a rising surface in a tick. With no limit, a stream would turn into a standing pillar."""

_ROOF_REACH = 16


@helper
def restack(grid: Grid, scope: LiquidScope, strata: Strata) -> None:
    head = signed(0)
    for nth in range(strata.total):
        if not is_stacked(strata, nth):
            if _allot_rows(strata, head, nth + 1):
                _reshape(grid, scope, strata, head, nth + 1)
            for each in range(head, nth + 1):
                _fill(grid, strata.nodes[each])
            head = nth + 1


@helper
def _allot_rows(strata: Strata, head: int, stop: int) -> bool:
    """Says how many rows each stratum of a stack gets, and returns whether any cells have to be rearranged.

    It rounds heights and not thicknesses, or errors would add up to a step that the heavier liquid slides down. Under a
    ceiling it gives up no row that the whole stack needs, because that would be a bubble which no air came in to make.
    """
    nodes, uppermost, volume, rows, reshaped = strata.nodes, head, 0, 0, False
    while uppermost < stop - 1 and not nodes[uppermost].volume:
        uppermost += 1
    for nth in range(stop - 1, head - 1, -1):
        node = nodes[nth]
        volume += node.volume
        wanted = _rows_for(node.volume) if nth == uppermost else (volume + FULL // 2) // FULL - rows
        node.rows = min(max(wanted, 1), (node.volume + FULL - 1) // FULL)
        rows += node.rows
    needed = min(_rows_for(volume), nodes[stop - 1].bottom - nodes[head].top) if nodes[head].air == CLOSED else 0
    for nth in range(head, stop):
        node = nodes[nth]
        if rows < needed and node.volume > node.rows * FULL:
            node.rows, rows = node.rows + 1, rows + 1
        reshaped |= node.uneven or node.rows != node.bottom - node.top
    return reshaped


@helper
def _rows_for(volume: int) -> int:
    return (volume + FULL - 1 - SLIVER) // FULL


@helper
def _reshape(grid: Grid, scope: LiquidScope, strata: Strata, head: int, stop: int) -> None:
    """Takes rows from strata before it adds any, because a stack under a ceiling has no others."""
    nodes, ceiling = strata.nodes, strata.nodes[head].top if strata.nodes[head].air == CLOSED else scope.top - 1
    if nodes[head].nozzle:  # what falls back on a jet is shed before it can drown it
        ceiling = max(ceiling, nodes[head].top - 1)
    for nth in range(head, stop):
        while nodes[nth].bottom - nodes[nth].top > nodes[nth].rows:
            _remove_row(grid, strata, head, nth)
    swallowed = 0
    for nth in range(stop - 1, head - 1, -1):
        while nodes[nth].bottom - nodes[nth].top < nodes[nth].rows and nodes[head].top > ceiling:
            if nodes[head].air >= 0 and _is_under_roof(grid, nodes[head].x, nodes[head].top - 1):
                break  # a wave that touched the roof of a sealed pocket would lose its air
            swallowed += _make_way(grid, scope, nodes[head], _MOST_SWALLOWED - swallowed)
            if kind_at(grid, nodes[head].x, nodes[head].top - 1) != AIR:
                break
            _insert_row(grid, scope, strata, head, nth)


@helper
def _is_under_roof(grid: Grid, x: int, y: int) -> bool:
    """Whether a cell has a ceiling, and no way up near it."""
    for side in range(-1, 2, 2):
        for along in range(x, x + side * _ROOF_REACH, side):
            if kind_at(grid, along, y) >= POWDER:
                break
            if kind_at(grid, along, y - 1) < POWDER:
                return False
    return True


@helper
def _remove_row(grid: Grid, strata: Strata, head: int, nth: int) -> None:
    """Empties a stratum's top cell, and lowers each one over it by moving its top cell to its bottom."""
    node = strata.nodes[nth]
    set_amount(grid, node.x, node.top, 0)
    node.top += 1
    for over in range(nth - 1, head - 1, -1):
        node = strata.nodes[over]
        trade(grid, node.x, node.top, node.x, node.bottom)
        node.top, node.bottom = node.top + 1, node.bottom + 1
        if node.top < node.bottom:
            set_amount(grid, node.x, node.bottom - 1, FULL)


@helper
def _insert_row(grid: Grid, scope: LiquidScope, strata: Strata, head: int, nth: int) -> None:
    """The reverse of `_remove_row`, with air over the stack."""
    for over in range(head, nth + 1):
        node = strata.nodes[over]
        if node.top < node.bottom:
            set_amount(grid, node.x, node.top, FULL)
        if over < nth:
            trade(grid, node.x, node.top - 1, node.x, node.bottom - 1)
            node.bottom -= 1
        else:
            copy_cell(grid, node.x, node.top, node.x, node.top - 1)
            set_current(grid, scope, node.x, node.top - 1, 0.0)  # a copy of an old current would be energy for free
        node.top -= 1


@helper
def _make_way(grid: Grid, scope: LiquidScope, node: Node, appetite: int) -> int:
    """Clears the cell over a stack, by swallowing liquid like its own or by pushing the cell up. Returns the former."""
    x, y = node.x, node.top - 1
    if kind_at(grid, x, y) == AIR or not is_open(grid, scope, x, y):
        return 0
    if material_at(grid, x, y) == node.material and node.top < node.bottom:
        amount = amount_at(grid, x, y)
        if appetite < min(amount, _MOST_SWALLOWED) or node.volume + amount > MAX_AMOUNT * (node.bottom - node.top):
            return 0
        node.volume += amount
        mix(grid, scope, x, y, x, node.top, amount)
        set_amount(grid, x, y, 0)
        return amount
    distance = vent_over(grid, scope, x, y)
    if distance:
        trade(grid, x, y, x, y - distance)
    return 0


@helper
def _fill(grid: Grid, node: Node) -> None:
    extra = node.volume - (node.bottom - node.top) * FULL
    for y in range(node.top, node.bottom):
        amount = min(FULL + extra, MAX_AMOUNT)
        set_amount(grid, node.x, y, amount)
        extra -= amount - FULL
        if not (extra or node.uneven):
            break
