"""Makes edits in a runtime, and lets the rules answer them: what `sim.engine.editing` does in the editor."""

from typing import Any

from sim.base.limits import MAX_TICK
from sim.cells import upkeep
from sim.cells.arena import extended
from sim.cells.grid import Box
from sim.embedded import script
from sim.embedded.painting import lay_words, paint_covered, paint_step
from sim.embedded.rulebook import wake_all
from sim.jit.emission import entry
from sim.jit.kernel import helper, routine
from sim.physics.embedded import blasts, events
from sim.physics.embedded.host import BLAST, DEBRIS, EMPTY_LAYER, USE_RULEBOOK, clock_of, give_turn, request
from sim.physics.embedded.terrain import take_cuts
from sim.physics.sources import MOST_SOURCES, NEVER, SOURCES
from sim.world.record import WorldRecord, arena_of, grid_of, table


@entry
def paint(world: WorldRecord, box: Box, material: int, over: int) -> None:
    """The cells that were last covered."""
    if box[0] < box[2]:
        paint_covered(world, box, material, over)
    _end_edit(world)


@entry
def blast(world: WorldRecord, x: float, y: float, radius: float) -> None:
    _blast(world, x, y, radius)
    _end_edit(world)


@entry
def switch(world: WorldRecord, name: int, ticks: int) -> None:
    _switch(world, name, ticks)
    _end_edit(world)


@routine
def take_step(world: WorldRecord, step: Any) -> None:
    if step.op <= script.HEAT:
        paint_step(world, step)
    elif step.op == script.LAYER:
        lay_words(world, step)
    elif step.op == script.BLAST:
        _blast(world, step.x, step.y, step.radius)
    elif step.op == script.SOURCE:
        _add_source(world, step)
    elif step.op == script.SWITCH:
        _switch(world, step.name, step.count)
    elif step.op == script.RULES or step.op == script.FORGET:
        _change_rules(world, step)
    elif step.op == script.ARM:
        _arm(world, step.row)
    else:
        _send_body(world, table(world, script.BODIES)[step.row], step.count)
    if step.ends_edit:
        _end_edit(world)


@routine
def _end_edit(world: WorldRecord) -> None:
    if world.tick:  # at tick 0 the level is being built, and nothing falls
        give_turn(world, DEBRIS)
    else:
        take_cuts(world)
    clock_of(world).last_change = world.tick


@helper
def _blast(world: WorldRecord, x: float, y: float, radius: float) -> None:
    blasts.lay(world, x, y, radius)
    if world.tick:
        give_turn(world, BLAST)


@helper
def _add_source(world: WorldRecord, step: Any) -> None:
    """A trigger's `until` counts from its firing."""
    if len(table(world, SOURCES)) < MOST_SOURCES:
        new = extended(arena_of(world), SOURCES, 1)
        new[0] = table(world, script.NEW_SOURCES)[step.row]
        if step.tick == script.NONE and 0 < new[0].until < NEVER:
            new[0].until = min(new[0].until + world.tick, NEVER)
        extended(arena_of(world), script.SOURCE_NAMES, 1)[0] = step.name
        wake_all(world)


@routine
def _switch(world: WorldRecord, name: int, ticks: int) -> None:
    for nth, source in enumerate(table(world, SOURCES)):
        if name and table(world, script.SOURCE_NAMES)[nth] == name:
            source.until = NEVER if ticks < 0 else min(world.tick + ticks, MAX_TICK)
    wake_all(world)


@helper
def _change_rules(world: WorldRecord, step: Any) -> None:
    """A step has a transition from each rulebook under which it does anything."""
    for transition in table(world, script.TRANSITIONS)[step.row : step.row + step.count]:
        if transition.before == clock_of(world).rulebook:
            if step.op == script.RULES:
                request(world, USE_RULEBOOK, transition.after)
            elif step.kind == script.NONE:
                request(world, EMPTY_LAYER, step.layer)
            else:
                upkeep.forget(grid_of(world), step.kind)
            return


@helper
def _arm(world: WorldRecord, trigger: int) -> None:
    """It takes the place, and the memory, of any of its name."""
    triggers = table(world, script.TRIGGERS)
    for watch in table(world, script.WATCHES):
        if triggers[watch.trigger].key == triggers[trigger].key:
            watch.trigger = trigger
            return
    new = extended(arena_of(world), script.WATCHES, 1)[0]
    new.trigger, new.met, new.count, new.readings = trigger, False, 0, 0
    new.past[:] = 0


@helper
def _send_body(world: WorldRecord, body: Any, first_cell: int) -> None:
    events.post(world, events.BODY, body.width, body.height)
    queue, cells, count = table(world, events.EVENTS), table(world, events.CELLS), body.width * body.height
    queue[len(queue) - 1] = body
    queue[len(queue) - 1].tick = world.tick
    for nth in range(count):
        cells[len(cells) - count + nth] = table(world, script.BODY_CELLS)[first_cell + nth]
