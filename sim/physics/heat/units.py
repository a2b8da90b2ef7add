"""How temperatures are stored, and whether they spread."""

from sim.cells.layers import NO_SLOT, PER_KELVIN, TEMPERATURE, Layer
from sim.jit.kernel import helper
from sim.world.record import WorldRecord, find_slot

HOTTEST = 100_000 * PER_KELVIN

LATENT = Layer("latent_heat", 16)
"""The heat that a cell has put toward a change of phase, as the warming that it stands for. It is signed."""

PER_LATENT = PER_KELVIN // 16
"""One step of `LATENT`, in those of `TEMPERATURE`."""

MOST_LATENT = 0x7FFF

PER_CAPACITY = 10
"""Heat capacities are whole tenths, so that energy is a whole number."""

VISIBLE = 650 * PER_KELVIN
"""Nothing cooler than this glows, so its changes need no repainting."""


@helper
def shared_slot(world: WorldRecord) -> int:
    """The slot of `TEMPERATURE` for a rule that mixes or hands on heat, or `NO_SLOT` if there is none to."""
    return find_slot(world, TEMPERATURE) if world.heat_spreads else NO_SLOT
