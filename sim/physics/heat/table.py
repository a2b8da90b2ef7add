"""What the kernels of heat need to know of each material, in the units of the layers."""

from typing import Annotated, Any

import numpy as np
from numpy.typing import NDArray

from sim.cells.arena import Scratch
from sim.cells.bounds import BY_MATERIAL, FLAG, Bounds
from sim.cells.layers import PER_KELVIN, coded
from sim.model.material import INDESTRUCTIBLE
from sim.model.version import Parameter
from sim.physics.heat.units import HOTTEST, MOST_LATENT, PER_CAPACITY, PER_LATENT
from sim.world.world import World

Thermal = Any
"""A record of `THERMAL`."""

THERMAL = np.dtype(
    [
        ("capacity", np.int64),
        ("root", np.float64),  # of its conductivity
        ("share", np.float64),  # of the gap between two full cells of it, that each closes in a tick
        ("fresh", np.int64),  # the temperature that a stored 0 stands for
        ("blank", np.int64),  # the temperature that is stored as 0, or `_NEVER`
        ("held", np.int64),  # whether contact leaves it as it is
        *((name, np.int64) for name in ("low", "high")),  # between these it keeps its phase
        *((name, np.int64) for name in ("to_cool", "to_heat")),  # the `LATENT` that each change takes
    ]
)

Table = Annotated[NDArray[Any], THERMAL]
"""A `THERMAL` for each material id."""

RATE = Parameter(name="rate", about="Multiplies every conductivity.", default=1.0, minimum=0.01, maximum=100.0)

UNBOUNDED = 1 << 40

_NEVER = -1


def table_of(world: World) -> Table:
    return world.core[THERMALS]


def _compiled(world: World) -> Table:
    materials, ambient = world.settings.materials, coded(world.settings.ambient)
    rate = world.settings.value("heat", RATE)
    records = materials.records[: len(materials)]
    table, mutable = np.zeros(len(records), THERMAL), records["hardness"] < INDESTRUCTIBLE
    table["capacity"] = np.round(records["heat_capacity"] * PER_CAPACITY)
    table["root"] = np.sqrt(conductivity := records["conductivity"] * (PER_CAPACITY * rate))
    table["share"] = conductivity / (table["capacity"] + conductivity) * (records["keeps_temperature"] == 0)
    table["fresh"] = np.where(records["temperature"] > 0, all_coded(records["temperature"]), ambient)
    table["held"] = records["keeps_temperature"] | (np.arange(len(records)) == 0)
    for link, bound, cost, sign in (("cools", "low", "to_cool", -1), ("heats", "high", "to_heat", 1)):
        changes = [getattr(each, f"{link}_to") not in (None, name) for name, each in materials.items()]
        table[bound] = np.where(
            mutable & changes & (table["held"] == 0), all_coded(records[f"{link}_at"]), sign * UNBOUNDED
        )
        joules = sign * (records["latent_heat"][records[f"{link}_to"]] - records["latent_heat"])
        steps = joules * PER_CAPACITY / table["capacity"] * (PER_KELVIN / PER_LATENT)
        table[cost] = np.round(steps).clip(0, MOST_LATENT)
    at_ease = (table["fresh"] == ambient) & (table["low"] <= ambient) & (ambient <= table["high"])
    table["blank"] = np.where(at_ease, ambient, _NEVER)
    return table


_VALUES = {
    "capacity": (1, 10 * PER_CAPACITY),
    "root": (0, 100),
    "share": (0, 1),
    "held": FLAG,
    "fresh": (1, HOTTEST),
    "blank": (_NEVER, HOTTEST),
    "low": (-UNBOUNDED, HOTTEST),
    "high": (1, UNBOUNDED),
    **dict.fromkeys(("to_cool", "to_heat"), (0, MOST_LATENT)),
}
THERMALS = Scratch("heat.table", THERMAL, _compiled, Bounds(BY_MATERIAL, _VALUES))


def all_coded(kelvins: NDArray[np.float64]) -> NDArray[np.int64]:
    return np.maximum(np.round(kelvins * PER_KELVIN), 1).astype(np.int64)


def unstable(table: Table) -> NDArray[np.bool_]:
    """The materials that have something to do when they are fresh: lava, or water in a frost."""
    return table["blank"] == _NEVER
