"""Terrain has strength, and what is too long for its thickness breaks off.

`runs` cuts terrain into vertical runs, and `joints` links those that touch. `bending` carries each run's weight to the
ground, and cracks the joints that it overloads. `pieces` shapes what is then cut off, `blocks` cuts that up, and
`collapse` lets it fall.
"""

from sim.model.version import Trait, Version
from sim.rules.debris import embedded, pixel
from sim.rules.debris.falling import CRUMB
from sim.rules.debris.structural.analysis import STRENGTH
from sim.rules.debris.structural.collapse import collapse, collapse_embedded
from sim.world.turn import AfterEdit, Turn


def run(turn: Turn) -> None:
    pixel.run(turn)
    if not isinstance(turn, AfterEdit):
        collapse(turn)


VERSION = Version(
    id="structural",
    badge="selectable",
    summary="As `pixel`, and terrain has strength: a ledge that is too long breaks, and a roof falls without pillars.",
    why="Under the others, one cell holds up a mountain, so there is nothing to undermine and nothing to prop.",
    flaws=(
        "Only spans fail: a pillar never crushes or topples, rock that reaches the top edge hangs from it, and a thin "
        "arch or a truss is no stronger than its beams. Bodies neither load terrain nor prop it. A large, ragged piece "
        "can jam where it broke. While anything moves, the whole map is analysed every eighth tick."
    ),
    choose_when="Digging should be dangerous, or building should take thought.",
    demo="burning-mine",
    parameters=(CRUMB, pixel.RETURN_EVERY, STRENGTH),
    traits=(Trait.RESHAPES,),
    run=run,
    embedded=embedded.FALLING._replace(
        each_tick=(embedded.drop_islands, collapse_embedded, *embedded.FALLING.each_tick)
    ),
)
