"""The flow between nodes. A link is a run of open cells that face each other across the side of a block."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sim.actors.air.state import BLOCK, PARTS, PER_SPEED, TOP_SPEED
from sim.jit.bits import count, first, signed
from sim.jit.kernel import helper, routine
from sim.physics.air.blocks import Atmosphere, Node
from sim.rules.air.geometry import column_of
from sim.rules.air.visit import OUTSIDE, Climate, Tally, Visit, toward_zero

_ACROSS, _DOWN = range(2)
_SOUND = 4.0  # cells a tick. The scheme is stable up to 5.6
_LIFT = 2.5  # times true buoyancy, which the coarse blocks would mix away
_STICKING, _LEAST_CHANGE = 3 / PER_SPEED, 2
_LEAST_SHARE = 0.002  # a smaller change of a velocity is not made
_WIND_GRIP, _FAN_GRIP = 0.06, 0.5  # the share of the way to their speed, in a tick
_HEAT_SPREAD, _OXYGEN_SPREAD = 0.12, 1.6  # the cells of air that are traded in a tick, for each cell of a link
_DRAUGHT = 3  # cells: oxygen gets through a narrower gap as if it were nearly so much wider


class _End(NamedTuple):
    node: Node
    tally: Tally


@routine
def drive(air: Atmosphere, visit: Visit, climate: Climate) -> None:
    """Gives each link its new velocity, and tallies what it carries."""
    for nth, each in enumerate(visit.blocks):
        for axis in range(2):
            other = each.block + (air.pitch if axis else 1)
            at = signed(visit.positions[other])
            listed = at < len(visit.blocks) and visit.blocks[at].block == other
            if listed and (each.moves or visit.blocks[at].moves) and _drive_side(air, visit, climate, nth, at, axis):
                visit.changed[each.block] = visit.changed[other] = 1


@helper
def _drive_side(air: Atmosphere, visit: Visit, climate: Climate, here: int, there: int, axis: int) -> bool:
    """Returns whether any velocity changed."""
    block, other, linked, changed = visit.blocks[here].block, visit.blocks[there].block, 0, False
    faces = air.faces[block, axis]
    for part in range(PARTS):
        if not air.nodes[part, block].cells:
            break
        side = _edge(air.nodes[part, block].cells, axis, BLOCK - 1)
        for facing in range(PARTS):
            if not (side and air.nodes[facing, other].cells):
                break
            pairs = side & _edge(air.nodes[facing, other].cells, axis, 0)
            near = _End(air.nodes[part, block], visit.tallies[here, part])
            far = _End(air.nodes[facing, other], visit.tallies[there, facing])
            linked, side = linked | pairs, side & ~pairs
            while pairs:
                run = pairs & ~(pairs + (1 << first(pairs)))
                changed |= _drive_link(faces[first(run) : first(run) + count(run)], near, far, axis, climate)
                pairs &= ~run
    for nth in range(0 if linked == 0xFF else BLOCK):
        if faces[nth] and not linked >> nth & 1:
            faces[nth], changed = 0, True
    return changed


@helper
def _edge(cells: int, axis: int, line: int) -> int:
    """One column or row of a block, as eight bits."""
    return cells >> BLOCK * line & 0xFF if axis == _DOWN else column_of(cells, line)


@helper
def _drive_link(faces: NDArray[np.int16], near: _End, far: _End, axis: int, climate: Climate) -> bool:
    total = differences = 0
    for face in faces:
        total += face
    before = total / len(faces)
    after = int(np.rint(PER_SPEED * _accelerated(before / PER_SPEED, near, far, axis, climate)))
    after = int(before) if after and abs(after - before) <= _LEAST_CHANGE + _LEAST_SHARE * abs(before) else after
    for nth in range(len(faces)):
        differences, faces[nth] = differences | faces[nth] ^ after, after
    _tally(near, far.node, axis, len(faces), after / PER_SPEED, -1)
    _tally(far, near.node, axis, len(faces), after / PER_SPEED, 1)
    return differences != 0


@helper
def _accelerated(speed: float, near: _End, far: _End, axis: int, climate: Climate) -> float:
    upwind = near if speed > 0 else far
    coming = climate.wind * (axis == _ACROSS)
    if upwind.tally.outdoors != OUTSIDE:
        coming = np.float64(upwind.node.vy if axis == _DOWN else upwind.node.vx)
    speed += min(abs(speed) * (2 / BLOCK), 0.5) * (coming - speed)
    speed += _SOUND * _SOUND / BLOCK * (np.float64(near.node.pressure) - np.float64(far.node.pressure))
    if axis == _DOWN:
        warmth = (np.float64(near.node.warmth) + np.float64(far.node.warmth)) / 2
        speed -= _LIFT * climate.gravity * warmth / (climate.ambient + abs(warmth))
    fan = near.tally.fan + far.tally.fan
    if fan:
        thrust = near.tally.fan_y + far.tally.fan_y if axis == _DOWN else near.tally.fan_x + far.tally.fan_x
        speed += _FAN_GRIP * min(fan / BLOCK, 1.0) * (thrust / fan - speed)
    calm, grip = 0.0, climate.drag
    if climate.wind and near.tally.outdoors and far.tally.outdoors:
        calm, grip = climate.wind * (axis == _ACROSS), grip + _WIND_GRIP
    return min(max(calm + toward_zero((speed - calm) * (1 - grip), _STICKING), -TOP_SPEED), TOP_SPEED)


@helper
def _tally(end: _End, other: Node, axis: int, area: int, speed: float, inward: int) -> None:
    tally, flow = end.tally, area * speed
    inflow = max(inward * flow, 0.0)
    heat, lack = inflow + _HEAT_SPREAD * area, inflow + _OXYGEN_SPREAD * min(area + _DRAUGHT, 2 * area, BLOCK)
    tally.gas += inward * flow
    tally.heat_weight, tally.heat = tally.heat_weight + heat, tally.heat + heat * other.warmth
    tally.lack_weight, tally.lack = tally.lack_weight + lack, tally.lack + lack * other.lack
    if axis == _DOWN:
        tally.area_y, tally.flow_y = tally.area_y + area, tally.flow_y + flow
    else:
        tally.area_x, tally.flow_x = tally.area_x + area, tally.flow_x + flow
