"""Names everything in a scene that a runtime does not play."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from scenes.runtime.script_writer import ScriptWriter
from scenes.runtime.text import Text
from sim.edits.ants import AddAnts
from sim.edits.bodies import AddBody
from sim.edits.edit import Edit
from sim.edits.joints import AddJoint
from sim.edits.playtest import Spawn
from sim.edits.settings import Use
from sim.edits.solids import MakeSolid
from sim.embedded.tick import FAMILIES
from sim.engine.triggers import Trigger, triggers_of, with_actions
from sim.measures.registry import volumes
from sim.model.roles import role_of
from sim.world.world import World

_MOST_NAMED = 6


def preview_left_behind(world: World, later: Sequence[Edit]) -> list[str]:
    return left_behind(world, later, ScriptWriter(world, later, Text()))


def left_behind(world: World, later: Sequence[Edit], script: ScriptWriter) -> list[str]:
    """A phrase for each thing."""
    edits = [*with_actions([*triggers_of(world.settings).values(), *later])]
    return [*_actors(world, edits, script), *_materials(world, edits), *_rule_files(world, edits), *_edits(script)]


def _actors(world: World, edits: list[Edit], script: ScriptWriter) -> Iterator[str]:
    def comes(kind: type[Edit]) -> bool:
        return any(isinstance(edit, kind) for edit in edits)

    if world.bodies.all() or comes(AddBody):
        yield "the bodies' coupling: they become the game's own, and no longer displace cells, heat them, burn or break"
    if script.fastened or world.bodies.joints or comes(AddJoint):
        yield f"joints and holds, with the bodies that they fasten: {_listed(map(repr, sorted(script.fastened)))}"
    if world.solids.cells.size or comes(MakeSolid):
        yield "deformable solids"
    if world.ants.swarm.size or comes(AddAnts):
        yield "ants"
    if world.playtest.state.player or world.playtest.state.grenades or comes(Spawn):
        yield "the playtest's character"


def _materials(world: World, edits: list[Edit]) -> Iterator[str]:
    table = world.settings.materials
    named = (name for edit in edits for name in edit.named_materials().values())
    poured = (table.names[source.exchange(table)[1]] for source in world.settings.sources)
    used = sorted(table.with_links({*volumes(world), *(body.material for body in world.bodies.all()), *named, *poured}))
    if magnets := [name for name in used if table[name].magnet_tesla]:
        yield f"the pull of magnets, whose cells stay: {_listed(magnets)}"
    if living := [name for name in used if role_of(table[name])]:
        yield f"the life of tissue, whose cells stay: {_listed(living)}"


def _rule_files(world: World, edits: list[Edit]) -> Iterator[str]:
    chosen = [*world.settings.versions.items(), *((e.family, e.version) for e in edits if isinstance(e, Use))]
    for name, version in dict.fromkeys(chosen):
        if name in FAMILIES and version not in (each.id for each in FAMILIES[name].versions):
            usual = FAMILIES[name].default_in(world.settings.edition).id
            yield f"the rule file's {name} version {version!r}: {usual!r} takes its place"


def _edits(script: ScriptWriter) -> Iterator[str]:
    triggers = [edit for edit in script.unplayed if isinstance(edit, Trigger)]
    if triggers:
        named = (f"{each.name!r} ({each.when.measure})" for each in triggers)
        yield f"triggers that wait for what the runtime cannot measure: {_listed(named)}"
    if ops := Counter(edit.__struct_config__.tag for edit in script.unplayed if not isinstance(edit, Trigger)):
        counts = ", ".join(f"{count:,} {op}" for op, count in ops.items())
        yield f"edits of later ticks or of triggers: {counts}"


def _listed(names: Iterable[str]) -> str:
    first, rest = (every := [name[:80] for name in names])[:_MOST_NAMED], len(every) - _MOST_NAMED
    return ", ".join(first) + (f" and {rest:,} more" if rest > 0 else "")
