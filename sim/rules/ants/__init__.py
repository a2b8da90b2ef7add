"""What ants do."""

from typing import TYPE_CHECKING

from sim.rules.ants import colony, dig, forage, overlays
from sim.rules.powder import load
from sim.rules.version import Advice, Family, Trait

if TYPE_CHECKING:
    from sim.edits.edit import Edit
    from sim.settings import Settings


def advise(settings: "Settings", edit: "Edit") -> Advice | None:
    """The edit is known by its tag, because edits import the catalogue that holds this family."""
    digs = settings.gravity > 0 and settings.has("ants", Trait.DIGS)
    if edit.__struct_config__.tag == "ants" and digs and settings.has("powder", Trait.CAVES_IN):
        powder = settings.versions["powder"]
        return Advice(f"Under {powder} powder, tunnels cave in as ants dig them.", "powder", load.VERSION.id)
    return None


FAMILY = Family(
    name="ants",
    about="What ants do",
    versions=(forage.VERSION, dig.VERSION, colony.VERSION),
    overlays=(overlays.TRAILS, overlays.HOMEWARD),
    advise=advise,
)
