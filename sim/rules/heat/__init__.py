"""How heat spreads."""

from typing import TYPE_CHECKING

from sim.rules.heat import max as hottest
from sim.rules.heat import mean, off
from sim.rules.heat.reading import OVERLAYS
from sim.rules.heat.units import spreads
from sim.rules.version import Advice, Family

if TYPE_CHECKING:
    from sim.edits.edit import Edit
    from sim.settings import Settings


def _advise(settings: "Settings", edit: "Edit") -> Advice | None:
    if getattr(edit, "temperature", None) is not None and not spreads(settings):
        return Advice("Heat is off, so this will not spread, cool or melt anything.", "heat", mean.VERSION.id)
    return None


FAMILY = Family(
    name="heat",
    about="How heat spreads",
    versions=(off.VERSION, hottest.VERSION, mean.VERSION),
    overlays=OVERLAYS,
    advise=_advise,
    inert=off.VERSION.id,
)
