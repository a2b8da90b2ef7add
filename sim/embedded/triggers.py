"""Triggers in a runtime, in the order that `sim.engine.triggers` gives."""

import math
from typing import Any

import numpy as np

from sim.actors.blasts.state import MAX_GRAINS
from sim.actors.cargo import moisture_in
from sim.base.limits import MAX_MATERIALS
from sim.base.units import TICKS_PER_SECOND
from sim.cells.arena import Scratch, extended, resized, shaped
from sim.cells.bounds import ONE, Bounds, Ids
from sim.cells.grid import AMOUNT_SHIFT, FULL, MATERIAL_MASK, Box, within
from sim.cells.layers import MOISTURE, NO_SLOT
from sim.embedded.editing import take_step
from sim.embedded.rulebook import SETTINGS
from sim.embedded.script import MOST_WAITS, STEPS, TRIGGERS, WAITS, WATCHES
from sim.jit.bits import signed
from sim.jit.kernel import helper, routine
from sim.measures import cells
from sim.measures.cells import ALL, Formula, summarise
from sim.measures.registry import add_amounts, sum_of_layer
from sim.model.water import WATER
from sim.physics.embedded import events
from sim.physics.embedded.blasts import FRONTS, GRAINS
from sim.physics.embedded.host import clock_of
from sim.world.record import WorldRecord, arena_of, clipped, find_slot, grid_of, table

_AMOUNTS = Scratch("triggers.amounts", np.int64)
_WATER = Scratch(
    "triggers.water",
    np.int64,
    lambda world: [world.settings.materials.id_of(WATER) if WATER in world.settings.materials else 0],
    Bounds(ONE, Ids()),
)


@routine
def fire(world: WorldRecord) -> None:
    watched = len(table(world, WATCHES))
    for nth in range(watched):
        _watch(world, nth)
    for nth in range(watched):
        if _take_due(world, nth):
            watch = table(world, WATCHES)[nth]
            trigger, watch.count = table(world, TRIGGERS)[watch.trigger], watch.count + 1
            events.post(world, events.TRIGGER, 0, 0).name = trigger.name
            for step in table(world, STEPS)[trigger.first : trigger.stop]:
                take_step(world, step)
    if len(table(world, WAITS)):
        clock_of(world).last_change = world.tick


@routine
def volume(world: WorldRecord, material: int, box: Box, with_grains: bool) -> float:
    """Moisture counts as water."""
    grid, water, moisture = grid_of(world), table(world, _WATER)[0], find_slot(world, MOISTURE)
    amounts, soaked = shaped(arena_of(world), _AMOUNTS, (MAX_MATERIALS,)), 0
    if material == 0:
        return summarise(world, Formula(cells.VOLUME, cells.SUM), material, box, 0.0)
    amounts[:] = 0
    add_amounts(grid, *box, amounts)
    for grain in table(world, GRAINS)[: MAX_GRAINS * with_grains]:
        held = moisture_in(grid, signed(grain.matter))
        amounts[grain.matter & MATERIAL_MASK] += (signed(grain.matter) >> AMOUNT_SHIFT) - held
        soaked += held
    if water:
        amounts[water] += soaked + (0 if moisture == NO_SLOT else sum_of_layer(grid, moisture, *box))
    return (amounts.sum() if material == ALL else amounts[material]) / FULL


@helper
def _watch(world: WorldRecord, nth: int) -> None:
    watch = table(world, WATCHES)[nth]
    trigger, waiting = table(world, TRIGGERS)[watch.trigger], False
    for wait in table(world, WAITS):
        waiting |= wait.watch == nth
    if trigger.repeat or not (watch.count or waiting):
        value = _read(world, trigger)
        met = trigger.low <= (_rate(watch, trigger.rate_ticks, value) if trigger.rate_ticks else value) <= trigger.high
        if met and not watch.met and len(table(world, WAITS)) < MOST_WAITS:
            wait = extended(arena_of(world), WAITS, 1)[0]
            wait.watch, wait.due = nth, world.tick + trigger.delay
        watch.met = met


@helper
def _rate(watch: Any, ticks: int, value: float) -> float:
    lost = max(watch.readings - ticks, 0)
    for nth in range(watch.readings - lost):
        watch.past[nth] = watch.past[nth + lost]
    watch.readings += 1 - lost
    watch.past[watch.readings - 1] = 0.0 if math.isnan(value) else value
    return (watch.past[watch.readings - 1] - watch.past[0]) * TICKS_PER_SECOND / max(watch.readings - 1, 1)


@helper
def _take_due(world: WorldRecord, watch: int) -> bool:
    waits, kept = table(world, WAITS), 0
    for nth in range(len(waits)):
        if waits[nth].watch != watch or waits[nth].due > world.tick:
            waits[kept] = waits[nth]
            kept += 1
    resized(arena_of(world), WAITS, kept)
    return kept < len(waits)


@routine
def _read(world: WorldRecord, trigger: Any) -> float:
    """NaN if there is nothing to measure."""
    quantity, box = trigger.quantity, clipped(world, (trigger.left, trigger.top, trigger.right, trigger.bottom))
    if quantity == cells.VOLUME:
        return volume(world, trigger.material, box, trigger.everywhere != 0)
    if quantity == cells.REST_TICK:
        return clock_of(world).last_change if clock_of(world).last_change < world.tick else np.nan
    if quantity >= cells.ACTIVE:
        return _count(world, trigger)
    formula = Formula(quantity, trigger.summary)
    value = summarise(world, formula, trigger.material, box, table(world, SETTINGS)[0].kelvin)
    for grain in table(world, GRAINS)[: MAX_GRAINS * trigger.everywhere * (quantity == cells.SOAKED)]:
        if trigger.material in (ALL, signed(grain.matter) & MATERIAL_MASK):
            value += moisture_in(grid_of(world), signed(grain.matter)) / FULL
    return value


@helper
def _count(world: WorldRecord, trigger: Any) -> int:
    total = world.active if trigger.quantity == cells.ACTIVE else 0
    if trigger.quantity == cells.FRONTS:
        for front in table(world, FRONTS):
            total += within(trigger, front.x, front.y)
    elif trigger.quantity == cells.FIRINGS:
        for watch in table(world, WATCHES):
            total += watch.count * (table(world, TRIGGERS)[watch.trigger].key == trigger.watched)
    return total
