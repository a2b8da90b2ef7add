"""Looking and moving, 64 cells at a time.

Each function takes an offset (dx, dy) from a span's own cells, and answers with a mask in the span's lanes: bit `i` is
about the cell at (span.x + i + dx, span.y + dy).
"""

from typing import Any

from numpy.typing import NDArray

from sim.cells.grid import AIR, KIND_MASK, MATERIAL_MASK, MEMORY_MASK, MOVED, RESTLESS, Grid, index
from sim.cells.marks import mark, moved
from sim.cells.sweep import Span
from sim.jit.kernel import helper
from sim.jit.lanes import Lanes, choose, load, store


@helper
def weights(grid: Grid, span: Span, dx: int, dy: int) -> Lanes:
    return load(grid.weight, index(grid, span.x + dx, span.y + dy))


@helper
def kinds(grid: Grid, span: Span, dx: int, dy: int) -> Lanes:
    return load(grid.state, index(grid, span.x + dx, span.y + dy)) & KIND_MASK


@helper
def materials(grid: Grid, span: Span, dx: int, dy: int) -> Lanes:
    return load(grid.matter, index(grid, span.x + dx, span.y + dy)) & MATERIAL_MASK


@helper
def memories(grid: Grid, span: Span) -> Lanes:
    """The bits of `MEMORY_MASK` that each cell carries for the rule that moves it."""
    return load(grid.state, index(grid, span.x, span.y)) & MEMORY_MASK


@helper
def remember(grid: Grid, span: Span, cells: int, memory: Lanes | int) -> None:
    """Replaces the memory of `cells`. The caller marks them."""
    if cells:
        store(grid.state, index(grid, span.x, span.y), cells, kinds(grid, span, 0, 0) | memory)


@helper
def busy(grid: Grid, span: Span, dx: int, dy: int) -> int:
    """Matter that has moved this tick. Pushing it again would carry it up a whole column at once."""
    return moved(grid, span.x + dx, span.y + dy) & (kinds(grid, span, dx, dy) != AIR)


@helper
def shift(grid: Grid, span: Span, cells: int, dx: int, dy: int) -> None:
    """Swaps `cells` with those at the offset, with all that travels. No cell may be both a mover and a target."""
    if cells:
        here, there = index(grid, span.x, span.y), index(grid, span.x + dx, span.y + dy)
        _exchange(grid.weight, here, there, cells)
        _exchange(grid.state, here, there, cells)
        _exchange(grid.matter, here, there, cells)
        for layer in range(grid.narrow.shape[0]):
            _exchange_unlike(grid.narrow[layer], here, there, cells)
        for layer in range(grid.wide.shape[0]):
            _exchange_unlike(grid.wide[layer], here, there, cells)
        mark(grid, MOVED, span.x, span.y, cells)
        mark(grid, MOVED, span.x + dx, span.y + dy, cells)


@helper
def stir(grid: Grid, span: Span, cells: int) -> None:
    """Keeps `cells` awake: they changed without moving, or may move later by chance."""
    mark(grid, RESTLESS, span.x, span.y, cells)


@helper
def _exchange_unlike(layer: NDArray[Any], here: int, there: int, cells: int) -> None:
    """Most of a layer is blank. Besides, LLVM would unpack a mask that all layers share a bit at a time."""
    unlike = cells & (load(layer, here) != load(layer, there))
    if unlike:
        _exchange(layer, here, there, unlike)


@helper
def _exchange(plane: NDArray[Any], here: int, there: int, cells: int) -> None:
    """By exclusive or, since the masked stores of AVX2 are several times slower on AMD processors."""
    ours = load(plane, here)
    difference = choose(cells, ours ^ load(plane, there), 0)
    store(plane, here, -1, ours ^ difference)
    store(plane, there, -1, load(plane, there) ^ difference)  # loaded again, as the two can overlap
