"""Which of a body's materials are too hot to be magnetic. Each goes by the mean temperature of its cells."""

import numpy as np

from sim.actors.bodies.body import Body
from sim.actors.bodies.lattice import lattice_of
from sim.physics.heat.temperatures import in_body
from sim.world.world import World


class CuriePoints:
    def __init__(self, world: World) -> None:
        self._world = world
        self._known: dict[object, frozenset[str]] = {}  # by all that the answer depends on

    def passed_by(self, bodies: list[Body]) -> dict[str, frozenset[str]]:
        """The hot materials of each body that has any."""
        known, self._known, found = self._known, {}, {}
        for body in bodies:
            key = body.sprite or (body.material, body.radius, body.size), body.warmth
            self._known[key] = hot = known[key] if key in known else self._hot(body)
            if hot:
                found[body.name] = hot
        return found

    def _hot(self, body: Body) -> frozenset[str]:
        table = self._world.settings.materials
        ids, kelvins = lattice_of(body, table).ids, in_body(self._world, body)
        numbers = np.unique(ids[ids > 0]).tolist()
        curie = table.records["curie_kelvin"]
        return frozenset(table.names[number] for number in numbers if kelvins[ids == number].mean() >= curie[number])
