"""What ants do."""

from typing import TYPE_CHECKING

from sim.rules.ants import colony, dig, forage, overlays
from sim.rules.powder import classic, load, margolus, repose
from sim.rules.version import Advice, Family

if TYPE_CHECKING:
    from sim.edits.edit import Edit
    from sim.settings import Settings

_HOLD_NO_TUNNELS = (classic.VERSION.id, margolus.VERSION.id, repose.VERSION.id)


def advise(settings: "Settings", edit: "Edit") -> Advice | None:
    """The edit is known by its tag, because edits import the catalogue that holds this family."""
    digs = settings.gravity > 0 and settings.versions["ants"] != forage.VERSION.id
    if edit.__struct_config__.tag == "ants" and digs and (powder := settings.versions["powder"]) in _HOLD_NO_TUNNELS:
        return Advice(f"Under {powder} powder, tunnels cave in as ants dig them.", "powder", load.VERSION.id)
    return None


FAMILY = Family(
    name="ants",
    about="What ants do",
    versions=(forage.VERSION, dig.VERSION, colony.VERSION),
    overlays=(overlays.TRAILS, overlays.HOMEWARD),
    advise=advise,
)
