"""A blast kills the ants within its radius, and throws those beyond it that it reaches."""

import numpy as np
from numpy.typing import NDArray

from sim.actors.ants.ants import within
from sim.actors.ants.state import FATAL_HARM, PER_CELL
from sim.actors.blasts.state import SPENT, Charge
from sim.physics.blasts.strength import REACH
from sim.world.world import World

_THROW = 6 * PER_CELL  # at the charge
_LOFT = 0.6
_STEP = 1.5  # cells; an ant that walks toward a charge would otherwise step through its front


def feel_fronts(world: World) -> None:
    """Cover that shields cells from a front shields ants too."""
    swarm = world.ants.swarm
    for front in world.blasts.fronts:
        near = np.flatnonzero(within(swarm, front.region))
        cells = swarm["y"][near] - front.region.y, swarm["x"][near] - front.region.x
        passed = front.is_passing(front.arrival[cells], _STEP)
        _strike(world, front.charge, near[passed], front.planes.spent[cells][passed] / SPENT)


def feel_charge(world: World, charge: Charge) -> None:
    """For a blast that has no front, and goes through everything."""
    swarm = world.ants.swarm
    dx, dy = swarm["x"] - np.float64(charge.at[0]), swarm["y"] - np.float64(charge.at[1])
    spent = np.sqrt(dx * dx + dy * dy) / (REACH * charge.radius)
    _strike(world, charge, np.flatnonzero(spent < 1), spent[spent < 1])


def _strike(world: World, charge: Charge, which: NDArray[np.intp], spent: NDArray[np.float64]) -> None:
    """`spent` is how much of the blast's reach is used up at each of them."""
    swarm = world.ants.swarm
    killed = which[spent * REACH <= 1]
    swarm["harm"][killed] = np.maximum(swarm["harm"][killed], FATAL_HARM)
    dx, dy = swarm["x"][which] - np.float64(charge.at[0]), swarm["y"][which] - np.float64(charge.at[1])
    distance, speed = np.maximum(np.sqrt(dx * dx + dy * dy), 1), _THROW * (1 - spent) * (1 - spent)
    swarm["vx"][which] = speed * dx / distance
    swarm["vy"][which] = speed * (dy / distance - _LOFT * (world.settings.gravity > 0))
