"""Carries the weight of terrain to the ground, and cracks the joints that cannot bear it.

Each run hands its load and its moment to the neighbours that are nearer the ground, by Dijkstra's search with thin
joints counting as long. A joint of thickness t then has the bending stress 6M/t² of beam theory. So a ledge is a
cantilever, and a roof is two that meet.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from sim.cells.arena import Directory, Scratch, room
from sim.jit import heap
from sim.jit.kernel import helper, routine
from sim.rules.debris.structural.joints import Joints, degree, joint_of, neighbour
from sim.rules.debris.structural.runs import ANCHORED, FALLING, FLOATING, HANGING, ON_POWDER, STANDING, UNSEEN, Runs

_MEMBERS, _ORDER, _HEAP = (Scratch(f"structure.{name}", np.int64) for name in ("members", "order", "heap"))

_THINNEST_STEP = 1 << 12  # the distance across a joint one cell thick
_FARTHEST = (1 << 31) - 2
_UNREACHED = _FARTHEST + 1
_RUN_BITS = 31

# The worst joints crack first, since that may relieve the rest. After the careful rounds, all overloaded ones do.
_NEARLY_WORST, _CAREFUL_ROUNDS, _ROUNDS = 0.9, 8, 16

Indices = NDArray[np.int64]


class Frame(NamedTuple):
    runs: Runs
    joints: Joints


@routine
def try_structures(arena: Directory, frame: Frame, frailty: float) -> None:
    """Gives each run its fate and its stress. `frailty` is one over the strength of a hardness of 1."""
    runs = frame.runs
    found, order = room(arena, _MEMBERS, len(runs)), room(arena, _ORDER, len(runs))
    queue = room(arena, _HEAP, len(runs) + 2 * len(frame.joints) + 2)
    for start in range(len(runs)):
        if runs[start].footing == ANCHORED:
            runs[start].fate = STANDING
        elif runs[start].fate == UNSEEN:
            members = found[: _gather(frame, start, found)]
            if _is_grounded(frame, members):
                _try(frame, members, order, queue, frailty)


@helper
def _gather(frame: Frame, start: int, members: Indices) -> int:
    """Lists a structure, which is runs that are joined and not anchored, and counts them."""
    runs, done, total = frame.runs, 0, 1
    members[0], runs[start].fate = start, FLOATING
    while done < total:
        run, done = runs[members[done]], done + 1
        for nth in range(degree(run)):
            other = neighbour(frame.joints, run, nth)
            if runs[other].fate == UNSEEN and runs[other].footing != ANCHORED:
                members[total], runs[other].fate, total = other, FLOATING, total + 1
    return total


@helper
def _is_grounded(frame: Frame, members: Indices) -> bool:
    """An island stands on powder only if most of its weight does. A heap that grows up to one must not break it."""
    balance = 0.0
    for member in members:
        run = frame.runs[member]
        balance += run.weight if run.footing == ON_POWDER else -run.weight
        for nth in range(degree(run)):
            if frame.runs[neighbour(frame.joints, run, nth)].footing == ANCHORED:
                return True
    return balance > 0


@routine
def _try(frame: Frame, members: Indices, order: Indices, queue: heap.Heap, frailty: float) -> None:
    for attempt in range(_ROUNDS + 1):
        _begin_search(frame, members, queue)
        held = order[: _search(frame, queue, order)]
        worst = 0.0
        for nth in range(len(held) - 1, -1, -1):
            worst = max(worst, _hand_on(frame, frame.runs[held[nth]], frailty))
        if worst <= 1 or attempt == _ROUNDS:
            return
        _crack(frame, held, max(_NEARLY_WORST * worst, 1.0) if attempt < _CAREFUL_ROUNDS else 1.0)


@helper
def _begin_search(frame: Frame, members: Indices, queue: heap.Heap) -> None:
    """A run on the ground stays at a distance of 0."""
    runs, queue[0] = frame.runs, 0
    for member in members:
        run = runs[member]
        run.fate = FALLING if run.footing == HANGING else STANDING
        if run.footing == HANGING:
            run.distance, run.load, run.moment = _UNREACHED, run.weight, 0.0
            for nth in range(degree(run)):
                joint, other = frame.joints[joint_of(run, nth)], neighbour(frame.joints, run, nth)
                joint.stress = 0.0
                if runs[other].footing != HANGING:
                    _approach(runs, member, joint, 0, queue)


@helper
def _search(frame: Frame, queue: heap.Heap, order: Indices) -> int:
    """Lists the hanging runs that are still held, nearest the ground first, and counts them."""
    runs, total = frame.runs, 0
    while queue[0]:
        nearest = heap.pop(queue) & (1 << _RUN_BITS) - 1
        run = runs[nearest]
        if run.fate == FALLING:
            run.fate, order[total], total = STANDING, nearest, total + 1
            for nth in range(degree(run)):
                joint, other = frame.joints[joint_of(run, nth)], neighbour(frame.joints, run, nth)
                _approach(runs, other, joint, run.distance, queue)
    return total


@routine
def _approach(runs: Runs, member: int, joint: Any, start: int, queue: heap.Heap) -> None:
    distance = min(start + 1 + _THINNEST_STEP // joint.thickness, _FARTHEST)
    if not joint.cracked and distance < runs[member].distance:
        runs[member].distance = distance
        heap.push(queue, distance << _RUN_BITS | member)


@helper
def _hand_on(frame: Frame, run: Any, frailty: float) -> float:
    """Shares what a run carries among the joints that hold it, by thickness squared. Returns its stress."""
    total, run.stress = 0.0, 0.0
    for nth in range(degree(run)):
        joint, other = frame.joints[joint_of(run, nth)], neighbour(frame.joints, run, nth)
        total += _stiffness(joint, run, frame.runs[other])
    for nth in range(degree(run)):
        joint, other = frame.joints[joint_of(run, nth)], neighbour(frame.joints, run, nth)
        parent = frame.runs[other]
        stiffness, arm = _stiffness(joint, run, parent), run.x - parent.x
        if stiffness:
            load, moment = run.load * stiffness / total, run.moment * stiffness / total
            bending, shear = 6 * abs(moment + load * arm / 2) / stiffness, load / joint.thickness
            joint.stress = max(bending, shear) * frailty / joint.hardness
            parent.load, parent.moment = parent.load + load, parent.moment + moment + load * arm
            run.stress = max(run.stress, joint.stress)
    return run.stress


@helper
def _stiffness(joint: Any, run: Any, other: Any) -> float:
    """It is 0 unless the joint holds `run` up."""
    return float(joint.thickness) * joint.thickness if other.distance < run.distance and not joint.cracked else 0.0


@helper
def _crack(frame: Frame, held: Indices, limit: float) -> None:
    for member in held:
        for nth in range(degree(frame.runs[member])):
            joint = frame.joints[joint_of(frame.runs[member], nth)]
            joint.cracked |= joint.stress > limit
