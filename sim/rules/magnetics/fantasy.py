"""`poles`, exaggerated: chains hold harder, and iron and filings keep a share of the strongest field they have met."""

from sim.model.version import Parameter, Version
from sim.physics.remanence import REMANENCE
from sim.rules.magnetics.model import STRENGTH, Model

RETENTION = Parameter(
    name="retention",
    about="The share of its strongest magnetisation that iron or a filing keeps.",
    default=0.6,
    minimum=0.1,
    maximum=0.8,
)

VERSION = Version(
    id="fantasy",
    badge="selectable",
    summary="As `poles`, with stronger chains, and iron and filings that stay magnetised.",
    why="In a game, a bridge of filings should outlast the magnet that raised it, and a rubbed nail should be a key.",
    flaws=(
        "Real soft iron keeps almost nothing. A piece of iron remembers one direction for the whole of it. "
        "Filings make no field, however magnetised, and heating a body does not demagnetise it."
    ),
    choose_when="Magnetism is a toy or a puzzle in your game.",
    demo="lodestone",
    parameters=(STRENGTH, RETENTION),
    layers=(REMANENCE,),
    run=Model(chaining=2.5, retention=lambda turn: turn[RETENTION]),
)
