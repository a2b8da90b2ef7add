"""Keeps the energy of liquid exact as it flows, whichever version moves it.

A liquid's rule hands volume from cell to cell, and only roughly its heat. So the energy of each liquid is added up
before that stage and after it, and the difference is shared among the warm cells where it has moved. None is taken past
the highest or the lowest temperature that there was.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from sim.base.limits import MAX_MATERIALS
from sim.cells.arena import Scratch, room, shaped
from sim.cells.grid import (
    AMOUNT_SHIFT,
    BAND,
    KIND_MASK,
    LIQUID,
    MARGIN_X,
    MARGIN_Y,
    MATERIAL_MASK,
    MOVED,
    RESTLESS,
    Grid,
    index,
    inside,
)
from sim.jit.arrays import Array2D
from sim.jit.bits import first, rest, signed
from sim.jit.kernel import helper, routine
from sim.jit.lanes import LANES, load
from sim.physics.heat.contact import encoded
from sim.physics.heat.hot_tiles import HeatScope, heat_scope, note
from sim.world.record import WorldRecord, arena_of, grid_of, is_asleep
from sim.world.stage import stage

_LEDGER = np.dtype([*((name, np.int64) for name in ("owed", "lowest", "highest")), ("room", np.float64)])
"""For one material. Energy is an amount times the steps of temperature over that of fresh liquid."""
_LEDGERS = Scratch("heat.ledgers", _LEDGER)
_WARM = Scratch("heat.warm liquid", np.bool_)  # by tile. It is only a cache: whatever loses it wakes the whole world
_FLAGS = Scratch("heat.ledger flags", np.bool_)


@stage
def before_liquid(world: WorldRecord) -> None:
    scope, warm = heat_scope(world), shaped(arena_of(world), _WARM, (world.columns, world.bands))
    grid, ledgers = grid_of(world), room(arena_of(world), _LEDGERS, MAX_MATERIALS)
    _find_warm_tiles(grid, scope, warm, False)
    room(arena_of(world), _FLAGS, 1)[0] = is_open = not is_asleep(world)
    if is_open:
        for material in range(world.material_count):
            ledger, fresh = ledgers[material], scope.table[material].fresh
            ledger.owed, ledger.lowest, ledger.highest, ledger.room = 0, fresh, fresh, 0.0
        _add_up(grid, scope, warm, ledgers, 1)


@stage
def after_liquid(world: WorldRecord) -> None:
    flags, ledgers = room(arena_of(world), _FLAGS, 1), room(arena_of(world), _LEDGERS)
    if flags[0]:
        scope, warm = heat_scope(world), shaped(arena_of(world), _WARM, (world.columns, world.bands))
        grid, owed, flags[0] = grid_of(world), False, False
        _find_warm_tiles(grid, scope, warm, True)
        _add_up(grid, scope, warm, ledgers, -1)
        for material in range(world.material_count):
            owed |= ledgers[material].owed != 0
        for paying in range(2 if owed else 0):
            _settle(grid, scope, warm, ledgers, paying == 1)


@routine
def _find_warm_tiles(grid: Grid, scope: HeatScope, warm: Array2D[np.bool_], adding: bool) -> None:
    """Band 0 stands for any of the column."""
    for column in range(1, grid.pitch // LANES - 1):
        if grid.awake[column, 0] or (scope.countdown[column, 0] and not adding):
            for band in range(1, grid.marks.shape[2] // BAND):
                if (grid.awake[column, band] or scope.countdown[column, band]) and not (adding and warm[column, band]):
                    found = 0
                    for y in range(band * BAND - MARGIN_Y, (band + 1) * BAND - MARGIN_Y):
                        found = found or _warm_liquid(grid, scope, index(grid, column * LANES - MARGIN_X, y))
                    warm[column, band] = found != 0
                    warm[column, 0] |= found != 0


@helper
def _warm_liquid(grid: Grid, scope: HeatScope, at: int) -> int:
    cells = (load(grid.state, at) & KIND_MASK) == LIQUID
    return cells and cells & (load(grid.wide[scope.slot], at) != 0)


@routine
def _add_up(grid: Grid, scope: HeatScope, warm: Array2D[np.bool_], ledgers: NDArray[Any], sign: int) -> None:
    for column in range(warm.shape[0]):
        for row in range(BAND, grid.marks.shape[2] if warm[column, 0] else 0):
            if warm[column, row // BAND]:
                at = index(grid, column * LANES - MARGIN_X, row - MARGIN_Y)
                cells = _warm_liquid(grid, scope, at)
                while cells:
                    cell, cells = np.uint64(at + first(cells)), rest(cells)
                    matter, temperature = signed(grid.matter[cell]), signed(grid.wide[scope.slot, cell])
                    ledger, fresh = ledgers[matter & MATERIAL_MASK], scope.table[matter & MATERIAL_MASK].fresh
                    ledger.owed += sign * (matter >> AMOUNT_SHIFT) * (temperature - fresh)
                    if sign > 0:
                        ledger.lowest, ledger.highest = (
                            min(ledger.lowest, temperature),
                            max(ledger.highest, temperature),
                        )


@routine
def _settle(grid: Grid, scope: HeatScope, warm: Array2D[np.bool_], ledgers: NDArray[Any], paying: bool) -> None:
    """It first adds up how much the cells can take, and then pays each its share of what is still owed."""
    for column in range(warm.shape[0]):
        for band in range(1, grid.marks.shape[2] // BAND if warm[column, 0] else 0):
            if warm[column, band] and _is_marked(grid, column, band):
                for row in range(band * BAND, (band + 1) * BAND):
                    x, y = column * LANES - MARGIN_X, row - MARGIN_Y
                    marked = grid.marks[MOVED, column, row] | grid.marks[RESTLESS, column, row]
                    cells = marked & ((load(grid.state, index(grid, x, y)) & KIND_MASK) == LIQUID)
                    cells |= _warm_liquid(grid, scope, index(grid, x, y))
                    while cells:
                        _pay(grid, scope, ledgers, x + first(cells), y, paying)
                        cells = rest(cells)


@helper
def _is_marked(grid: Grid, column: int, band: int) -> bool:
    marks = 0
    for row in range(band * BAND, (band + 1) * BAND):
        marks |= grid.marks[MOVED, column, row] | grid.marks[RESTLESS, column, row]
    return marks != 0


@helper
def _pay(grid: Grid, scope: HeatScope, ledgers: NDArray[Any], x: int, y: int, paying: bool) -> None:
    at = np.uint64(index(grid, x, y))
    ledger, thermal = ledgers[grid.matter[at] & MATERIAL_MASK], scope.table[grid.matter[at] & MATERIAL_MASK]
    if not ledger.owed or not inside(grid, x, y):
        return
    amount, before = signed(grid.matter[at]) >> AMOUNT_SHIFT, signed(grid.wide[scope.slot, at]) or thermal.fresh
    most = max(ledger.highest - before if ledger.owed > 0 else before - ledger.lowest, 0)
    if not paying:
        ledger.room += amount * most
    elif most:
        steps = min(
            int(abs(ledger.owed) * most / max(ledger.room, 1.0) + 0.5),
            most,
            (2 * abs(ledger.owed) + amount) // (2 * amount),
        )
        ledger.room, steps = ledger.room - amount * most, steps if ledger.owed > 0 else -steps
        if steps:
            left = ledger.owed - steps * amount
            ledger.owed, grid.wide[scope.slot, at] = (
                left * ((left > 0) == (steps > 0)),
                encoded(before + steps, thermal),
            )
            note(grid, scope, x, y, before)
