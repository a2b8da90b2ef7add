"""Groups the runs that have lost their hold into pieces, and slants the cuts so that each can drop.

A piece that was cut straight would fit its hole exactly, and jam. So a wedge stays on the terrain at each root.
"""

from typing import Any

import numpy as np

from sim.cells.arena import Directory, Scratch, room
from sim.jit.bits import signed
from sim.jit.kernel import helper, routine
from sim.rules.debris.structural.bending import Frame, Indices
from sim.rules.debris.structural.joints import degree, joint_of, neighbour
from sim.rules.debris.structural.runs import FALLING, Runs

PIECES = Scratch("structure.pieces", np.dtype([(name, np.int64) for name in ("start", "stop", "is_roof")]))
FALLERS = Scratch("structure.fallers", np.int64)
"""Runs, piece by piece. Each piece has those from its `start` to its `stop`."""

STEEPNESS = 4
"""Of a cut, in rows to a column."""

_ARCH_ASPECT, _ABUTMENT_ASPECT = 2, 8  # the longest span that wedges: to its own thickness, and to its thinner root's


@routine
def find_pieces(arena: Directory, frame: Frame) -> int:
    """Fills `PIECES` and `FALLERS`, and returns how many pieces there are."""
    runs, total, listed = frame.runs, 0, 0
    fallers = room(arena, FALLERS, len(runs))
    for start in range(len(runs)):
        if runs[start].fate == FALLING and not runs[start].grouped:
            members = fallers[listed : listed + _gather(frame, start, fallers[listed:])]
            left, right = _cut_roots(frame, members)
            if not _is_wedged(runs, members, min(left, right)):
                piece = room(arena, PIECES, total + 1)[total]
                piece.start, piece.stop, piece.is_roof = listed, listed + len(members), min(left, right) > 0
                total, listed = total + 1, piece.stop
    return total


@helper
def _gather(frame: Frame, start: int, members: Indices) -> int:
    runs, done, total = frame.runs, 0, 1
    members[0], runs[start].grouped = start, True
    while done < total:
        run, done = runs[members[done]], done + 1
        run.cut = run.top
        for nth in range(degree(run)):
            other = neighbour(frame.joints, run, nth)
            if runs[other].fate == FALLING and not runs[other].grouped:
                members[total], runs[other].grouped, total = other, True, total + 1
    return total


@helper
def _cut_roots(frame: Frame, members: Indices) -> tuple[int, int]:
    """Returns how thick the joints were that held a piece, on its left and on its right."""
    left = right = 0
    for member in members:
        run = frame.runs[member]
        for nth in range(degree(run)):
            root, thickness = frame.runs[neighbour(frame.joints, run, nth)], frame.joints[joint_of(run, nth)].thickness
            if root.fate != FALLING:
                left, right = left + thickness * (root.x < run.x), right + thickness * (root.x > run.x)
                _leave_wedge(frame, root, run)
    return left, right


@helper
def _is_wedged(runs: Runs, members: Indices, abutment: int) -> bool:
    """A deep piece between two thick roots is a flat arch, which stands though it has cracked."""
    left, right, cells = runs[members[0]].x, runs[members[0]].x, 0
    for member in members:
        run = runs[member]
        left, right, cells = min(left, run.x), max(right, run.x), cells + run.bottom - run.top
    span = right + 1 - left
    return span * span < _ARCH_ASPECT * cells and span < _ABUTMENT_ASPECT * abutment


@helper
def _leave_wedge(frame: Frame, root: Any, run: Any) -> None:
    """It ends where the piece rises steeply, since a wedge there would be a peg for the piece to hang on."""
    way, ceiling, bottom = run.x - root.x, root.top, signed(min(root.bottom, run.bottom))
    while run.fate == FALLING and ceiling - STEEPNESS < run.top < bottom:
        run.cut, ceiling, bottom = max(run.cut, min(bottom, run.bottom)), run.top, bottom - STEEPNESS
        if not (run.rights if way > 0 else run.lefts):
            return
        run = frame.runs[neighbour(frame.joints, run, degree(run) - 1 if way > 0 else run.lefts - 1)]
