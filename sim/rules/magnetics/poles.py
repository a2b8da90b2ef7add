"""The field as the sum over every pole, each with a soft core. The sums are in `sim.rules.magnetics.field`."""

from sim.model.version import Version
from sim.rules.magnetics.model import STRENGTH, Model

VERSION = Version(
    id="poles",
    badge="default",
    summary="Sums the field of every pole. Filings form chains, ferrofluid spikes, and iron is induced and pulled.",
    why="The sum is right at any distance and in every direction, however many magnets there are.",
    flaws=(
        "Iron never saturates, and filings and ferrofluid neither bend the field nor pull back on a magnet. "
        "A body's Curie point goes by the ambient temperature, so a red-hot nail still hangs from a magnet."
    ),
    choose_when="Filings should only show the field, and never change it.",
    demo="filings",
    parameters=(STRENGTH,),
    run=Model(),
)
