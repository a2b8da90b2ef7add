"""Ants that strain at one cell add their strength. If that is enough, the cell comes free or wears down."""

import numpy as np
from numpy.typing import NDArray

from sim.actors.ants.state import ACROSS, DOWN, STRAINING, Swarm
from sim.actors.cargo import as_cargo, restore_moisture
from sim.base.limits import MAX_SIDE
from sim.cells.cell import kind_at, place, properties_at, write
from sim.cells.grid import POWDER, SHADE_SHIFT, Grid
from sim.cells.layers import NO_SLOT
from sim.cells.marks import announce
from sim.jit.bits import signed
from sim.jit.kernel import helper, kernel
from sim.rules.ants.context import AntContext, happens, random_bits
from sim.rules.ants.digging import gripped, take
from sim.rules.ants.marks import DIG, DigRules, can_remove, set_mark
from sim.rules.ants.tunnels import pass_lead

_TICKS_TO_YIELD = 40  # on average, for a team that is just strong enough


def carry_in_teams(grid: Grid, ants: Swarm, context: AntContext, dig_rules: DigRules) -> int:
    """Returns how many cells changed."""
    members = np.flatnonzero(ants["pose"] == STRAINING)
    heading = ants["heading"][members]
    cells = (ants["y"][members] + DOWN[heading]) * MAX_SIDE + ants["x"][members] + ACROSS[heading]
    _, first, sizes = np.unique(cells, return_index=True, return_counts=True)
    return _heave(grid, ants, context, dig_rules, members[first], sizes)


@kernel
def _heave(
    grid: Grid,
    ants: Swarm,
    context: AntContext,
    dig_rules: DigRules,
    leaders: NDArray[np.intp],
    sizes: NDArray[np.intp],
) -> int:
    changed = 0
    for nth, leader in enumerate(leaders):
        x, y = gripped(ants[leader])
        material, bits = properties_at(grid, x, y), random_bits(context, leader, 4)
        force = dig_rules.strength * min(sizes[nth], dig_rules.team)
        strong = can_remove(grid, dig_rules, x, y) and force >= material.hardness
        if strong and happens(bits >> 32, force / (material.hardness + 1e-9) / _TICKS_TO_YIELD):
            if kind_at(grid, x, y) == POWDER and (material.wears_to == 0 or bits >> 63):
                take(grid, context, dig_rules, ants[leader], bits)
            else:
                pass_lead(grid, context, dig_rules, x, y, bits)
                _wear(grid, context, dig_rules, x, y)
            changed += 1
    return changed


@helper
def _wear(grid: Grid, context: AntContext, dig_rules: DigRules, x: int, y: int) -> None:
    at = place(grid, x, y)
    heat = 0 if context.heat == NO_SLOT else signed(grid.wide[context.heat, at])
    cargo = as_cargo(grid, context.moisture, x, y)
    write(grid, x, y, properties_at(grid, x, y).wears_to, signed(grid.matter[at]) >> SHADE_SHIFT)
    restore_moisture(grid, context.moisture, x, y, cargo)
    if heat:
        grid.wide[context.heat, at] = heat
    set_mark(grid, dig_rules, x, y, DIG)
    announce(grid, x, y)
