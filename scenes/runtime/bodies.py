"""A scene's rigid bodies as a runtime hands them to its game."""

from collections.abc import Collection, Iterator, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from scenes.picture.bodies import body_picture
from scenes.runtime.text import Text
from sim.actors.bodies.body import Body
from sim.edits.bodies import AddBody
from sim.edits.edit import Edit
from sim.edits.holding import HoldEdit
from sim.edits.joints import AddJoint
from sim.engine.triggers import with_actions
from sim.model.materials import MaterialTable
from sim.physics.embedded import events
from sim.world.world import World


def fastened(world: World, edits: Sequence[Edit]) -> Collection[str]:
    """The bodies that a joint or a hold keeps in place, now or later. Set free in a game, they would only fall."""

    def names() -> Iterator[str | None]:
        yield from world.bodies.holds
        yield from (body.name for body in world.bodies.all() if world.bodies.joints.on(body.name))
        for edit in with_actions(edits):
            if isinstance(edit, AddJoint):
                yield from (edit.body, edit.to)
            elif isinstance(edit, HoldEdit) or (isinstance(edit, AddBody) and edit.held):
                yield edit.name if isinstance(edit, AddBody) else edit.body

    return {name for name in names() if name}


def as_event(body: Body, materials: MaterialTable, text: Text, tick: int) -> tuple[NDArray[Any], NDArray[Any]]:
    """One `EVENT`, and its cells."""
    rgba, material, (left, top, _, _) = body_picture(body, materials), materials.id_of(body.material), body.frame
    cells: NDArray[Any] = np.zeros(body.lattice_shape, events.CELL)
    filled = body.sprite.planes.ids > 0 if body.sprite else True
    cells["art"], cells["material"] = rgba.view("<u4")[..., 0], material * filled
    fields = {
        **{name: getattr(body, name) for name in ("x", "y", "angle", "vx", "vy", "spin")},
        "mass": body.mass(materials),
        "moment": body.moment(materials),
        "radius": body.radius or 0,
        "centre_x": -left,
        "centre_y": -top,
        "width": cells.shape[1],
        "height": cells.shape[0],
        "type": events.BODY,
        "tick": tick,
        "material": material,
        "name": text.start_of(body.name),
    }
    return np.array([tuple(fields[name] for name in events.EVENT.names or ())], events.EVENT), cells.ravel()
