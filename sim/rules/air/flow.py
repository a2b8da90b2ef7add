"""Air with pressure, velocity, temperature and oxygen.

It is a finite-volume scheme on a staggered grid of blocks, which walls cut into nodes (`geometry`). Pressure, buoyancy,
wind and fans drive the links between nodes (`links`), which move gas, heat and oxygen (`mixing`). Under the open `sky`,
air also trades with the air in front of the scene and behind it, so a disturbance fades. The air then moves what is
light (`carrying`), and breaks walls that are too thin for it (`bursting`).

Friction has a constant part, and very small changes are not made, so air comes exactly to rest, and most of a steady
flow stops changing. A block that has not changed, nor any beside it, is not visited (`waking`).
"""

from sim.model.version import Parameter, Trait, Version
from sim.physics.air.blocks import air_of
from sim.physics.air.puffs import take_puffs
from sim.rules.air import geometry, links, mixing, waking
from sim.rules.air.bursting import burst
from sim.rules.air.carrying import carry
from sim.rules.air.visit import climate_of
from sim.world.record import WorldRecord, value
from sim.world.stage import stage

DRAG = Parameter(
    name="drag", about="The share of its speed that air loses in a tick.", default=0.02, minimum=0.005, maximum=0.5
)
STRENGTH = Parameter(
    name="strength",
    about="The pressure that a wall holds, for each cell of thickness at a hardness of 1.",
    default=1.5,
    minimum=0.1,
    maximum=1_000,
    unit="atm",
)


@stage
def run(world: WorldRecord) -> None:
    air, puffs = air_of(world), take_puffs(world)
    if waking.wake_blocks(world, air, puffs):
        visit, climate = waking.plan_visit(world, air), climate_of(world, value(world, DRAG))
        geometry.survey(world, air, visit)
        mixing.receive(air, visit, puffs)
        links.drive(air, visit, climate)
        world.conducting += mixing.mix(air, visit)
        carry(world, air, visit)
        burst(world, air, visit, value(world, STRENGTH))


VERSION = Version(
    id="flow",
    badge="selectable",
    default_from=2,
    summary="Air has pressure, velocity, temperature and oxygen. It carries smoke, flames and the lightest powders.",
    why="Chimneys draw, fans blow, boilers burst, and a fire can run out of air.",
    flaws=(
        "Detail finer than 8 cells is lost, and there are no eddies. Hot air warms nothing, and neither liquid nor a"
        " piston squeezes air. The top of the world is open to air even when it is closed to matter."
    ),
    choose_when="Fire, steam or wind matter.",
    demo="chimney",
    parameters=(DRAG, STRENGTH),
    traits=(Trait.FLOWS,),
    run=run,
)
