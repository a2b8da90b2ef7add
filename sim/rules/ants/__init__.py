"""What ants do."""

from sim.edits.ants import AddAnts
from sim.edits.edit import Edit
from sim.model.settings import Settings
from sim.model.version import Advice, Family, Trait
from sim.rules.ants import colony, dig, forage, overlays


def advise(settings: Settings, edit: Edit) -> Advice | None:
    digs = settings.gravity > 0 and settings.has("ants", Trait.DIGS)
    if isinstance(edit, AddAnts) and digs and settings.has("powder", Trait.CAVES_IN):
        powder = settings.versions["powder"]
        return Advice(f"Under {powder} powder, tunnels cave in as ants dig them.", "powder", "load")
    return None


FAMILY = Family(
    name="ants",
    about="What ants do",
    versions=(forage.VERSION, dig.VERSION, colony.VERSION),
    overlays=(overlays.TRAILS, overlays.HOMEWARD),
    advise=advise,
)
