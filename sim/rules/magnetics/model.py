"""What the versions share. Each is a `Model`: a law for the field, and how matter answers it.

Bodies are pulled before `coupling`, which has to know of that. Loose matter is drawn after it, while bodies are walls.
"""

from collections.abc import Callable
from dataclasses import dataclass

from sim.actors.bodies.body import Body
from sim.cells.grid import STATIC
from sim.cells.presence import present
from sim.model.version import Parameter
from sim.physics.remanence import REMANENCE
from sim.rules.magnetics.attraction import Attraction
from sim.rules.magnetics.body_forces import BodyForces, release_the_hot
from sim.rules.magnetics.field.law import DIRECT, FieldLaw
from sim.rules.magnetics.field.sources import Sources, SourceSet
from sim.rules.magnetics.hysteresis import magnetise
from sim.rules.magnetics.induction import INDUCED, Induction
from sim.world.turn import Turn
from sim.world.world import World

FAMILY = "magnetics"

STRENGTH = Parameter(
    name="strength",
    about="How hard a field pulls on bodies and loose matter.",
    default=1.0,
    minimum=0.1,
    maximum=10.0,
)


@dataclass(frozen=True, kw_only=True)
class Model:
    law: Callable[[Turn], FieldLaw] = lambda _: DIRECT
    chaining: float = 1.0  # how hard loose cells pull on each other
    retention: Callable[[Turn], float] = lambda _: 0.0  # the share of its magnetisation that matter keeps
    saturation: Callable[[Turn], float] = lambda _: 0.0  # of loose matter, in tesla. At 0 it makes no field
    warm_bodies: bool = False  # whether a body's Curie point goes by its own temperature

    def __call__(self, turn: Turn) -> None:
        if Magnetism in turn.world.scratch or turn.scratch(_Watch).sees_magnets():
            turn.scratch(Magnetism).pull(turn)


class Magnetism:
    """Once it exists it must see every tick, or `MagneticCells` would miss a change."""

    def __init__(self, world: World) -> None:
        run, turn = world.settings.version(FAMILY).run, Turn(world, FAMILY)
        model = run if isinstance(run, Model) else Model()
        self._retention = model.retention(turn)
        self.sources = Sources(world, model.law(turn), keeps=self._retention > 0, warm_bodies=model.warm_bodies)
        saturation, self._warm_bodies = model.saturation(turn), model.warm_bodies
        self._induction = Induction(world, self.sources.magnetic, saturation) if saturation else None
        self.attraction = Attraction(world, self.sources.magnetic, turn[STRENGTH], model.chaining, self._retention)
        self._puller = BodyForces(world, turn[STRENGTH], keeps=self._retention > 0)

    def pull(self, turn: Turn) -> None:
        source_set = self.sources.now()
        if self._warm_bodies:
            release_the_hot(turn.world, source_set)
        self._puller.pull(source_set)
        if self._retention:
            magnetise(turn.world, source_set, self._retention)
        self.attraction.follow(source_set.field)
        if self._induction:
            self._induction.induce(source_set)

    def seen(self) -> SourceSet:
        """With the whole field, and not only the part that pulls."""
        source_set = self.sources.now()
        return self._induction.with_loose_matter(source_set) if self._induction else source_set


def attract(turn: Turn) -> None:
    """The stage that moves loose matter, and holds it against the rules for powder and liquid."""
    if magnetism := turn.world.scratch.get(Magnetism):
        magnetism.attraction.attract(turn)


def sources_of(world: World) -> SourceSet | None:
    """For looking between ticks. It is None if there can be no field."""
    if Magnetism not in world.scratch and not world.cached(_Watch).sees_magnets():
        return None
    if isinstance(world.settings.version(FAMILY).run, Model):
        return world.cached(Magnetism).seen()
    return Sources(world, DIRECT).now()  # a rule of the user's own would not keep them up to date


class _Watch:
    """Tells at little cost that a world has no magnet."""

    def __init__(self, world: World) -> None:
        table = world.settings.materials
        self._world = world
        self._names = {name for name, each in table.items() if each.magnet_tesla}
        self._fixed = present((table.records["magnet_tesla"] > 0) & (table.records["kind"] == STATIC))
        self._bodies: tuple[Body, ...] = ()

    def sees_magnets(self) -> bool:
        world = self._world
        if self._fixed.of(world.cells.grid).size:
            return True
        if (bodies := world.bodies.all()) is not self._bodies:
            for body in bodies:
                if body.material in self._names or (body.sprite and not self._names.isdisjoint(body.sprite.materials)):
                    return True
            self._bodies = bodies
        return bool(world.bodies.magnetised) or REMANENCE in world.cells.slots or INDUCED in world.cells.slots
