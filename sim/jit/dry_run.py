"""Finds the kernels that some work needs without compiling any, so that several processes can compile them at once.

A kernel's types are known only when it is called, and the next is called only when it returns. So here every kernel
returns at once, with a made-up answer. A wrong guess costs only time.
"""

from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, get_args, get_origin

import numba
from numba.core.dispatcher import Dispatcher

from sim.jit.disk_cache import Order

_ON_A_MISS = "_compile_for_args"  # the class inherits it, so deleting the stand-in restores it
_MOST_CALLS = 200  # of one kernel, since a loop may be waiting for an answer that never comes


class NoAnswer(Exception):
    """No answer can be made up for this call of a kernel."""


@contextmanager
def scouting() -> Iterator[Counter[Order]]:
    """For a process that has loaded no kernel. One that is loaded would really run, on whatever the others left out."""
    calls: Counter[Order] = Counter()
    latest = None

    def stand_in(kernel: Any, *args: Any) -> Callable[..., Any]:
        nonlocal latest
        function = kernel.py_func
        order = Order(function.__module__, function.__name__, tuple(map(numba.typeof, args)))
        calls[order] += 1
        if calls[order] > _MOST_CALLS:
            raise NoAnswer
        # 1 says that something was found, which leads on to more kernels. A retry is told 0: it needs no more room.
        number, latest = int(order != latest), order
        return lambda *_: _answer(function.__annotations__.get("return"), number)

    setattr(Dispatcher, _ON_A_MISS, stand_in)
    try:
        yield calls
    finally:
        delattr(Dispatcher, _ON_A_MISS)


def _answer(kind: Any, number: int) -> Any:
    if kind is None:
        return None
    if kind in (int, float, bool):
        return kind(number)
    if get_origin(kind) is tuple:
        return tuple(_answer(each, number) for each in get_args(kind))
    raise NoAnswer
