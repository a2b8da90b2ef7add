"""What every version of regrowth shares."""

from collections.abc import Callable

from sim.cells.cell import properties_at
from sim.cells.grid import Grid
from sim.jit.kernel import helper
from sim.model.roles import HUSK
from sim.physics.tissue.finder import Places, TissueFinder, has_work
from sim.physics.tissue.habitat import Habitat, habitat_of, hotter_than
from sim.world.turn import Turn

_MARGIN_KELVIN = 5.0  # or a cell at the limit would die and revive over and over


def with_husks(turn: Turn, step: Callable[[Turn, Habitat, Places], None]) -> None:
    """Calls `step` with the husk that may be able to revive, if there is any."""
    if has_work(turn, HUSK) and len(husks := turn.scratch(TissueFinder).take(turn, HUSK)):
        step(turn, habitat_of(turn), husks)


@helper
def has_cooled(grid: Grid, habitat: Habitat, x: int, y: int) -> bool:
    lethal = grid.materials[properties_at(grid, x, y).revives_to].lethal_kelvin
    return not hotter_than(grid, habitat, x, y, lethal - _MARGIN_KELVIN)
