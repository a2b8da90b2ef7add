"""Stages of the compiled core: `@stage def run(world: WorldRecord)`, and the sweeps that they make."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from sim.cells.sharing import BOARD_WORDS, share
from sim.cells.sweep import Sweep
from sim.jit.kernel import helper, kernel
from sim.jit.pointers import array_at, deferred
from sim.world.record import WorldRecord, dice, grid_of, is_asleep, may_hold, window_of
from sim.world.turn import Turn

Entry = Callable[[WorldRecord], None]


@dataclass(frozen=True, slots=True)
class CoreStage:
    """A version's `run`, whose work on cells is one compiled entry with no Python inside it."""

    entry: Entry
    host: Callable[[Turn, Entry], None] = Turn.call  # calls the entry, and does whatever concerns actors

    def __call__(self, turn: Turn) -> None:
        self.host(turn, self.entry)

    def hosted_by(self, host: Callable[[Turn, Entry], None]) -> "CoreStage":
        return replace(self, host=host)


def stage(function: Entry) -> CoreStage:
    return CoreStage(kernel(function))


@helper
def run_sweep(world: WorldRecord, rule: Callable[..., None], kind: int, direction: int, *args: Any) -> None:
    """Calls the routine `rule(grid, sweep, *args)` on as many threads as are at hand. Its spans hold one kind."""
    luck, board, (left, top, right, bottom) = (
        dice(world),
        array_at(world.board, np.int64, (BOARD_WORDS,)),
        window_of(world),
    )
    if not is_asleep(world) and may_hold(world, kind):
        own = grid_of(world), Sweep(board, True, luck, kind, direction, left, top, right, bottom)
        others = grid_of(world), Sweep(board, False, luck, kind, direction, left, top, right, bottom)
        share(board, deferred(rule, own + args), deferred(rule, others + args))
