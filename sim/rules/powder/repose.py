"""Grains with a speed, which pile at their material's angle of repose.

A grain accelerates as it falls and sinks at a terminal rate (`speed`, `falling`). Where it lands too steeply (`slopes`)
it rolls downhill (`rolling`), and a face that is far too steep gives way in slabs (`slumping`).
"""

from sim.model.version import Trait, Version
from sim.rules.powder.motion import move
from sim.world.record import WorldRecord
from sim.world.stage import stage


@stage
def run(world: WorldRecord) -> None:
    if world.gravity:
        move(world, 0)


VERSION = Version(
    id="repose",
    badge="default",
    summary="Grains accelerate as they fall, slow in liquid, and pile at their material's angle.",
    why="Sand, snow and gravel should not all make the same heap, nor fall at one speed.",
    flaws="Grains do not stick together, so no tunnel stands in any powder.",
    choose_when="Nearly always.",
    demo="angles-of-repose",
    traits=(Trait.CAVES_IN,),
    run=run,
)
