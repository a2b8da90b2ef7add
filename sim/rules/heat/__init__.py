"""How heat spreads."""

from sim.edits.bodies import AddBody
from sim.edits.edit import Edit
from sim.edits.heating import Heat
from sim.edits.painting import Painting
from sim.model.settings import Settings
from sim.model.version import Advice, Family
from sim.physics.heat.temperatures import OVERLAYS
from sim.rules.heat import max as hottest
from sim.rules.heat import mean, off, radiant


def _advise(settings: Settings, edit: Edit) -> Advice | None:
    if isinstance(edit, Heat | AddBody | Painting) and edit.temperature is not None and not settings.heat_spreads:
        return Advice("Heat is off, so this will not spread, cool or melt anything.", "heat", mean.VERSION.id)
    return None


FAMILY = Family(
    name="heat",
    about="How heat spreads",
    versions=(off.VERSION, hottest.VERSION, mean.VERSION, radiant.VERSION),
    overlays=OVERLAYS,
    advise=_advise,
)
