"""Each material has its own modulus, and the fastest wave in any solid that is awake sets the substeps."""

import math

import numpy as np

from sim.actors.solids.state import SolidCells
from sim.base.units import TICKS_PER_SECOND
from sim.model.version import Version
from sim.rules.stiffness.moduli import DAMPING, MOST_SUBSTEPS, Stiffness, dynamic_stiffening, own_moduli, stable
from sim.rules.stiffness.solver import COURANT
from sim.rules.stiffness.step import Solver
from sim.world.turn import Turn

_FEWEST_SUBSTEPS = 48  # so that a soft material can stiffen as it is crushed
_FASTEST_WAVE = COURANT * MOST_SUBSTEPS * TICKS_PER_SECOND


def choose(turn: Turn, cells: SolidCells) -> Stiffness:
    moduli, used = turn.scratch(own_moduli), np.flatnonzero(np.bincount(cells["material"]))
    wave = math.sqrt(((moduli * dynamic_stiffening(turn))[used] / turn.grid.materials["density"][used]).max())
    substeps = math.ceil(wave / (COURANT * TICKS_PER_SECOND))
    if substeps > MOST_SUBSTEPS:
        turn.world.notify(f"A solid is softer than its material: waves go at most {_FASTEST_WAVE:,.0f} cells a second.")
    return stable(turn, moduli, min(max(substeps, _FEWEST_SUBSTEPS), MOST_SUBSTEPS))


VERSION = Version(
    id="calibrated",
    badge="default",
    summary="Each material has its own modulus, and the substeps follow the fastest wave.",
    why="Stone holds beside bread that squashes, and a beam bends as beam theory says.",
    flaws="The stiffest material that is awake sets the cost for all, and even stone is far softer than real stone.",
    choose_when="Materials should differ.",
    demo="column-and-loaf",
    parameters=(DAMPING,),
    run=Solver(choose),
)
