"""Groups the runs that have lost their hold into pieces, and slants the cuts so that each can drop.

A piece that was cut straight would fit its hole exactly, and jam. So a wedge stays on the terrain at each root.
"""

from typing import Any

import numpy as np

from sim.cells.arena import Directory, Scratch, room
from sim.jit.bits import signed
from sim.jit.kernel import helper, routine
from sim.rules.debris.structural.bending import Frame, Indices
from sim.rules.debris.structural.joints import degree, neighbour
from sim.rules.debris.structural.runs import FALLING

PIECES = Scratch("structure.pieces", np.dtype([(name, np.int64) for name in ("start", "stop", "roots")]))
FALLERS = Scratch("structure.fallers", np.int64)
"""Runs, piece by piece. Each piece has those from its `start` to its `stop`."""

LEFT_ROOT, RIGHT_ROOT = 1, 2

STEEPNESS = 4
"""Of a cut, in rows to a column."""


@routine
def find_pieces(arena: Directory, frame: Frame) -> int:
    """Fills `PIECES` and `FALLERS`, and returns how many pieces there are."""
    runs, total, listed = frame.runs, 0, 0
    for start in range(len(runs)):
        if runs[start].fate == FALLING and not runs[start].piece:
            total += 1
            piece, fallers = room(arena, PIECES, total)[total - 1], room(arena, FALLERS, len(runs))
            piece.start, piece.roots = listed, 0
            piece.stop = listed = listed + _gather(frame, start, total, fallers[listed:])
            for member in fallers[piece.start : listed]:
                piece.roots |= _cut_roots(frame, runs[member])
    return total


@helper
def _gather(frame: Frame, start: int, number: int, members: Indices) -> int:
    runs, done, total = frame.runs, 0, 1
    members[0], runs[start].piece = start, number
    while done < total:
        run, done = runs[members[done]], done + 1
        run.cut = run.top
        for nth in range(degree(run)):
            other = neighbour(frame.joints, run, nth)
            if runs[other].fate == FALLING and not runs[other].piece:
                members[total], runs[other].piece, total = other, number, total + 1
    return total


@helper
def _cut_roots(frame: Frame, run: Any) -> int:
    """Returns the sides on which a run was held."""
    roots = 0
    for nth in range(degree(run)):
        root = frame.runs[neighbour(frame.joints, run, nth)]
        if root.fate != FALLING:
            roots |= LEFT_ROOT if root.x < run.x else RIGHT_ROOT
            _leave_wedge(frame, root, run)
    return roots


@helper
def _leave_wedge(frame: Frame, root: Any, run: Any) -> None:
    """It ends where the piece rises steeply, since a wedge there would be a peg for the piece to hang on."""
    way, ceiling, bottom = run.x - root.x, root.top, signed(min(root.bottom, run.bottom))
    while run.fate == FALLING and ceiling - STEEPNESS < run.top < bottom:
        run.cut, ceiling, bottom = max(run.cut, min(bottom, run.bottom)), run.top, bottom - STEEPNESS
        if not (run.rights if way > 0 else run.lefts):
            return
        run = frame.runs[neighbour(frame.joints, run, degree(run) - 1 if way > 0 else run.lefts - 1)]
