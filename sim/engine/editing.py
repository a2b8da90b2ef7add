"""Makes an edit in a world, and lets the rules and the actors answer it."""

from sim.edits.edit import Edit
from sim.model.settings import Settings
from sim.world.turn import AfterEdit
from sim.world.world import World


def apply_edit(world: World, edit: Edit) -> None:
    """Makes it now, whatever its tick. One that is refused changes nothing."""
    if (settings := edit.revise(world.settings)) is not world.settings:
        _adopt(world, settings)
    edit.apply(world)
    if world.tick:  # at tick 0 the scene is being built, and nothing falls
        AfterEdit(world, "debris").take()
    world.bodies.notice_edit()
    world.last_change = world.tick


def _adopt(world: World, settings: Settings) -> None:
    before, world.settings, cells = world.settings, settings, world.cells
    if settings.materials is not before.materials:
        cells.set_materials(settings.materials.records, settings.edges)
    if (settings.edges, settings.sea_level) != (before.edges, before.sea_level):
        cells.set_edges(settings.edges)  # the sea builds its wall again
    for family in settings.catalogue.values():
        if settings.versions[family.name] != before.versions[family.name]:
            for layer in before.version(family.name).layers:
                if layer not in settings.version(family.name).layers:
                    cells.drop(layer)
            if family.kind is not None:
                cells.forget(family.kind)
    world.scratch.clear()
    world.core.notice_settings()
    cells.wake(cells.region)
    for actor in world.actors:
        actor.notice_settings(before)
