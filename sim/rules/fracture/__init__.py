"""How deformable solids break. A version's `run` takes a `FractureTurn` turn, every few substeps of `stiffness`."""

from sim.edits.edit import Edit
from sim.edits.solids import MakeSolid
from sim.model.settings import Settings
from sim.model.version import Advice, Family
from sim.rules.fracture import nonlocal_, off, thermal, threshold


def _advise(settings: Settings, edit: Edit) -> Advice | None:
    if isinstance(edit, MakeSolid) and settings.versions["fracture"] == off.VERSION.id:
        text = "Fracture is off, so this solid will bend and never crack."
        return Advice(text, "fracture", nonlocal_.VERSION.id)
    return None


FAMILY = Family(
    name="fracture",
    about="How deformable solids crack",
    versions=(off.VERSION, threshold.VERSION, nonlocal_.VERSION, thermal.VERSION),
    advise=_advise,
)
