"""How deformable solids bend. The versions share one solver, and differ in the moduli that they give it."""

from sim.edits.edit import Edit
from sim.edits.solids import MakeSolid
from sim.model.settings import Settings
from sim.model.version import Advice, Family, Trait
from sim.rules.stiffness import calibrated, overlays, scaled, soft


def _advise(settings: Settings, edit: Edit) -> Advice | None:
    if isinstance(edit, MakeSolid) and settings.has("stiffness", Trait.UNIFORM):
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
