"""How much each pipe carries for a given pressure: inertia, friction, buoyancy and Torricelli's law.

Pressure is in cells of water, so at height y in a stratum it is `pressure + density * y`.
"""

import math
from typing import Any

from numpy.typing import NDArray

from sim.base.units import WATER_FLOW_DISTANCE
from sim.cells.cell import kind_at, material_at
from sim.cells.grid import POWDER, Grid
from sim.jit.kernel import helper
from sim.physics.liquid.standing import is_standing
from sim.rules.liquid.pressure.air import CLOSED
from sim.rules.liquid.pressure.pipes import LINK, PUDDLE, Pipe
from sim.rules.liquid.pressure.strata import Node

_LEAST_CONTRAST = 0.02
_WALL_FRICTION = 0.02
_QUICKEST_SLOSH = 0.04  # radians a tick; a small pool is damped no harder than one that sloshes at this rate
_HOLE_LENGTH = 8
_TRICKLE = 0.01  # cells a tick; a slower current carries no momentum worth following
_RITTER_DEPTH = 4 / 9  # of the water at a dam that has just gone, as a share of the depth behind it


@helper
def carry_momentum(nodes: NDArray[Any], pipes: NDArray[Any]) -> None:
    """Follows the currents downstream, rightward and then leftward, so that they may cross several cells in a tick."""
    for turn in range(2 * pipes.size):
        way = int(turn >= pipes.size)
        pipe = pipes[2 * pipes.size - 1 - turn if way else turn]
        speed = -pipe.speed if way else pipe.speed
        if pipe.kind != LINK:
            continue
        source, target = (nodes[pipe.b], nodes[pipe.a]) if way else (nodes[pipe.a], nodes[pipe.b])
        if _is_channel(pipe, source, target) and (speed > _TRICKLE or source.inflow[way]):
            mass = _mass(source, target)
            speed = (speed * mass + source.momentum[way]) / (mass + source.inflow[way])
            if speed > 0:
                pipe.area = (pipe.area + source.inflow[way]) / (1 + speed)
        if speed > _TRICKLE:
            target.inflow[way] += pipe.area * speed
            target.momentum[way] += pipe.area * speed * speed


@helper
def size_link(grid: Grid, pipe: Pipe, left: Node, right: Node, width: int, gravity: float, damping: float) -> None:
    """Friction follows the slowest wave of a pool `width` wide, so pools of every size settle in a few swings."""
    speed = pipe.speed
    friction = 2 * damping * min(math.pi * math.sqrt(gravity * pipe.area) / width, _QUICKEST_SLOSH)
    if _is_channel(pipe, left, right):
        mass = _mass(left, right)
        speed = (speed * mass + left.momentum[0] - right.momentum[1]) / (mass + left.inflow[0] + right.inflow[1])
        friction += abs(speed) * (_step_loss(left, right) if speed > 0 else _step_loss(right, left))
    else:
        leaves_pipe = pipe.gated or (right if speed > 0 else left).air != CLOSED
        friction += abs(speed) * (_WALL_FRICTION / max(pipe.area, 1.0) + 0.5 * leaves_pipe)
    passage = pipe.area / (1 + friction + viscosity(grid, left))
    pipe.conductance, pipe.bias = passage * gravity / left.density, passage * speed


@helper
def size_surface(pipe: Pipe, node: Node, density_over: float) -> None:
    """It rises until the pressures on its two sides agree."""
    contrast = node.density - density_over
    pipe.conductance = 1 / max(contrast, _LEAST_CONTRAST * node.density)
    pipe.bias = pipe.conductance * contrast * node.level


@helper
def size_opening(grid: Grid, pipe: Pipe, node: Node, summit: float, gravity: float) -> None:
    """The speed is sqrt(u² + 2gh), made linear in the pressure about the depth h under the surface that feeds it."""
    way, approach, exposed = int(pipe.dx < 0), 0.0, node.air != CLOSED and not node.nozzle
    if pipe.dx and exposed:
        if pipe.area > 1 and slumps(grid, node, pipe):
            pipe.area *= _RITTER_DEPTH
        if node.inflow[way] > (0.0 if pipe.area else PUDDLE if pipe.bottom == node.bottom else math.inf):
            approach = node.momentum[way] / node.inflow[way]
            share = min(2 * (pipe.bottom - pipe.top) / (node.bottom - node.top), 1.0)
            pipe.area = (pipe.area + share * node.inflow[way]) / (1 + approach)
    depth = max(pipe.height - node.surface, 0.01) if exposed else max(pipe.height - summit, 0.5)
    drag = _HOLE_LENGTH * viscosity(grid, node)
    resistance = (math.sqrt(approach * approach + 2 * gravity * depth) + approach) / 2 + drag
    pipe.conductance = pipe.area * gravity / (node.density * resistance)
    pipe.bias = pipe.area * approach / (1 + drag) + pipe.conductance * node.density * pipe.height


@helper
def slumps(grid: Grid, node: Node, pipe: Pipe) -> bool:
    """Whether an opening is a face that runs out over the ground, and not a spill: it is taller than the drop."""
    x = node.x + pipe.dx
    for y in range(pipe.bottom, pipe.bottom + 1 + (pipe.bottom - pipe.top) // 2):
        if y > grid.height or kind_at(grid, x, y) >= POWDER or is_standing(grid, x, y):
            return y <= grid.height and (kind_at(grid, x, y) >= POWDER or material_at(grid, x, y) == node.material)
    return False


@helper
def viscosity(grid: Grid, node: Node) -> float:
    """Friction, a tick. Liquid that flows as far as water has none."""
    excess = max(WATER_FLOW_DISTANCE / max(grid.materials[node.material].flow_distance, 1) - 1, 0.0)
    return 0.03 * excess * excess


@helper
def _is_channel(pipe: Pipe, one: Node, other: Node) -> bool:
    """Whether a link has a free surface. One that does not pays for its speed once, where it leaves the pipe."""
    return one.air != CLOSED and other.air != CLOSED and not pipe.gated


@helper
def _step_loss(source: Node, target: Node) -> float:
    """The head, in u²/g, that it takes to speed up onto a step. Unpaid, it drives a current round a sunken ledge."""
    step = source.floor - target.floor
    blocked = step / max(source.floor - source.level, step) if step > 0 else 0.0
    return 0.5 * blocked * blocked


@helper
def _mass(one: Node, other: Node) -> float:
    return (one.floor - one.level + other.floor - other.level) / 2
