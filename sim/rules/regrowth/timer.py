"""Husk as a cell with a clock, which runs while it is cool and starts again if it is heated."""

from sim.cells.cell import place, properties_at
from sim.cells.grid import RESTLESS, Grid
from sim.cells.layers import Layer
from sim.cells.marks import mark_cell
from sim.jit.bits import signed
from sim.jit.kernel import kernel
from sim.model.version import Parameter, Version
from sim.physics.tissue.finder import Places
from sim.physics.tissue.habitat import Habitat, become
from sim.rules.regrowth.husks import has_cooled, with_husks
from sim.world.turn import Turn

DELAY = Parameter(
    name="delay",
    about="How long husk must stay cool to revive by itself.",
    default=180,
    minimum=1,
    maximum=60_000,
    unit="ticks",
)

COOL_TICKS = Layer("husk_cool_ticks", 16)


def run(turn: Turn) -> None:
    with_husks(turn, _step)


VERSION = Version(
    id="timer",
    badge="selectable",
    summary="Husk revives by itself once it has been cool for a while.",
    why="It is predictable: a burn is gone a known time after it cools, whatever its size.",
    flaws="Life comes from nothing, so a body that is burnt right through comes back. A scar heals all at once.",
    choose_when="Tissue is an obstacle that fire should clear only for a while.",
    demo="burn-scar",
    parameters=(DELAY,),
    layers=(COOL_TICKS,),
    run=run,
)


def _step(turn: Turn, habitat: Habitat, husks: Places) -> None:
    clocks = turn.slot(COOL_TICKS)
    _count(turn.grid, habitat, husks, clocks, turn[DELAY])


@kernel
def _count(grid: Grid, habitat: Habitat, husks: Places, clocks: int, delay: int) -> None:
    for nth in range(len(husks)):
        x, y = signed(husks[nth, 0]), signed(husks[nth, 1])
        at = place(grid, x, y)
        ticks = signed(grid.narrow[clocks, at]) + 1 if has_cooled(grid, habitat, x, y) else 0
        grid.narrow[clocks, at] = ticks if ticks < delay else 0
        mark_cell(grid, RESTLESS, x, y)
        if ticks >= delay:
            become(grid, habitat, x, y, properties_at(grid, x, y).revives_to)
