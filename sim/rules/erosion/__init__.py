"""How currents move powder."""

from sim.edits.edit import Edit
from sim.edits.settings import Use
from sim.model.settings import Settings
from sim.model.version import Advice, Family, Overlay
from sim.physics.liquid.drops import VELOCITY
from sim.physics.liquid.speeds import speeds
from sim.rules.erosion import off, shear

CURRENT = Overlay(name="current", about="How fast liquid moves", values=speeds, scale=(0.0, 120.0), unit="cells/s")


def advise(settings: Settings, edit: Edit) -> Advice | None:
    chosen = isinstance(edit, Use) and edit.family == "erosion" and edit.version == shear.VERSION.id
    if chosen and VELOCITY not in settings.version("liquid").layers:
        return Advice(
            f"{settings.versions['liquid'].capitalize()} liquid has no currents to erode with.", "liquid", "pressure"
        )
    return None


FAMILY = Family(
    name="erosion",
    about="How currents move powder",
    versions=(off.VERSION, shear.VERSION),
    overlays=(CURRENT,),
    advise=advise,
)
