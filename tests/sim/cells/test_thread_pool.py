"""When a sweep is shared. The clock and the kernel are stand-ins, so nothing here depends on speed."""

import threading

import numpy as np
import pytest

from sim.cells import thread_pool
from sim.cells.sweep import SPINS, Sweep


class Rule:
    """A kernel that takes as long as it is told to."""

    def __init__(self, monkeypatch, threads):
        monkeypatch.setattr(thread_pool, "default_threads", lambda: 2)
        monkeypatch.setattr(thread_pool, "perf_counter", lambda: self.clock)
        self.clock, self.overloads, self.sweep_pool = 0.0, {"compiled"}, thread_pool.SweepThreadPool(threads)

    def __call__(self, grid, sweep, seconds, stall):
        self.callers.add(threading.get_ident())
        if sweep.leads:
            self.clock += seconds
            sweep.strips[SPINS] = stall / thread_pool._SECONDS_A_SPIN

    def is_shared(self, seconds, stall=0.0):
        self.callers = set()
        self.sweep_pool.run(self, None, Sweep(np.zeros(3, np.int64), True, *[0] * 7), (seconds, stall), helpers=5)
        self.sweep_pool.close()
        return len(self.callers) == 2


def test_only_a_kernel_whose_last_sweep_was_long_is_shared(monkeypatch):
    rule = Rule(monkeypatch, None)
    assert [rule.is_shared(seconds) for seconds in (0.01, 0.01, 0.0001, 0.01)] == [False, True, True, False]


def test_threads_that_were_asked_for_share_every_sweep_once_it_is_compiled(monkeypatch):
    rule = Rule(monkeypatch, 2)
    assert rule.is_shared(0.0001) and rule.is_shared(0.0001)
    rule.overloads = set()
    assert not rule.is_shared(1.0)


@pytest.mark.parametrize(("stall", "rests"), [(0.001, False), (0.005, True)])
def test_helpers_rest_for_a_while_after_one_has_held_up_a_sweep(monkeypatch, stall, rests):
    rule = Rule(monkeypatch, 2)
    assert rule.is_shared(0.01, stall)
    assert rule.is_shared(1.0) != rests
    assert rule.is_shared(0.01)
