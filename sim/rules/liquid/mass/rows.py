"""The sideways step of `mass`. It takes each run of one standing liquid whole, so it treats left and right alike."""

from sim.cells.cell import amount_at, material_at, weight_at
from sim.cells.grid import AMOUNT_SHIFT, IDENTITY, MATERIAL_MASK, RESTLESS, Box, Grid, index
from sim.cells.marks import mark, moved
from sim.jit.bits import between, first, last
from sim.jit.kernel import helper, routine
from sim.jit.lanes import LANES, choose, load, store
from sim.physics.liquid.standing import awake_near, band_above, is_falling, standing_lanes
from sim.rules.liquid.mass.amounts import total_in
from sim.rules.liquid.mass.ends import leave, spread

MAX_REACH = 60
"""A run is visited when something is awake within 64 cells of it, so it must not look further."""


@routine
def level_rows(grid: Grid, box: Box, reach: int) -> None:
    left, top, right, bottom = box
    y = bottom - 1
    while y >= top:
        if awake_near(grid, left, right, y):
            _level_row(grid, box, y, reach)
            y -= 1
        else:
            y = band_above(y)


@helper
def _level_row(grid: Grid, box: Box, y: int, reach: int) -> None:
    done = box[0]
    for word in range(box[0] & -LANES, box[2], LANES):
        while done < word + LANES and awake_near(grid, word, word + LANES, y):
            cells = standing_lanes(grid, word, y) & between(done - word, box[2] - word) & ~moved(grid, word, y)
            if not cells:
                break
            start, stop = _run_around(grid, box, word + first(cells), y)
            done = _flow(grid, box, start, stop, y, reach)


@helper
def _run_around(grid: Grid, box: Box, x: int, y: int) -> tuple[int, int]:
    material, start, stop, step = material_at(grid, x, y), x, x, LANES
    while step == LANES and stop < box[2]:
        step = first(~_alike(grid, stop, y, material))
        stop += step
    step = LANES
    while step == LANES and start > box[0]:
        step = LANES - 1 - last(~_alike(grid, start - LANES, y, material))
        start -= step
    return max(start, box[0]), min(stop, box[2])


@helper
def _alike(grid: Grid, x: int, y: int, material: int) -> int:
    return standing_lanes(grid, x, y) & ((load(grid.matter, index(grid, x, y)) & MATERIAL_MASK) == material)


@helper
def _flow(grid: Grid, box: Box, start: int, stop: int, y: int, reach: int) -> int:
    """Spreads, evens out and spills one run. Returns where it then stops."""
    weight, low, high = weight_at(grid, start, y), start, stop - 1
    if min(weight_at(grid, low - 1, y), weight_at(grid, high + 1, y)) < weight:
        low, high = spread(grid, box, low, high, y, reach)
    _even_out(grid, low, high + 1, y, reach + 1)
    if _is_open(grid, low - 1, y, weight) or _is_open(grid, high + 1, y, weight):
        leave(grid, box, low, high + 1, y, reach)
    return high + 1


@helper
def _is_open(grid: Grid, x: int, y: int, weight: int) -> bool:
    return weight_at(grid, x, y) < weight or is_falling(grid, x, y)


@helper
def _even_out(grid: Grid, start: int, stop: int, y: int, size: int) -> None:
    """Averages a run in blocks laid from its middle outward, then again in blocks that straddle those."""
    length = stop - start
    if length <= size + 1:
        _average(grid, start, stop, y, 0)
        return
    for middle in (length & 1, size + (length + size & 1)):
        wing = (length - middle) >> 1
        _average(grid, start + wing, stop - wing, y, 0)
        for inner in range(wing, 0, -size):
            outer = max(inner - size, 0)
            _average(grid, start + outer, start + inner, y, -1)
            _average(grid, stop - inner, stop - outer, y, 1)


@helper
def _average(grid: Grid, start: int, stop: int, y: int, side: int) -> None:
    """Gives up to 64 cells the same amount. The units left over go to the end that faces `side`, or to the middle."""
    at, length, block = index(grid, start, y), stop - start, between(0, stop - start)
    matter = load(grid.matter, at)
    amounts, sample = matter >> AMOUNT_SHIFT, amount_at(grid, start, y)
    within = block & (amounts <= sample + 1) & (amounts + 1 >= sample)
    if within == block and not (block & (amounts > sample) and block & (amounts < sample)):
        return
    mean, spare = divmod(total_in(grid, start, stop, y), length)
    skipped = (length - spare) * (side + 1) >> 1
    amounts = choose(between(skipped, skipped + spare), (amounts & 0) + mean + 1, mean)
    store(grid.matter, at, block, matter & IDENTITY | amounts << AMOUNT_SHIFT)
    mark(grid, RESTLESS, start, y, block)
