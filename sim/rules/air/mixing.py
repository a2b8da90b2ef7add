"""What a node holds after a tick: what other rules have given it, and what its links have brought."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from sim.actors.air.state import BLOCK, LEAST_PRESSURE, MOST_PRESSURE, MOST_WARMTH, PARTS, PER_SPEED, TOP_SPEED
from sim.jit.bits import signed
from sim.jit.kernel import helper, routine
from sim.physics.air.blocks import NO_NODE, Atmosphere, Node, bit_at, block_at, part_with
from sim.rules.air.geometry import with_sides
from sim.rules.air.visit import Tally, Visit, toward_zero

# For each quantity, the least change that is made. What fades loses more than that in a tick, so it reaches zero.
_PRESSURE_STEP, _WARMTH_STEP, _LACK_STEP = 1e-4, 0.04, 2e-4
_FADE = 1.5
_WARMTH_KEPT = 0.988
_PRESSURE_KEPT, _LACK_KEPT = 0.78, 0.7  # outdoors


@routine
def receive(air: Atmosphere, visit: Visit, puffs: NDArray[Any]) -> None:
    """A puff whose cell has closed since it was made goes to the air beside that."""
    for puff in puffs:
        block, cell = block_at(air, puff.x, puff.y), bit_at(puff.x, puff.y)
        part, at = part_with(air, block, cell), signed(visit.positions[block])
        part = part_with(air, block, with_sides(cell)) if part == NO_NODE else part
        if part != NO_NODE and visit.blocks[at].moves:
            node, capacity = air.nodes[part, block], visit.tallies[at, part].capacity
            node.pressure = _pressure(node.pressure + puff.gas / capacity)
            node.lack, visit.changed[block] = min(node.lack + puff.lack / capacity, 1.0), 1
            for axis, lane, gust in ((0, puff.y & 7, puff.vx), (1, puff.x & 7, puff.vy)):
                if abs(gust) * PER_SPEED > abs(air.faces[block, axis, lane]):
                    air.faces[block, axis, lane] = int(min(max(gust, -TOP_SPEED), TOP_SPEED) * PER_SPEED)


@routine
def mix(air: Atmosphere, visit: Visit) -> int:
    """Returns how many blocks have changed."""
    changes = 0
    for nth, each in enumerate(visit.blocks):
        block, stirred = each.block, False
        for part in range(PARTS):
            node = air.nodes[part, block]
            if node.cells:
                if each.moves and _mix(node, visit.tallies[nth, part]):
                    visit.changed[block] = 1
                stirred |= (node.pressure != 0) | (node.warmth != 0) | (node.lack != 0) | (node.pent != 0)
                stirred |= (node.vx != 0) | (node.vy != 0)
        for lane in range(BLOCK):
            stirred |= (air.faces[block, 0, lane] | air.faces[block, 1, lane]) != 0
        air.total[0] += int(stirred) - signed(air.stirred[block])
        air.stirred[block], changes = stirred, changes + signed(visit.changed[block])
    return changes


@helper
def _mix(node: Node, tally: Tally) -> bool:
    pressure = node.pressure + tally.gas / tally.capacity
    warmth = _blended(np.float64(node.warmth), tally.heat, tally.heat_weight, tally.capacity)
    warmth = min(toward_zero(warmth * _WARMTH_KEPT, _FADE * _WARMTH_STEP), MOST_WARMTH)
    lack = min(_blended(np.float64(node.lack), tally.lack, tally.lack_weight, tally.capacity), 1.0)
    if tally.outdoors:
        pressure = toward_zero(pressure * _PRESSURE_KEPT, _FADE * _PRESSURE_STEP)
        lack = toward_zero(lack * _LACK_KEPT, _FADE * _LACK_STEP)
    before = node.pressure, node.warmth, node.lack, node.vx, node.vy
    node.pressure = _stepped(np.float64(node.pressure), _pressure(pressure), _PRESSURE_STEP)
    node.warmth = _stepped(np.float64(node.warmth), warmth, _WARMTH_STEP)
    node.lack = _stepped(np.float64(node.lack), lack, _LACK_STEP)
    node.vx, node.vy = tally.flow_x / max(tally.area_x, 1.0), tally.flow_y / max(tally.area_y, 1.0)
    return before != (node.pressure, node.warmth, node.lack, node.vx, node.vy)


@helper
def _blended(own: float, total: float, weight: float, capacity: float) -> float:
    """It keeps at least a fifth of its own, or two small nodes could trade their air for ever."""
    return own + (total - weight * own) / max(capacity, 1.25 * weight)


@helper
def _stepped(before: float, after: float, step: float) -> float:
    return 0.0 if abs(after) < step else before if abs(after - before) < step else after


@helper
def _pressure(value: float) -> float:
    return min(max(value, LEAST_PRESSURE), MOST_PRESSURE)
