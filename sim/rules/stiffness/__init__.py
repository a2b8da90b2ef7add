"""How deformable solids bend. The versions share one solver, and differ in the moduli that they give it."""

from typing import TYPE_CHECKING

from sim.rules.stiffness import calibrated, overlays, scaled, soft
from sim.rules.stiffness.common import makes_solid
from sim.rules.version import Advice, Family, Trait

if TYPE_CHECKING:
    from sim.edits.edit import Edit
    from sim.settings import Settings


def _advise(settings: "Settings", edit: "Edit") -> Advice | None:
    if makes_solid(edit) and settings.has("stiffness", Trait.UNIFORM):
        text = f"Under `{settings.versions['stiffness']}`, a solid ignores how stiff its material is."
        return Advice(text, "stiffness", calibrated.VERSION.id)
    return None


FAMILY = Family(
    name="stiffness",
    about="How stiff deformable solids are",
    versions=(soft.VERSION, scaled.VERSION, calibrated.VERSION),
    overlays=(overlays.STRESS, overlays.DAMAGE),
    advise=_advise,
)
