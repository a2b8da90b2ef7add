"""How deformable solids break. A version's `run` takes a `Strained` turn, every few substeps of `stiffness`."""

from typing import TYPE_CHECKING

from sim.rules.fracture import nonlocal_, off, threshold
from sim.rules.stiffness.common import makes_solid
from sim.rules.version import Advice, Family

if TYPE_CHECKING:
    from sim.edits.edit import Edit
    from sim.settings import Settings


def _advise(settings: "Settings", edit: "Edit") -> Advice | None:
    if makes_solid(edit) and settings.versions["fracture"] == off.VERSION.id:
        text = "Fracture is off, so this solid will bend and never crack."
        return Advice(text, "fracture", nonlocal_.VERSION.id)
    return None


FAMILY = Family(
    name="fracture",
    about="How deformable solids crack",
    versions=(off.VERSION, threshold.VERSION, nonlocal_.VERSION),
    advise=_advise,
)
