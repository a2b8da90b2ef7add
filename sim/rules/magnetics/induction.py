"""The field that filings and ferrofluid make, and what it adds to each grain's magnetisation.

A grain keeps that addition in a layer, and takes a new one only when it differs widely. Between two such changes every
move still lowers one energy. A few grains would yet go round for ever, each magnetised into a step that demagnetises
it. So a grain counts its losses, and after too many it gains no more until the counts are cleared.
"""

import numpy as np
from numpy.typing import NDArray

from sim.cells.cell import kind_at, place
from sim.cells.grid import POWDER, RESTLESS, Grid
from sim.cells.layers import Layer
from sim.cells.marks import mark_cell
from sim.jit.bits import signed
from sim.jit.kernel import helper, kernel
from sim.rules.magnetics.field.assembly import PieceArrays, assemble
from sim.rules.magnetics.field.blocks import LooseCells, circuit_of, loose_cells
from sim.rules.magnetics.field.field import Field
from sim.rules.magnetics.field.flux import magnetise
from sim.rules.magnetics.field.law import CHARGE, MOMENT_X, NO_DIPOLES, X, Y
from sim.rules.magnetics.field.magnetic_cells import GRAINS, LOOSE, MagneticCells, roles_of
from sim.rules.magnetics.field.sources import SourceSet
from sim.world.world import World

INDUCED = Layer("induced_field", 16)
"""What the loose matter round a grain adds to its field, in tesla times `PER_TESLA`. The top bits count its losses."""

_ADDED_BITS = 12

PER_TESLA = 2_000
ADDED_MASK = (1 << _ADDED_BITS) - 1

_FAINTEST = 4  # as the layer holds it
_MOST_LOSSES, _CLEAR_EVERY = 15, 1_024  # the latter in ticks, while anything is active
_RISE, _FALL = 1.5, 0.4  # how a new value must compare with the old to replace it


class Induction:
    """It is only a cache: what it answers depends on the world alone."""

    def __init__(self, world: World, magnetic: MagneticCells, saturation: float) -> None:
        self._world, self._magnetic = world, magnetic
        records = world.settings.materials.records
        susceptibility = records["susceptibility"] * (roles_of(records) & LOOSE > 0)
        self._materials = np.column_stack([susceptibility, saturation * susceptibility / (susceptibility + 2)])
        self._applied: Field | None = None  # the one for which the rest were worked out
        self._cells: LooseCells = np.zeros((0, 3), np.int64)
        self._blocks = NO_DIPOLES
        self._added: NDArray[np.int64] = np.zeros(0, np.int64)  # for each of the cells
        self._total: Field | None = None
        self._written: object = None  # the `_added` that the grains last had

    def induce(self, source_set: SourceSet) -> None:
        """Gives the grains what they now feel."""
        world, cells, field = self._world, self._world.cells, source_set.field
        moving = any(not body.asleep for body in source_set.bodies)
        due = moving or (world.active > 0 and world.tick % _CLEAR_EVERY == 0)
        if cells.asleep and not due and field is self._applied and self._written is self._added:
            return
        if (self._magnetic.tiles & GRAINS).any() and (len(field.poles) or INDUCED in cells.slots):
            self._solve(field)
            if INDUCED in cells.slots or (self._added > _FAINTEST).any():
                slot = cells.slot(INDUCED)
                _follow(cells.grid, slot, self._cells, self._added, due or not len(field.poles))
            self._written = self._added

    def with_loose_matter(self, source_set: SourceSet) -> SourceSet:
        """The same sources, with a field that has the loose matter's poles too, and solid iron's answer to them."""
        self._solve(source_set.field)
        if not self._blocks[:, CHARGE].any():
            return source_set
        if self._total is None:
            poles, starts, blocks, responses = source_set.arrays
            poles = np.concatenate([poles, self._blocks[:, :MOMENT_X]])
            arrays = PieceArrays(poles, np.append(starts, len(poles)), np.append(blocks, 0), responses)
            poses, kept = (np.pad(each, ((0, 1), (0, 0))) for each in (source_set.poses, source_set.kept))
            poles = assemble(source_set.field.law, arrays, poses, kept).poles
            self._total = Field(source_set.field.law, poles[poles[:, CHARGE] != 0])
        return source_set._replace(field=self._total, loose=self._blocks)

    def _solve(self, field: Field) -> None:
        magnetic = self._magnetic
        cells = loose_cells(magnetic.ids, np.argwhere(magnetic.tiles & LOOSE).copy(), self._materials)
        if field is self._applied and np.array_equal(cells, self._cells):
            return
        self._applied, self._cells, self._total = field, cells, None
        self._blocks, self._added = NO_DIPOLES, np.zeros(len(cells), np.int64)
        if len(cells) and len(field.poles):
            circuit = circuit_of(cells, magnetic.ids, self._materials)
            self._blocks, added = magnetise(circuit, field)
            self._added = np.minimum(added * PER_TESLA, ADDED_MASK).astype(np.int64)[circuit.owners]


@kernel
def _follow(grid: Grid, slot: int, cells: LooseCells, added: NDArray[np.int64], afresh: bool) -> None:
    for nth in range(len(cells)):
        x, y = cells[nth, X], cells[nth, Y]
        old = signed(grid.narrow[slot, place(grid, x, y)])
        new = _followed(old & ADDED_MASK, old >> _ADDED_BITS, added[nth]) & (ADDED_MASK if afresh else -1)
        if new != old and kind_at(grid, x, y) == POWDER:
            grid.narrow[slot, place(grid, x, y)] = new
            mark_cell(grid, RESTLESS, x, y)


@helper
def _followed(kept: int, losses: int, felt: int) -> int:
    """What a grain's layer holds next."""
    if felt < _FALL * kept:
        kept, losses = felt if felt > _FAINTEST else 0, min(losses + 1, _MOST_LOSSES)
    elif felt > _RISE * kept + _FAINTEST and losses < _MOST_LOSSES:
        kept = felt
    return kept | losses << _ADDED_BITS
