"""Threads that help with a sweep."""

import math
import os
import threading
import weakref
from collections.abc import Callable
from functools import partial
from queue import SimpleQueue
from time import perf_counter
from typing import Any

import numpy as np

from sim.cells.grid import Grid
from sim.cells.sharing import ABANDONED, BOARD_WORDS, DISMISSALS, SWEEPS, Board, serve
from sim.cells.sweep import CLAIMED, FINISHED, SPINS, Sweep

MAX_THREADS = 256

_Job = Callable[[], None]

_SECONDS_A_SPIN = 0.3e-9  # at least: it is one cycle of a fast processor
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
        self.board = np.zeros(BOARD_WORDS, np.int64)
        self.least_shared = math.inf if self.threads == 1 else 0.0 if threads else _LEAST_SHARED
        """The seconds that work must have taken the last time, to be shared this time."""
        self._jobs: SimpleQueue[_Job | None] = SimpleQueue()
        self._helpers: list[threading.Thread] = []
        self._resting_until = 0.0
        self._seconds: dict[object, float] = {}  # of each kernel's last sweep
        self._sweepless: set[object] = set()  # the entries that made no sweep the last time
        weakref.finalize(self, _stop_helpers, self._jobs, self._helpers, self.board)

    def run(self, rule: Callable[..., None], grid: Grid, sweep: Sweep, args: tuple[Any, ...], helpers: int) -> None:
        """One sweep, for a rule whose `run` is Python."""
        errors: list[Exception] = []
        compiled, start = bool(rule.overloads), perf_counter()  # type: ignore[attr-defined]
        if compiled and helpers and self._seconds.get(rule, 0.0) >= self.least_shared:
            self._call(helpers, partial(_work, rule, grid, Sweep(sweep.strips, False, *sweep[2:]), args, errors))
        _work(rule, grid, sweep, args, errors)
        if compiled:
            self._seconds[rule] = self._judge(start, sweep.strips[SPINS])
        if errors:
            raise errors[0]

    def run_entry(self, entry: Callable[[Any], None], record: Any, helpers: int) -> None:
        """A compiled stage, with helpers at hand for the sweeps that it posts."""
        sweeps, self.board[SPINS], start = self.board[SWEEPS], 0, perf_counter()
        if helpers and entry not in self._sweepless:
            self._call(helpers, _nothing)
        entry(record)
        self._judge(start, self.board[SPINS])
        (self._sweepless.add if self.board[SWEEPS] == sweeps else self._sweepless.discard)(entry)

    def close(self) -> None:
        """Stops the helpers. They start again if they are needed."""
        _stop_helpers(self._jobs, self._helpers, self.board)
        while self._helpers:
            self._helpers.pop().join()

    def _call(self, helpers: int, job: _Job) -> None:
        """Each helper does the job, and then watches the board."""
        if perf_counter() >= self._resting_until:
            for nth in range(min(helpers, self.threads - 1)):
                if nth == len(self._helpers):
                    self._add_helper()
                self._jobs.put(job)
            self.board[DISMISSALS] += 1

    def _judge(self, start: float, spins: int) -> float:
        """Rests the helpers if the caller had to wait for one. Returns the seconds since the start."""
        seconds, stall = perf_counter() - start, int(spins) * _SECONDS_A_SPIN
        if stall > max(_LEAST_STALL, seconds / 4):
            self._resting_until = start + seconds + _REST * stall
            self.board[DISMISSALS] += 1
        return seconds

    def _add_helper(self) -> None:
        serve(self.board, -1)  # so that this thread is the one to have it compiled
        self._helpers.append(threading.Thread(target=_help, args=(self._jobs, self.board), name="sweep", daemon=True))
        self._helpers[-1].start()


def _help(jobs: SimpleQueue[_Job | None], board: Board) -> None:
    while job := jobs.get():
        job()
        del job  # or an idle helper keeps a closed world's arrays alive
        dismissals = int(board[DISMISSALS])
        if jobs.empty():
            serve(board, dismissals)


def _nothing() -> None:
    pass


def _work(rule: Callable[..., None], grid: Grid, sweep: Sweep, args: tuple[Any, ...], errors: list[Exception]) -> None:
    try:
        rule(grid, sweep, *args)
    except Exception as error:
        errors.append(error)
        sweep.strips[[CLAIMED, FINISHED]] = ABANDONED  # releases the threads that wait for this one's strip


def _stop_helpers(jobs: SimpleQueue[_Job | None], helpers: list[threading.Thread], board: Board) -> None:
    for _ in helpers:
        jobs.put(None)
    board[DISMISSALS] += 1
