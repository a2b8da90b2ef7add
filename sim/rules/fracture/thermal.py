"""As `nonlocal`, and heat softens. The solver takes each bond's stiffness from `sim.physics.solids.softening`.

A soft bond breaks under a lighter load.
"""

from dataclasses import replace

from sim.model.version import Trait
from sim.physics.solids.softening import GRAIN, SOFTENING
from sim.rules.fracture import nonlocal_

VERSION = replace(
    nonlocal_.VERSION,
    id="thermal",
    badge="selectable",
    default_from=2,
    summary="As nonlocal, and heat softens: hot iron sags, and a burning beam gives way. Wood is tougher.",
    why="A fire should bring a structure down long before it has burnt it away.",
    flaws="A beam that has sagged springs back as it cools. Heat enters a solid only under heat radiant.",
    choose_when="Solids bear loads near fire or lava.",
    demo="hot-girder",
    parameters=(*nonlocal_.VERSION.parameters, SOFTENING, GRAIN),
    traits=(Trait.SOFTENS,),
)
