"""How powder takes up water."""

from sim.edits.edit import Edit
from sim.edits.painting import Coat
from sim.model.settings import Settings
from sim.model.version import Advice, Family, Overlay, Trait
from sim.physics.burning import works_from_temperature
from sim.physics.moisture import saturations
from sim.rules.wetting import capillary, off

MOISTURE = Overlay(
    name="moisture",
    about="The water in each grain, as a share of what it can hold",
    values=saturations,
    scale=(0.0, 1.0),
)


def advise(settings: Settings, edit: Edit) -> Advice | None:
    if not (isinstance(edit, Coat) and edit.moisture):
        return None
    if not settings.has("wetting", Trait.BINDS):
        return Advice("With wetting off, damp powder piles and burns as if it were dry.", "wetting", "capillary")
    if settings.materials[edit.material].flammability and not works_from_temperature(settings):
        return Advice(f"Under {settings.versions['fire']} fire, damp fuel lights as if it were dry.", "fire", "sustain")
    return None


FAMILY = Family(
    name="wetting",
    about="How powder takes up water",
    versions=(off.VERSION, capillary.VERSION),
    overlays=(MOISTURE,),
    advise=advise,
)
