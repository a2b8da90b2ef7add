"""How living tissue grows, moves and dies."""

from sim.edits.edit import Edit
from sim.model.roles import CORE, role_of
from sim.model.settings import Settings
from sim.model.version import Advice, Family, Trait
from sim.rules.tissue import automata, colony, culture
from sim.rules.tissue.overlays import OVERLAYS


def advise(settings: Settings, edit: Edit) -> Advice | None:
    if not settings.has("tissue", Trait.IGNORES_CORES):
        return None
    chosen = settings.versions["tissue"]
    for place, name in edit.named_materials().items():
        if place != ".over" and name in settings.materials and role_of(settings.materials[name]) == CORE:
            text = f"Nothing grows from {name} while tissue is {chosen}: only a colony has a use for cores."
            return Advice(text, "tissue", colony.VERSION.id)
    return None


FAMILY = Family(
    name="tissue",
    about="How living tissue grows, moves and dies",
    versions=(colony.VERSION, automata.VERSION, culture.VERSION),
    overlays=OVERLAYS,
    advise=advise,
)
