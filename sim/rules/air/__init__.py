"""How air moves."""

from sim.edits.edit import Edit
from sim.edits.settings import Set
from sim.model.settings import Settings
from sim.model.version import Advice, Family, Trait
from sim.rules.air import flow, still
from sim.rules.air.overlays import OVERLAYS


def _advise(settings: Settings, edit: Edit) -> Advice | None:
    painted = settings.materials.get(edit.named_materials().get(".material", ""))
    blows = (painted and painted.blows) or (isinstance(edit, Set) and edit.key == "wind" and edit.value)
    if blows and not settings.has("air", Trait.FLOWS):
        return Advice("The air is still, so nothing will blow.", "air", flow.VERSION.id)
    return None


FAMILY = Family(
    name="air", about="How air moves", versions=(still.VERSION, flow.VERSION), overlays=OVERLAYS, advise=_advise
)
