"""Threads that help with a sweep."""

import os
import threading
import weakref
from collections.abc import Callable
from queue import SimpleQueue
from time import perf_counter
from typing import Any

import numpy as np
from numpy.typing import NDArray

from sim.cells.grid import Grid
from sim.cells.sweep import CLAIMED, FINISHED, SPINS, Sweep
from sim.jit.atomic import current
from sim.jit.kernel import kernel

MAX_THREADS = 256

_Job = tuple[Callable[..., None], Grid, Sweep, tuple[Any, ...], list[Exception]]
_ABANDONED = 1 << 40
_SECONDS_A_SPIN = 0.3e-9  # at least: it is one cycle of a fast processor
_LINGERING_SPINS = 5_000_000
_LEAST_SHARED = 0.8e-3  # under this, moving the cells to another core's cache costs all that is gained
_LEAST_STALL = 0.4e-3
_REST = 30  # times as long as a stall


def default_threads() -> int:
    """One for each core that this process may use, up to the eight that a typical world has strips for."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    return min(cores, 8)


class SweepThreadPool:
    """Runs a kernel on the calling thread and on helpers at once.

    The kernel's `spans` shares out the strips. The caller never waits for a helper to wake: one that comes late finds
    nothing left to claim. But it does wait for one that loses its core in mid-strip. That is a sign that other programs
    need the cores, and that one thread would be faster, so the helpers then rest for a while.
    """

    def __init__(self, threads: int | None = None) -> None:
        self.threads = threads or default_threads()
        self._jobs: SimpleQueue[_Job | None] = SimpleQueue()
        self._helpers: list[threading.Thread] = []
        self._sweeps = np.zeros(1, np.int64)  # how many they have been called to
        self._resting_until = 0.0
        self._automatic = threads is None
        self._light: dict[object, bool] = {}  # whether each kernel's last sweep was too short to be worth sharing
        weakref.finalize(self, _stop_helpers, self._jobs, self._helpers)

    def run(self, rule: Callable[..., None], grid: Grid, sweep: Sweep, args: tuple[Any, ...], helpers: int) -> None:
        errors: list[Exception] = []
        compiled, start = bool(rule.overloads), perf_counter()  # type: ignore[attr-defined]
        alone = not compiled or start < self._resting_until or self._light.get(rule, self._automatic)
        helpers = 0 if alone else min(helpers, self.threads - 1)
        for nth in range(helpers):
            if nth == len(self._helpers):
                self._add_helper()
            self._jobs.put((rule, grid, Sweep(sweep.strips, False, *sweep[2:]), args, errors))
        if helpers:
            self._sweeps[0] += 1
        _work(rule, grid, sweep, args, errors)
        seconds, stall = perf_counter() - start, int(sweep.strips[SPINS]) * _SECONDS_A_SPIN if helpers else 0.0
        if stall > max(_LEAST_STALL, seconds / 4):
            self._resting_until = start + seconds + _REST * stall
        if compiled:
            self._light[rule] = self._automatic and seconds < _LEAST_SHARED
        if errors:
            raise errors[0]

    def _add_helper(self) -> None:
        _linger(self._sweeps, -1)  # so that this thread is the one to have it compiled
        self._helpers.append(threading.Thread(target=_help, args=(self._jobs, self._sweeps), name="sweep", daemon=True))
        self._helpers[-1].start()

    def close(self) -> None:
        """Stops the helpers. They start again if they are needed."""
        _stop_helpers(self._jobs, self._helpers)
        while self._helpers:
            self._helpers.pop().join()


def _help(jobs: SimpleQueue[_Job | None], sweeps: NDArray[np.int64]) -> None:
    while job := jobs.get():
        begun = int(sweeps[0])
        _work(*job)
        del job  # or an idle helper keeps a closed world's arrays alive
        _linger(sweeps, begun)


@kernel
def _linger(sweeps: NDArray[np.int64], begun: int) -> None:
    """Spins until the next sweep, if that comes soon. A thread that sleeps can wake on half of the caller's core."""
    for _ in range(_LINGERING_SPINS):
        if current(sweeps, 0) != begun:
            break


def _work(rule: Callable[..., None], grid: Grid, sweep: Sweep, args: tuple[Any, ...], errors: list[Exception]) -> None:
    try:
        rule(grid, sweep, *args)
    except Exception as error:
        errors.append(error)
        sweep.strips[[CLAIMED, FINISHED]] = _ABANDONED  # releases the threads that wait for this one's strip


def _stop_helpers(jobs: SimpleQueue[_Job | None], helpers: list[threading.Thread]) -> None:
    for _ in helpers:
        jobs.put(None)
