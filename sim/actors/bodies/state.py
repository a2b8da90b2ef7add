"""The rigid bodies, as plain data."""

from typing import Annotated

from msgspec import Meta, Struct

from sim.actors.bodies.body import Body
from sim.actors.bodies.holds import Holds
from sim.actors.bodies.joint import MAX_JOINTS, Joint
from sim.actors.bodies.magnetised import AllMagnetised
from sim.base.limits import MAX_BODIES


class BodiesState(Struct, frozen=True, omit_defaults=True):
    bodies: Annotated[tuple[Body, ...], Meta(max_length=MAX_BODIES)] = ()
    holds: Holds = ()
    magnetised: AllMagnetised = ()
    joints: Annotated[tuple[Joint, ...], Meta(max_length=MAX_JOINTS)] = ()
