"""How one cell burns, in the grid or in a body. `floor` and `sustain` share all of it but what cooling can do."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from sim.cells.arena import Scratch
from sim.cells.bounds import BY_MATERIAL, FLAG, Bounds
from sim.cells.cell import kind_at, place, properties_at
from sim.cells.grid import FIRE, GAS, LIQUID, POWDER, SHADES, Grid, inside
from sim.cells.layers import PER_KELVIN
from sim.jit.kernel import helper, routine
from sim.model.material import INDESTRUCTIBLE
from sim.physics.air.blocks import air_of, flows
from sim.physics.burning import BURN, LIT, SPENT
from sim.physics.heat.table import all_coded
from sim.physics.heat.units import HOTTEST
from sim.rules.fire.parameters import DEMAND, FLOOR, JITTER, SPREAD
from sim.world.record import (
    WorldRecord,
    dice,
    slot,
    table,
    value,
)
from sim.world.world import World

FUEL = np.dtype(
    [
        *((name, np.int64) for name in ("ignites", "goes_out", "flame", "ember")),  # as in `TEMPERATURE`
        ("pace", np.float64),  # how much of it a tick uses up
        ("catching", np.float64),  # its flammability, or 0 for what cannot be lit
        ("needs_air", np.int64),
        ("demand", np.float64),  # the cells of air whose oxygen it takes to burn away
    ]
)

Fuel = Any
"""A record of `FUEL`."""

_FLAME_KELVIN = 1_300.0  # over a fuel whose `burns_to` has no temperature of its own
_WOOD_DENSITY, _LEAST_HEFT = 0.6, 0.03  # lighter fuel needs less oxygen
_FADE = 50 * PER_KELVIN
_VIGOUR = 0.12
_FLAMES_A_TICK = 0.75
_KNOTTINESS = 6
_CHARRING = 0.6  # the share of its pace at which fuel wastes away with no air
_DEEPEST_ASH = 3
_LICK = 0.11
_OVERSHOOT = 1.3  # how far past its ignition point flames heat a fuel, which cools again before it is next looked at


class BurnRules(NamedTuple):
    fuels: NDArray[Any]  # a `FUEL` for each material id
    floor: int  # the temperature that burning matter never drops under, or 0
    spread: float
    jitter: float
    dice: int
    slot: int  # of `BURN`
    breathes: bool  # whether it goes by the oxygen in flowing air, and not by the cells beside it


def _fuels(world: World) -> NDArray[Any]:
    records = world.settings.materials.records[: len(world.settings.materials)]
    fuels, flames = np.zeros(len(records), FUEL), records["kind"] == FIRE
    own = records["temperature"][np.where(flames, np.arange(len(records)), records["burns_to"])]
    fuels["ignites"], fuels["goes_out"] = all_coded(records["ignites_at"]), all_coded(records["goes_out_at"])
    fuels["flame"] = np.maximum(all_coded(np.where(own > 0, own, _FLAME_KELVIN)), fuels["goes_out"] + 2 * _FADE)
    fuels["pace"], fuels["needs_air"] = SPENT / records["burn_ticks"], records["needs_air"]
    fuels["catching"] = records["flammability"] * (~flames & (records["hardness"] < INDESTRUCTIBLE))
    fuels["ember"] = all_coded(np.array(world.settings.materials.column("smoulders_at")))
    heft = (records["density"] / _WOOD_DENSITY).clip(_LEAST_HEFT, 1) * records["needs_air"]
    fuels["demand"] = heft * world.settings.value("fire", DEMAND)
    return fuels


_VALUES = {
    **dict.fromkeys(("ignites", "goes_out", "flame", "ember"), (1, 2 * HOTTEST)),
    "pace": (SPENT / 60_000, SPENT),
    "catching": (0, 1),
    "needs_air": FLAG,
    "demand": (0, DEMAND.maximum),
}
FUELS = Scratch("fire.fuels", FUEL, _fuels, Bounds(BY_MATERIAL, _VALUES))


@routine
def burn_rules(world: WorldRecord) -> BurnRules:
    """It adds the layer, so read the grid afterwards. A version without `FLOOR` gets 0 for it."""
    floor, spread, jitter = int(np.rint(value(world, FLOOR) * PER_KELVIN)), value(world, SPREAD), value(world, JITTER)
    breathes = value(world, DEMAND) > 0 and flows(air_of(world))
    return BurnRules(table(world, FUELS), floor, spread, jitter, dice(world), slot(world, BURN), breathes)


@helper
def is_air(rules: BurnRules, kind: int) -> bool:
    """Flame counts as air. Smoke and steam do only where oxygen is kept track of."""
    return kind <= FIRE and (kind != GAS or rules.breathes)


@helper
def ash_depth(grid: Grid, x: int, y: int, dx: int, dy: int) -> int:
    """The cells of light powder, such as ash, on one side of a cell. Oxygen gets through a few."""
    for depth in range(_DEEPEST_ASH):
        cover = properties_at(grid, x + (depth + 1) * dx, y + (depth + 1) * dy)
        if cover.kind != POWDER or cover.density >= 1 or cover.flammability:
            return depth
    return _DEEPEST_ASH


@helper
def ignition(rules: BurnRules, fuel: Fuel, shade: int) -> int:
    """Each cell has its own, which goes with its shade."""
    return int(fuel.ignites * (1 + _reluctance(rules, shade)))


@helper
def burn_rate(rules: BurnRules, shade: int) -> float:
    """A cell that is slow to light is slow to burn too, like a knot in wood."""
    return 1 / (1 + min(max(_KNOTTINESS * _reluctance(rules, shade), -0.3), 1.0))


@helper
def _reluctance(rules: BurnRules, shade: int) -> float:
    return rules.jitter * ((shade & (SHADES - 1)) * (2 / (SHADES - 1)) - 1)


@helper
def strength(rules: BurnRules, fuel: Fuel, temperature: int) -> float:
    """How well a lit cell burns, from 0 where it goes out to 1 at 50 K above that."""
    share = min(max((temperature - fuel.goes_out) * (1 / _FADE), 0.0), 1.0)
    return 1.0 if rules.floor else share * share * (3 - 2 * share)


@routine
def is_alight(rules: BurnRules, fuel: Fuel, shade: int, temperature: int, burn: int, in_air: bool) -> bool:
    breathes = in_air or not fuel.needs_air
    if not fuel.catching:
        return False
    if burn & LIT and rules.floor:
        return True
    return breathes and temperature > (
        fuel.goes_out if burn & LIT else max(ignition(rules, fuel, shade), fuel.goes_out)
    )


@routine
def self_heated(rules: BurnRules, fuel: Fuel, temperature: int, ticks: int) -> int:
    """Burning speeds up with temperature, and cannot pass that of the flame. So a cold enough neighbour wins."""
    room = max(fuel.flame - temperature, 0) / (fuel.flame - fuel.goes_out)
    gain = _VIGOUR * ticks * strength(rules, fuel, temperature) * (temperature - fuel.goes_out) * room
    return max(temperature + int(gain), rules.floor)


@routine
def flame_heated(rules: BurnRules, fuel: Fuel, shade: int, temperature: int, flame: int, power: float) -> int:
    """The temperature of an unlit fuel, after a flame beside it has played on it."""
    enough = min(int(ignition(rules, fuel, shade) * _OVERSHOOT), flame)
    gain = int((flame - temperature) * min(_LICK * rules.spread * fuel.catching * power, 1.0))
    return max(temperature, min(temperature + gain, enough))


@helper
def fraction(luck: int, nth: int) -> float:
    """One of five numbers from 0 to 1 in 64 random bits."""
    return ((luck >> 12 * nth & 0xFFF) + 0.5) * (1 / 0x1000)


@helper
def used(fuel: Fuel, power: float, luck: int) -> int:
    """How much a cell uses up, out of `SPENT`. It varies, so that no two cells go together."""
    return int(fuel.pace * power * (0.5 + fraction(luck, 0)) + fraction(luck, 1))


@helper
def bathes(grid: Grid, heat: int, fuel: Fuel, x: int, y: int) -> bool:
    """Whether a cell, such as lava or its crust, is hot enough to char a fuel. `heat` is a slot."""
    kind = kind_at(grid, x, y)
    smothers = inside(grid, x, y) and kind >= LIQUID and kind != POWDER and not properties_at(grid, x, y).flammability
    return smothers and grid.wide[heat, place(grid, x, y)] > fuel.ignites


@helper
def charred(fuel: Fuel, temperature: int, burn: int, ticks: int) -> int:
    """The `BURN` of unlit fuel that such a cell keeps from the air, some ticks later."""
    if not fuel.catching or temperature < fuel.ignites:
        return burn
    burn += 4 * max(int(fuel.pace * _CHARRING * ticks / 4), 1)
    return burn if burn < SPENT else LIT | SPENT


@helper
def flares(power: float, luck: int) -> bool:
    """Whether a burning cell sheds a flame."""
    return fraction(luck, 2) < _FLAMES_A_TICK * power
