"""Tells the user when a magnet will do less than it seems to promise."""

from sim.edits.bodies import AddBody
from sim.edits.edit import Edit
from sim.model.settings import Settings
from sim.model.version import Advice, Trait


def advise(settings: Settings, edit: Edit) -> Advice | None:
    table = settings.materials
    made = (name for place, name in edit.named_materials().items() if place != ".over" and name in table)
    if not any(table[name].magnet_tesla for name in made):
        return None
    if settings.has("magnetics", Trait.SHORT_RANGE):
        text = f"Under `{settings.versions['magnetics']}` a magnet's field stops short, and distant iron ignores it."
        return Advice(text, "magnetics", "poles")
    if isinstance(edit, AddBody) and not settings.has("coupling", Trait.DISPLACES):
        return Advice("Filings and ferrofluid will pass into this magnet, and not cling to it.", "coupling", "two-way")
    return None
