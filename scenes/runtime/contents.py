"""All that a runtime is made of, found by following its entries."""

from functools import cache
from typing import Any

from scenes.runtime import entries
from sim.cells.arena import Scratch
from sim.cells.layers import Layer
from sim.embedded.tick import calls
from sim.jit.fingerprint import keyed_constants
from sim.jit.native import Kernel


@cache
def kernels() -> list[Kernel]:
    return list(dict.fromkeys([*entries.NAMED, *(call.entry for call in calls())]))


@cache
def arrays() -> list[Scratch]:
    found = sorted({*entries.ARRAYS.values(), *_constants(Scratch)}, key=lambda each: each.name)
    if unbounded := [each.name for each in found if each.make and not (each.bounds or each.lasting)]:
        raise TypeError(f"a table that a runtime reads needs `bounds`: {', '.join(unbounded)}")
    return found


def tables() -> list[Scratch]:
    """Those of a rulebook."""
    return [each for each in arrays() if each.bounds and not each.lasting]


def lists() -> list[Scratch]:
    """The rest of what a level holds, apart from its cells."""
    return [each for each in arrays() if each.bounds and each.lasting]


@cache
def layers() -> list[Layer]:
    return sorted(set(_constants(Layer)))


def _constants(kind: type) -> list[Any]:
    return [each for each in _all_constants() if isinstance(each, kind)]


@cache
def _all_constants() -> list[Any]:
    return [each for kernel in kernels() for each in keyed_constants(kernel.py_func)]
