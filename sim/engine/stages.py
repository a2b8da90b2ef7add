"""The stages of a tick, in order. A new family needs a line here, and nothing else outside its folder."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from operator import attrgetter
from typing import Literal, NamedTuple

from sim.cells.grid import LIQUID
from sim.cells.layers import TEMPERATURE, Layer
from sim.model.settings import Settings
from sim.model.version import Embedded, Family, Trait
from sim.physics import walls
from sim.physics.burning import BURN
from sim.physics.holding import grip
from sim.physics.tissue.finder import has_life
from sim.rules import (
    air,
    ants,
    blast,
    collider,
    coupling,
    debris,
    erosion,
    fading,
    fire,
    fracture,
    gas,
    heat,
    liquid,
    magnetics,
    playtest,
    powder,
    reactions,
    regrowth,
    scheduler,
    sea,
    settling,
    sleep,
    sources,
    stiffness,
    tissue,
    wetting,
)
from sim.rules.blast.vented import GUSTS, stir_air
from sim.rules.coupling.unified import raise_walls
from sim.rules.fracture import wear
from sim.rules.heat import impacts, merging, radiation
from sim.rules.magnetics.model import attract
from sim.rules.stiffness import rigid
from sim.rules.stiffness.powder import restore_under_solids, wall_off_solids
from sim.rules.wetting import binding
from sim.world.turn import Turn
from sim.world.world import World

Phase = Literal["sim", "phys", "box2d"]


@dataclass(frozen=True)
class Holds:
    """A stage's `needs` that a game's runtime can answer too: a layer, and perhaps some cell of a kind."""

    layer: Layer
    kind: int | None = None

    def __call__(self, world: World) -> bool:
        return self.layer in world.cells.slots and (self.kind is None or world.cells.may_hold(self.kind))


class Stage(NamedTuple):
    name: str
    phase: Phase  # the profiler's heading for it
    run: Callable[[Turn], None] | None = None  # None for a family, whose chosen version runs
    part_of: str = ""  # the family that its time is counted under, if that has another name
    family: Family | None = None  # the one that it brings to the catalogue
    needs: Callable[[World], object] | None = None  # false when it has nothing to do
    when: Callable[[Settings], bool] | None = None  # false for the settings under which it has no part in the tick
    embedded: Embedded = Embedded()  # a runtime asks `needs` only if that is `Holds`, so no other may change a result

    @classmethod
    def of(cls, family: Family, phase: Phase) -> "Stage":
        return cls(family.name, phase, family=family)


def _step_bodies(turn: Turn) -> None:
    if turn.world.bodies.holds:
        grip(turn.world)
    bodies = turn.world.bodies
    before = bodies.all()
    bodies.step()
    rigid.rebound(turn.world)
    if before:
        impacts.heat(turn.world, before)


def _with(family: str, trait: Trait) -> Callable[[Settings], bool]:
    return lambda settings: settings.has(family, trait)


def _makes_wisps(settings: Settings) -> bool:
    return settings.has("fire", Trait.BREATHES) or _VENTS(settings) or _RADIANT(settings)


def _walled(family: Family, needs: Callable[[World], object]) -> tuple[Stage, ...]:
    """A family's stage outside coupling's, in which bodies and solids are walls if that unifies."""
    raising = Stage(f"walls for {family.name}", "sim", raise_walls, "coupling", needs=needs, when=_UNIFIED)
    return raising, Stage.of(family, "sim"), _lifting(_UNIFIED)


def _lifting(when: Callable[[Settings], bool]) -> Stage:
    return Stage("lifting", "sim", walls.lift, "coupling", needs=walls.are_up, when=when)


def _not_unified(settings: Settings) -> bool:
    return not _UNIFIED(settings)


_UNIFIED, _RADIANT = _with("coupling", Trait.UNIFIES), _with("heat", Trait.RADIATES)
_VENTS, _WARM_LIQUID = _with("blast", Trait.VENTS), Holds(TEMPERATURE, LIQUID)
_SOLIDS = attrgetter("solids.cells.size")

STAGES = (
    Stage.of(scheduler.FAMILY, "sim"),
    Stage("sea wall", "sim", sea.build_wall, "sea", needs=attrgetter("core.fields.has_sea")),
    Stage.of(regrowth.FAMILY, "sim"),
    *_walled(tissue.FAMILY, has_life),  # before anything cuts terrain, because it keeps all changes so far from debris
    Stage("sources", "sim", sources.run, needs=attrgetter("settings.sources")),
    Stage("sea", "sim", sea.run, needs=attrgetter("core.fields.has_sea")),
    Stage.of(heat.FAMILY, "sim"),  # before fire, which has the last word on how hot burning matter is
    Stage.of(wetting.FAMILY, "sim"),  # between the two, so that damp fuel has spent its heat on drying
    Stage.of(fire.FAMILY, "sim"),  # before anything moves, so that water quenches what it touches
    Stage("reactions", "sim", reactions.run),
    Stage.of(magnetics.FAMILY, "sim"),  # before coupling, which has to know how bodies are pulled
    Stage.of(coupling.FAMILY, "sim"),
    Stage("attraction", "sim", attract, "magnetics"),  # while bodies are walls
    Stage("binding", "sim", binding.run, "wetting", when=_with("wetting", Trait.BINDS)),
    Stage("shoring", "sim", wall_off_solids, "stiffness", needs=_SOLIDS, when=_not_unified),
    Stage.of(powder.FAMILY, "sim"),
    Stage("unshoring", "sim", restore_under_solids, "stiffness", needs=_SOLIDS),  # only powder sees solids as walls
    Stage("weighing heat", "sim", merging.before_liquid, "heat", needs=_WARM_LIQUID, when=_RADIANT),
    Stage.of(liquid.FAMILY, "sim"),
    Stage("settling heat", "sim", merging.after_liquid, "heat", needs=_WARM_LIQUID, when=_RADIANT),
    Stage.of(erosion.FAMILY, "sim"),  # while bodies are walls
    _lifting(_not_unified),
    Stage("fading", "sim", fading.run, "fire", needs=Holds(BURN), when=_makes_wisps),
    Stage(
        "radiation", "sim", radiation.run, "heat", needs=Holds(TEMPERATURE), when=_RADIANT, embedded=radiation.EMBEDDED
    ),
    Stage("gusts", "sim", stir_air, "blast", needs=attrgetter("blasts.fronts"), when=_VENTS, embedded=GUSTS),
    Stage.of(air.FAMILY, "sim"),
    Stage.of(gas.FAMILY, "sim"),
    _lifting(_UNIFIED),
    Stage("settling", "sim", settling.run),  # after all that moves cells, to see which stayed still
    Stage("sleep", "sim", sleep.run),  # after this, cells change as they do in an edit: by painting, not by marks
    *_walled(ants.FAMILY, attrgetter("ants.swarm.size")),
    Stage.of(playtest.FAMILY, "sim"),
    Stage.of(blast.FAMILY, "sim"),  # after all that lays charges
    Stage.of(stiffness.FAMILY, "sim"),  # before rigid bodies move, because it pushes them
    Stage("fracture", "sim", wear.run, family=fracture.FAMILY, needs=_SOLIDS),  # versions run inside `stiffness`
    Stage.of(debris.FAMILY, "phys"),  # after all that cuts terrain
    Stage.of(collider.FAMILY, "phys"),
    Stage("bodies", "box2d", _step_bodies),
)


def by_phase(seconds: Mapping[str, float]) -> dict[str, float]:
    """Adds up the times of the stages under each heading."""
    totals = {"sim": 0.0, "phys": 0.0, "box2d": 0.0}
    for stage in STAGES:
        totals[stage.phase] += seconds.get(stage.name, 0.0)
    return totals
