"""Edits that add and remove ants.

Neither looks at cells. Saving folds the paintings of tick 0 into the start, and so puts them before these.
"""

import hashlib
import math
from typing import Annotated

import numpy as np
from msgspec import Meta

from sim.actors.ants.ants import within
from sim.actors.ants.state import ACROSS, ANT, MAX_ANTS
from sim.base.units import Point, Radius
from sim.edits.edit import Edit
from sim.edits.painting import BrushShape, Stroke
from sim.world.world import World


class AddAnts(Edit, frozen=True, kw_only=True, tag="ants"):
    at: Point  # the centre cell, as of a `circle`
    count: Annotated[int, Meta(ge=0, le=MAX_ANTS)]
    radius: Radius = 0.0  # of the circle that they are scattered over

    def apply(self, world: World) -> None:
        key = f"{world.settings.seed} {world.tick} {len(world.ants.swarm)}".encode()
        draws = 2 * self.count + 32
        luck = np.frombuffer(hashlib.shake_128(key).digest(8 * draws), "<u2").reshape(4, draws)
        offsets = (luck[:2] + 0.5) / 0x8000 - 1
        offsets = offsets[:, (offsets * offsets).sum(axis=0) <= 1]
        ants = np.zeros(self.count, ANT)
        for axis, centre, offset in zip("xy", self.at, offsets, strict=True):
            ants[axis] = math.floor(centre + 0.5) + np.rint(np.resize(offset, self.count) * self.radius)
        ants["temper"] = luck[2, : self.count]
        ants["heading"] = ants["last_step"] = ants["step_before"] = luck[3, : self.count] % len(ACROSS)
        world.ants.add(ants)


class RemoveAnts(Edit, frozen=True, kw_only=True, tag="remove_ants"):
    """Removes the ants that a `stroke` would cover, with their loads."""

    points: Annotated[tuple[Point, ...], Meta(min_length=1)]
    radius: Radius = 0.0
    brush: BrushShape = "round"

    def apply(self, world: World) -> None:
        stroke = Stroke(material="air", tick=self.tick, points=self.points, radius=self.radius, brush=self.brush)
        swarm = world.ants.swarm
        hit = np.zeros(len(swarm), np.bool_)
        for tile, where in stroke.covered(world.cells.region):
            near = within(swarm, tile)
            hit[near] = where[swarm["y"][near] - tile.y, swarm["x"][near] - tile.x]
        world.ants.remove(hit)
