"""Runs jobs on a Dask cluster. Its scheduler and workers need this release of Siltworks, and no shared files."""

import asyncio
import logging
from collections import deque
from collections.abc import Iterator, Mapping
from types import ModuleType
from typing import Any

from scenes.model.scene import Warn
from scenes.sweep.job import CRASHED, JobResult, SweepJob, failure
from sim.base.errors import InputError

CONNECT_SECONDS = 10.0

_FEWEST_QUEUED = 64  # enough that a cluster which grows on demand sees some


class Cluster:
    def __init__(self, address: str, warn: Warn) -> None:
        self._place, self._dask = f"--scheduler {address}", _import_dask()
        try:
            asyncio.run(asyncio.wait_for(self._ping(address), CONNECT_SECONDS))
            self._client = self._dask.Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
        except OSError:
            raise InputError(f"no Dask scheduler answered within {CONNECT_SECONDS:g} s", self._place) from None
        except Exception as error:  # Dask refuses a malformed address in many ways
            raise InputError(f"cannot connect: {error}", self._place) from None
        if not self._client.nthreads():
            warn("the cluster has no workers yet, so the sweep waits for some")

    def run(self, jobs: Mapping[int, SweepJob]) -> Iterator[tuple[int, JobResult]]:
        """Each job's number and outcome, as it finishes.

        Dask blames a dead worker on every job that it held, so each of those is tried once more on its own.
        """
        suspects = {}
        for number, outcome in self._run(jobs, max(_FEWEST_QUEUED, 2 * sum(self._client.nthreads().values()))):
            if outcome is CRASHED:
                suspects[number] = jobs[number]
            else:
                yield number, outcome
        yield from self._run(suspects, 1)

    def close(self) -> None:
        """Cancels the jobs that are queued."""
        self._client.close()

    async def _ping(self, address: str) -> None:
        """A `Client` waits for ever on a server that says nothing, and leaves a thread behind if it cannot connect."""
        security = self._dask.Security().get_connection_args("client")
        async with self._dask.rpc(address, timeout=CONNECT_SECONDS, connection_args=security) as scheduler:
            await scheduler.identity()

    def _run(self, jobs: Mapping[int, SweepJob], at_once: int) -> Iterator[tuple[int, JobResult]]:
        waiting, numbers, finished = deque(jobs), dict[Any, int](), self._dask.as_completed(loop=self._client.loop)
        while waiting or numbers:
            if self._client.status != "running":
                raise InputError("the connection to the scheduler was lost", self._place)
            while waiting and len(numbers) < at_once:
                number = waiting.popleft()
                numbers[future := self._client.submit(jobs[number].run, pure=False)] = number
                finished.add(future)
            future = next(finished)
            yield numbers.pop(future), self._outcome(future)

    def _outcome(self, future: Any) -> JobResult:
        try:
            return future.result()
        except self._dask.KilledWorker:
            return CRASHED
        except Exception as error:
            return failure(error)
        finally:
            future.release()


def _import_dask() -> ModuleType:
    try:
        import distributed
    except ImportError:
        raise InputError("this needs Dask; install Siltworks with its `dask` extra", "--scheduler") from None
    logging.getLogger("distributed.client").setLevel(logging.CRITICAL)  # or it repeats our errors, with tracebacks
    return distributed
