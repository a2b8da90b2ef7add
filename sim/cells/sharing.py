"""How compiled code shares a sweep: it posts the call on a board, which helper threads are watching."""

import numpy as np
from numpy.typing import NDArray

from sim.cells.sweep import CLAIMED, FINISHED, SPINS
from sim.jit.atomic import add, current, publish
from sim.jit.kernel import helper, kernel, routine
from sim.jit.pointers import call_at

Board = NDArray[np.int64]
"""It starts with a `Sweep`'s `strips`."""

Call = tuple[int, int]

SWEEPS, _OPEN, _CODE, _DATA, _INSIDE, _FAILED, DISMISSALS, BOARD_WORDS = range(SPINS + 1, SPINS + 9)
ABANDONED = 1 << 40

_LINGERING_SPINS = 5_000_000


@routine
def share(board: Board, own: Call, others: Call) -> None:
    board[CLAIMED] = board[FINISHED] = board[_FAILED] = 0
    board[_CODE], board[_DATA] = others
    board[SWEEPS] += 1
    publish(board, _OPEN, board[SWEEPS])
    _work(board, own[0], own[1])
    publish(board, _OPEN, 0)
    while current(board, _INSIDE):  # a latecomer is still reading the arguments, which lie on this stack
        board[SPINS] += 1
    if board[_FAILED]:
        raise RuntimeError("a rule failed in the middle of a sweep")


@kernel
def serve(board: Board, dismissals: int) -> None:
    """Helps with each sweep that is posted, until none has come for a while or `DISMISSALS` has changed.

    It spins, because a thread that sleeps can wake on half of the caller's core.
    """
    served = idle = 0
    while idle < _LINGERING_SPINS and current(board, DISMISSALS) == dismissals:
        idle, sweep = idle + 1, current(board, _OPEN)
        if sweep and sweep != served:
            add(board, _INSIDE, 1)
            if current(board, _OPEN) == sweep:
                _work(board, board[_CODE], board[_DATA])
            add(board, _INSIDE, -1)
            served, idle = sweep, 0


@helper
def _work(board: Board, code: int, data: int) -> None:
    if call_at(code, data, 0):
        board[_FAILED] = 1
        publish(board, CLAIMED, ABANDONED)  # releases the threads that wait for this one's strip
        publish(board, FINISHED, ABANDONED)
