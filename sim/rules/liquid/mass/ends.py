"""What happens at the two ends of a run of `mass` liquid."""

from sim.cells.cell import amount_at, kind_at, material_at, swap, weight_at
from sim.cells.grid import AIR, FULL, LIQUID, MAX_AMOUNT, MOVED, Box, Grid
from sim.cells.marks import has_moved, mark_cell
from sim.jit.kernel import helper, routine
from sim.physics.liquid.standing import is_drop, is_falling, is_frozen, is_standing, set_falling
from sim.rules.liquid.mass.amounts import has_room, set_amount, total_in, wet

_NEARLY_FULL = FULL * 7 // 8
_GUSH = 3  # how many times as much goes down a single step as over a drop
_FILM = FULL // 8  # a run that is thinner on average drains from its whole length at once, and so runs dry


@helper
def spread(grid: Grid, box: Box, low: int, high: int, y: int, reach: int) -> tuple[int, int]:
    """Wets the cells beyond each end with a unit each, as far as something carries them. Returns the new ends."""
    weight, amounts, new_low = weight_at(grid, low, y), (amount_at(grid, low, y), amount_at(grid, high, y)), low
    for nth in range(2):
        end, side = (low, high)[nth], 2 * nth - 1
        shore, most = end, min(reach, (amounts[nth] - 1) // 2)
        while abs(shore - end) < most and _carries(grid, box, shore + side, y, weight):
            shore += side
            _transfer(grid, end, shore, y, 1)
        new_low = min(new_low, shore)
    return new_low, shore


@helper
def _carries(grid: Grid, box: Box, x: int, y: int, weight: int) -> bool:
    if weight_at(grid, x, y + 1) < weight or not has_room(grid, x, y, weight):
        return False
    if kind_at(grid, x, y) != AIR and kind_at(grid, x, y + 1) == LIQUID and amount_at(grid, x, y + 1) < _NEARLY_FULL:
        return False  # it would lift the lighter fluid, only to soak away and drop it again
    return not (is_drop(grid, x, y, weight) or is_frozen(grid, box, x, y))


@routine
def _transfer(grid: Grid, x: int, to_x: int, y: int, amount: int) -> None:
    if material_at(grid, to_x, y) != material_at(grid, x, y):
        wet(grid, to_x, y, x, y)
    set_amount(grid, to_x, y, amount_at(grid, to_x, y) + amount)
    set_amount(grid, x, y, amount_at(grid, x, y) - amount)


@helper
def leave(grid: Grid, box: Box, start: int, stop: int, y: int, reach: int) -> None:
    """Lets liquid out of a run: over a drop, across a stream, or past a lighter fluid."""
    weight = weight_at(grid, start, y)
    left, right = _outlet(grid, box, start, y, -1, reach), _outlet(grid, box, stop - 1, y, 1, reach)
    over_left, over_right = _is_brink(grid, left, y, weight), _is_brink(grid, right, y, weight)
    if over_left or over_right:
        _spill(grid, start, stop, y, (left, right), (over_left, over_right), reach)
    ends = ((start, left), (stop - 1, right))
    for nth in range(2):
        end, outlet = ends[nth ^ y & 1]  # rows take turns, since a lone cell can go only one way
        if outlet != end and weight_at(grid, end, y) == weight and is_standing(grid, end, y):
            if abs(outlet - end) > 1:
                _cross(grid, box, end, outlet, y)
            else:
                _trade(grid, end, outlet, y)


@helper
def _outlet(grid: Grid, box: Box, end: int, y: int, side: int, reach: int) -> int:
    """The first cell beyond an end that is not falling liquid, or the end itself if none is in reach."""
    for distance in range(1, reach + 1):
        x = end + side * distance
        if is_frozen(grid, box, x, y):
            break
        if not is_falling(grid, x, y):
            return x
    return end


@helper
def _is_brink(grid: Grid, x: int, y: int, weight: int) -> bool:
    return kind_at(grid, x, y) == AIR and is_drop(grid, x, y, weight)


@routine
def _spill(
    grid: Grid, start: int, stop: int, y: int, outlets: tuple[int, int], brinks: tuple[bool, bool], reach: int
) -> None:
    """Fills the cell over each brink. Every row of a pool does, so the stream is as wide as the pool is deep."""
    total, count = total_in(grid, start, stop, y), brinks[0] + brinks[1]
    weight = weight_at(grid, start, y)
    whole = stop - start <= 2 * reach or total < _FILM * (stop - start)
    sources = ((start, stop), (start, stop)) if whole else ((start, start + reach), (stop - reach, stop))
    for nth in range(2):
        if brinks[nth]:
            low, high = sources[nth]
            held = total if whole else total_in(grid, low, high, y)
            # Down a single step there is no fall to speak of, and a stream at every step would dam a slope.
            step = kind_at(grid, outlets[nth], y + 1) == AIR and not is_drop(grid, outlets[nth], y + 1, weight)
            wanted = max(FULL, held // (high - low)) * (_GUSH if step else 1)
            _pour(grid, low, high, y, outlets[nth], min(wanted, -(-held // (count if whole else 2)), MAX_AMOUNT), step)


@helper
def _pour(grid: Grid, start: int, stop: int, y: int, outlet: int, wanted: int, step: bool) -> None:
    """Moves up to `wanted` to the outlet, or a `step` beneath it. Each cell gives in proportion to what it holds."""
    held = total_in(grid, start, stop, y)
    amount, passed = min(wanted, held), 0
    for x in range(start, stop):
        has = amount_at(grid, x, y)
        if has and not passed:
            wet(grid, outlet, y + step, x, y)
        if has:
            set_amount(grid, x, y, has - (passed + has) * amount // held + passed * amount // held)
        passed += has
    if amount:
        set_amount(grid, outlet, y + step, amount)
        set_falling(grid, outlet, y + step, not step)
        mark_cell(grid, MOVED, outlet, y + step)


@routine
def _cross(grid: Grid, box: Box, end: int, beyond: int, y: int) -> None:
    """Shares liquid with the cell on the far side of a stream."""
    alike = material_at(grid, beyond, y) == material_at(grid, end, y)
    share = (amount_at(grid, end, y) - amount_at(grid, beyond, y) * alike) // 2
    if share > 0 and (alike or _carries(grid, box, beyond, y, weight_at(grid, end, y))):
        _transfer(grid, end, beyond, y, share)


@helper
def _trade(grid: Grid, end: int, beside: int, y: int) -> None:
    """Swaps an end with a lighter fluid, if it will sink from there or more of it will sink into its place."""
    weight = weight_at(grid, end, y)
    if AIR < kind_at(grid, beside, y) <= LIQUID and weight_at(grid, beside, y) < weight:
        sinks = weight_at(grid, beside, y + 1) < weight or material_at(grid, end, y - 1) == material_at(grid, end, y)
        if sinks and not (has_moved(grid, end, y) or has_moved(grid, beside, y)):
            swap(grid, end, y, beside, y)
