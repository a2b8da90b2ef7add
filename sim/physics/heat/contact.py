"""The heat that passes between two cells that share a side."""

from sim.cells.grid import AMOUNT_SHIFT, FULL
from sim.jit.bits import signed
from sim.jit.kernel import helper, routine
from sim.physics.heat.table import Thermal

SIDES = ((0, -1), (-1, 0), (1, 0), (0, 1))

# The least that a contact moves, in steps of `TEMPERATURE`. Without it the last kelvin would take for ever.
LEAST_BETWEEN_EQUALS, _LEAST_TO_A_RESERVOIR = 2, 12
_AIR_KEEPS = 0.88  # of its difference from the ambient, each tick


@helper
def decoded(stored: int, thermal: Thermal) -> int:
    return signed(stored) or thermal.fresh


@helper
def encoded(temperature: int, thermal: Thermal) -> int:
    return 0 if temperature == thermal.blank else max(temperature, 1)


@helper
def conductance(one: Thermal, other: Thermal, in_air: bool) -> float:
    """The geometric mean of the two conductivities. Air is always fresh, so there the lesser one decides."""
    return min(one.root, other.root) ** 2 if in_air else one.root * other.root


@helper
def fill_of(matter: int) -> float:
    """Part of a cell holds that part of the heat, and has that part of a side to pass it through."""
    return (signed(matter) >> AMOUNT_SHIFT) * (1 / FULL) if matter else 1.0


@helper
def capacity_of(thermal: Thermal, fill: float) -> int:
    """0 for a reservoir, which gives and takes heat without changing."""
    return 0 if thermal.held else max(int(thermal.capacity * fill + 0.5), 1)


@routine
def exchanged(hot: int, hot_capacity: int, cold: int, cold_capacity: int, conductance: float) -> tuple[int, int]:
    """The two temperatures a tick later. Neither passes the other, and energy is exactly kept.

    A cell's sides take their turns one after another, which speeds diffusion up. The term in `conductance` under the
    line cancels that.
    """
    gap = hot - cold
    if conductance <= 0 or not (hot_capacity or cold_capacity):
        return hot, cold
    if not (hot_capacity and cold_capacity):
        wanted = int(gap * conductance / (hot_capacity + cold_capacity + conductance / 2) + 0.5)
        change = min(max(wanted, _LEAST_TO_A_RESERVOIR), gap)
        return (hot - change, cold) if hot_capacity else (hot, cold + change)
    if hot_capacity == cold_capacity:
        change = between_equals(gap, conductance / (hot_capacity + conductance))
        return hot - change, cold + change
    both = hot_capacity + cold_capacity
    wanted = int(gap * conductance / (hot_capacity * cold_capacity + conductance * both / 2) + 0.5)
    steps = min(max(wanted, 1), gap // both)
    return hot - steps * cold_capacity, cold + steps * hot_capacity


@helper
def between_equals(gap: int, share: float) -> int:
    """How far each of two cells of the same capacity moves toward the other."""
    return min(max(int(gap * share + 0.5), LEAST_BETWEEN_EQUALS), gap >> 1)


@helper
def faded(temperature: int, ambient: int) -> int:
    """Air that a blast or a brush has heated, a tick later."""
    return ambient + int((temperature - ambient) * _AIR_KEEPS)
