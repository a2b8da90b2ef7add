"""What loose matter does to bodies in the present tick. The `coupling` family fills it in, by the bodies' names."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from sim.actors.bodies.bed_joints import Bed
from sim.actors.bodies.space import Force


@dataclass
class Loads:
    forces: Mapping[str, Force] = field(default_factory=dict)
    supports: Mapping[str, Sequence[float]] = field(default_factory=dict)  # see `Body.support`
    beds: Mapping[str, Bed] = field(default_factory=dict)

    def with_forces(self, others: Mapping[str, Force]) -> Mapping[str, Force]:
        both = dict(self.forces)
        for name, (x, y, torque) in others.items():
            own = both.get(name, Force())
            both[name] = Force(own.x + x, own.y + y, own.torque + torque)
        return both
