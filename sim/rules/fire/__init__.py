"""How things burn."""

from sim.cells.grid import FIRE
from sim.edits.edit import Edit
from sim.model.settings import Settings
from sim.model.version import Advice, Family, Trait
from sim.physics.burning import works_from_temperature
from sim.rules.fire import floor, oxygen, sustain, timer


def _advise(settings: Settings, edit: Edit) -> Advice | None:
    painted = settings.materials.get(edit.named_materials().get(".material", ""))
    if painted and painted.kind == "fire" and works_from_temperature(settings) and not settings.heat_spreads:
        return Advice("Heat is off, so water will smother this fire but never cool it.", "heat", "mean")
    if (
        painted
        and painted.kind == "fire"
        and settings.has("fire", Trait.BREATHES)
        and not settings.has("air", Trait.FLOWS)
    ):
        return Advice("The air is still, so this fire will never run out of oxygen.", "air", "flow")
    if painted and painted.blast_radius and not works_from_temperature(settings):
        return Advice("Under this version of fire, explosives only burn.", "fire", sustain.VERSION.id)
    return None


FAMILY = Family(
    name="fire",
    about="How things burn",
    kind=FIRE,
    versions=(timer.VERSION, floor.VERSION, sustain.VERSION, oxygen.VERSION),
    advise=_advise,
)
