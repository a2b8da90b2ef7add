"""How things burn."""

from typing import TYPE_CHECKING

from sim.cells.grid import FIRE
from sim.rules.fire import floor, sustain, timer
from sim.rules.fire.common import works_from_temperature
from sim.rules.heat.units import spreads
from sim.rules.version import Advice, Family

if TYPE_CHECKING:
    from sim.edits.edit import Edit
    from sim.settings import Settings


def _advise(settings: "Settings", edit: "Edit") -> Advice | None:
    painted = settings.materials.get(getattr(edit, "material", None) or "")
    if painted and painted.kind == "fire" and works_from_temperature(settings) and not spreads(settings):
        return Advice("Heat is off, so water will smother this fire but never cool it.", "heat", "mean")
    if painted and painted.blast_radius and not works_from_temperature(settings):
        return Advice("Under this version of fire, explosives only burn.", "fire", sustain.VERSION.id)
    return None


FAMILY = Family(
    name="fire",
    about="How things burn",
    kind=FIRE,
    versions=(timer.VERSION, floor.VERSION, sustain.VERSION),
    advise=_advise,
)
