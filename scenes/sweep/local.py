"""Runs jobs on processes of this machine. Each holds one job at a time, so a crash costs only that job."""

import multiprocessing
from collections import deque
from collections.abc import Generator, Mapping
from contextlib import suppress
from itertools import cycle
from multiprocessing.connection import Connection, wait

from scenes.child_process import start_child
from scenes.sweep.job import CRASHED, JobResult, SweepJob

_MOST_WAITED = 60  # Windows cannot wait on many more handles in one call
_TURN_SECONDS = 0.02


def run_locally(jobs: Mapping[int, SweepJob], processes: int) -> Generator[tuple[int, JobResult], None, None]:
    """Each job's number and outcome, as it finishes. Closing the generator stops the processes."""
    waiting, workers = deque(jobs), list[_JobProcess]()
    try:
        while waiting or workers:
            busy = sum(worker.number is not None for worker in workers)
            while len(workers) < min(processes, busy + len(waiting)):
                workers.append(_JobProcess())
            for worker in workers:
                if worker.number is None:
                    worker.give(number := waiting.popleft(), jobs[number])
            worker = _first_done(workers)
            number, outcome = worker.take()
            if outcome is CRASHED or not waiting:
                workers.remove(worker)
                worker.stop()
            yield number, outcome
    finally:
        for worker in workers:
            worker.stop()


class _JobProcess:
    def __init__(self) -> None:
        self.number: int | None = None
        self.pipe, theirs = multiprocessing.Pipe()
        with theirs:
            self._process = start_child("sweep", _serve, theirs)

    def give(self, number: int, job: SweepJob) -> None:
        self.number = number
        with suppress(OSError):  # it has died, as `take` will find
            self.pipe.send(job)

    def take(self) -> tuple[int, JobResult]:
        number, self.number = self.number, None
        assert number is not None
        try:
            return number, self.pipe.recv()
        except (EOFError, OSError):
            return number, CRASHED

    def stop(self) -> None:
        self._process.kill()
        self._process.join()
        self.pipe.close()


def _first_done(workers: list[_JobProcess]) -> _JobProcess:
    pipes = [worker.pipe for worker in workers]
    groups = cycle(pipes[first : first + _MOST_WAITED] for first in range(0, len(pipes), _MOST_WAITED))
    while not (ready := wait(next(groups), _TURN_SECONDS)):
        continue
    return next(worker for worker in workers if worker.pipe in ready)


def _serve(pipe: Connection) -> None:
    with suppress(EOFError, OSError):
        while True:
            pipe.send(pipe.recv().run())
