"""The field as a fixed number of Jacobi's steps leave it, starting from nothing.

Relaxation spreads as heat does, so after n steps the field at a distance r has only exp(-r²/n) of its true strength.
"""

from sim.model.version import Parameter, Trait, Version
from sim.rules.magnetics.field.law import relaxed
from sim.rules.magnetics.model import STRENGTH, Model

STEPS = Parameter(
    name="steps",
    about="How often the field is relaxed. It reaches about twice the square root of this, in cells.",
    default=600,
    minimum=16,
    maximum=2_000,
)

VERSION = Version(
    id="jacobi",
    badge="superseded",
    summary="Relaxes the field on the grid for a fixed number of steps.",
    why="It is the usual first way to put a field on a grid, and shows what too few steps do.",
    flaws=(
        "The field stops short. Filings answer only inside a ring round each pole, and distant magnets do not pull. "
        "Loose matter makes no field, and heating a body does not demagnetise it."
    ),
    choose_when="You want to match a game that relaxes its field, or want magnets with a short reach.",
    demo="filings",
    parameters=(STRENGTH, STEPS),
    traits=(Trait.SHORT_RANGE,),
    run=Model(law=lambda turn: relaxed(turn[STEPS])),
)
