"""Cuts a large picture into patches, and shares them between threads."""

import math
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise

from sim.base.units import Region
from sim.cells.arena import Scratch
from sim.world.host import CoreHost
from sim.world.world import World

_LARGEST = 640, 384  # so that its working arrays stay in the cache. A smaller one surveys more than it paints
_MOST_THREADS = 4  # the actors are painted under the GIL


def patches_of(region: Region) -> list[Region]:
    """Equal ones, and the lowest first, since ground takes longer than sky."""
    rows, columns = _cuts(region.y, region.height, _LARGEST[1]), _cuts(region.x, region.width, _LARGEST[0])
    return [Region(x, y, right - x, bottom - y) for y, bottom in reversed(rows) for x, right in columns]


def share_out(world: World, patches: list[Region], paint: Callable[[CoreHost, Region], None], alone: bool) -> None:
    """Calls `paint` for each, on as many threads as the world may use.

    Each thread has a host of its own, so a table that the painter reads must not be made from `world.core`.
    """
    waiting, hosts = iter(patches), world.cached(_spare_hosts)
    helpers = 0 if alone else min(len(patches), world.core.pool.threads, _MOST_THREADS) - 1
    hosts += [CoreHost(world, world.core.pool) for _ in range(len(hosts), helpers)]

    def work(host: CoreHost) -> None:
        host.fields.tick = world.tick
        for patch in waiting:
            paint(host, patch)

    with ThreadPoolExecutor(_MOST_THREADS, "painter") as pool:
        jobs = [pool.submit(work, host) for host in hosts[: max(helpers, 0)]]
        work(world.core)
    for job in jobs:
        job.result()


def forget(world: World, table: Scratch) -> None:
    """Has every thread work it out again."""
    for host in (world.core, *world.cached(_spare_hosts)):
        host.forget(table)


def _spare_hosts(world: World) -> list[CoreHost]:
    return []


def _cuts(start: int, length: int, longest: int) -> list[tuple[int, int]]:
    parts = math.ceil(length / longest)
    return [*pairwise(start + length * nth // parts for nth in range(parts + 1))] if length > 0 else []
