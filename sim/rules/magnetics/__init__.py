"""How magnets make a field, and what it does to iron, filings and ferrofluid."""

from sim.model.version import Family
from sim.rules.magnetics import fantasy, jacobi, poles, saturating
from sim.rules.magnetics.advice import advise
from sim.rules.magnetics.overlays import OVERLAYS

FAMILY = Family(
    name="magnetics",
    about="How magnets pull on iron, filings and ferrofluid",
    versions=(jacobi.VERSION, poles.VERSION, fantasy.VERSION, saturating.VERSION),
    overlays=OVERLAYS,
    advise=advise,
)
