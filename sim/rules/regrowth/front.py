"""Healing as growth from the rim: each living side of a cool cell of husk is a chance a tick that it revives.

This is Eden's model, whose front is a little rough and moves at a steady speed.
"""

from sim.cells.cell import properties_at
from sim.cells.grid import SIDES, Grid
from sim.cells.marks import has_moved
from sim.jit.bits import signed
from sim.jit.kernel import helper, kernel
from sim.model.roles import TISSUE
from sim.model.version import Parameter, Version
from sim.physics.tissue.finder import Places
from sim.physics.tissue.habitat import Habitat, become, fraction, hotter_than, role_at
from sim.rules.regrowth.husks import has_cooled, with_husks
from sim.world.turn import Turn

CHANCE = Parameter(
    name="chance",
    about="The chance a tick that cool husk revives, for each side of it that is living tissue.",
    default=0.03,
    minimum=0,
    maximum=1,
)


def run(turn: Turn) -> None:
    with_husks(turn, _step)


VERSION = Version(
    id="front",
    badge="default",
    summary="Husk revives only beside living tissue, so a wound closes from its rim.",
    why="A larger wound takes longer, and a body that is burnt right through stays dead.",
    flaws="Healing costs nothing, so one cell that survives brings back a whole body.",
    choose_when="Fire should be able to finish the job.",
    demo="burn-scar",
    parameters=(CHANCE,),
    run=run,
)


def _step(turn: Turn, habitat: Habitat, husks: Places) -> None:
    _heal(turn.grid, habitat, husks, turn[CHANCE])


@kernel
def _heal(grid: Grid, habitat: Habitat, husks: Places, chance: float) -> None:
    """Husk needs no mark to stay awake: the tissue beside it keeps it so."""
    for nth in range(len(husks)):
        x, y = signed(husks[nth, 0]), signed(husks[nth, 1])
        sides = 0
        for dx, dy in SIDES:
            sides += _can_heal(grid, habitat, x + dx, y + dy)
        if sides and fraction(habitat, x, y, 0) < chance * sides and has_cooled(grid, habitat, x, y):
            become(grid, habitat, x, y, properties_at(grid, x, y).revives_to)


@helper
def _can_heal(grid: Grid, habitat: Habitat, x: int, y: int) -> bool:
    """Not tissue that has revived in this tick, or is about to die in it."""
    if role_at(grid, habitat, x, y) != TISSUE or has_moved(grid, x, y):
        return False
    return not hotter_than(grid, habitat, x, y, properties_at(grid, x, y).lethal_kelvin)
