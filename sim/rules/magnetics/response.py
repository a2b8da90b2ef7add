"""How strongly loose matter answers a field. The figures are chosen for their look, in units of `UNIT`."""

import numpy as np

from sim.base.units import STANDARD_GRAVITY
from sim.cells.grid import LIQUID, POWDER
from sim.jit.lanes import LANES
from sim.model.settings import Settings
from sim.rules.magnetics.energy import FULL_MOMENT, PARTS, Stencil
from sim.rules.magnetics.field.law import Floats
from sim.rules.magnetics.field.magnetic_cells import LOOSE, roles_of

UNIT = 1 << 20
"""The work of lifting a cell of water by one row, at standard gravity."""

_PULL = 1_500  # a tesla, for a cell that is as magnetic as can be
_LEAST, _LEAST_ROWS = 2.0, 4.0  # the energy at which a cell is held: so much, and the work of lifting it so far
_HALF, _HALF_ROWS = 20.0, 16.0  # likewise, what more gives its bonds half their strength. Liquid has only the first
_VISCOUS = 0.05  # what any move costs
_RUBBING, _TABLE = 0.1, 0.5  # of a grain's friction times its density: with gravity, and on a table seen from above


def traits_of(settings: Settings, strength: float) -> Floats:
    """For `Landscape.traits`. A round grain of susceptibility χ is magnetised in proportion to χ / (χ + 2)."""
    records, gravity = settings.materials.records, settings.gravity / STANDARD_GRAVITY
    susceptibility, powder, loose = records["susceptibility"], records["kind"] == POWDER, roles_of(records) & LOOSE > 0
    pull = _PULL * strength * (susceptibility / (susceptibility + 2)).clip(1e-9)
    weight = records["density"] * gravity
    least, half = _LEAST + _LEAST_ROWS * weight, _HALF + _HALF_ROWS * weight * powder
    friction = _VISCOUS + powder * records["friction"] * records["density"] * (_RUBBING * gravity or _TABLE)
    return np.column_stack([pull * loose * UNIT, least / pull, half / pull, weight * UNIT, friction * UNIT])


def stencils_of(chaining: float) -> dict[int, Stencil]:
    return {
        POWDER: _stencil(radius=4, peak=1.8, bond=40 * chaining, tension=0),
        LIQUID: _stencil(radius=6, peak=2.5, bond=24, tension=4),
    }


def _stencil(radius: int, peak: float, bond: float, tension: float) -> Stencil:
    """`bond` is what a cell gains in an endless line along the field. Lines lie about twice `peak` apart.

    `tension` is what it gains among others on all sides.
    """
    dy, dx = np.indices((2 * radius + 1, 2 * radius + 1)) - radius
    square = dx * dx + dy * dy
    ring = np.exp(-square / peak**2) * (square <= radius * (radius + 1))
    parts = np.stack([ring * (dx * dx - dy * dy), ring * 2 * dx * dy, np.exp(-square / 3) * (square > 0)])
    parts[:2] *= bond / parts[0, radius].sum()
    parts[2] *= tension / parts[2].sum()
    cos, sin, alike = np.round(parts * (UNIT / FULL_MOMENT**2)).astype(np.int32)
    none = np.zeros_like(cos)
    rows = np.array([np.dstack(felt) for felt in ((cos, sin, none), (sin, -cos, none), (none, none, alike))])
    return np.pad(rows.reshape(PARTS, len(cos), -1), ((0, 0), (0, 0), (0, LANES - PARTS * len(cos))))
