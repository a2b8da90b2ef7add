"""`poles`, with loose matter that is magnetised too. `sim.rules.magnetics.induction` works out its field."""

from sim.model.version import Parameter, Version
from sim.rules.magnetics.induction import INDUCED
from sim.rules.magnetics.model import STRENGTH, Model

SATURATION = Parameter(
    name="saturation",
    about="The most that loose matter can be magnetised. Filings reach 91% of it, and ferrofluid a third.",
    default=1.0,
    minimum=0.05,
    maximum=5.0,
    unit="tesla",
)

VERSION = Version(
    id="saturating",
    badge="selectable",
    default_from=2,
    summary="As `poles`, and filings and ferrofluid make a field of their own. A hot body is not magnetic.",
    why="A chain of filings is an iron rod: it carries the field beyond the magnet's reach, up to saturation.",
    flaws=(
        "The field of loose matter holds filings, but pulls on no body and no ferrofluid. It is worked out in blocks, "
        "which grow coarse when there is much of it. Solid iron never saturates."
    ),
    choose_when="Filings should grow into trees and beards, or fire should make a magnet let go.",
    demo="iron-garden",
    parameters=(STRENGTH, SATURATION),
    layers=(INDUCED,),
    run=Model(saturation=lambda turn: turn[SATURATION], warm_bodies=True),
)
