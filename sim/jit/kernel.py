"""The decorators for compiled code.

Reference counting is off in `kernel` and `helper`, which makes a sweep several times faster and forbids allocation.
"""

import re
from collections.abc import Callable
from typing import Any, TypeVar, cast

from sim.jit.disk_cache import BUILT_IN, dispatched
from sim.jit.fingerprint import remember
from sim.jit.linking import linked_only
from sim.jit.native import Kernel

F = TypeVar("F", bound=Callable[..., Any])

_OURS = re.compile(r"sim\.|scenes\.(?!rulefiles\.copies\.)")


def kernel(function: F) -> F:
    """A function that Python calls. It releases the GIL.

    A built-in one is prebuilt for the types in its annotations. A user's is compiled for whatever it is given, and
    is cached on disk.
    """
    remember(function.__code__.co_filename)
    if not _OURS.match(function.__module__):
        return dispatched(function)
    BUILT_IN[f"{function.__module__}.{function.__name__}"] = made = Kernel(function)
    return cast(F, made)


def helper(function: F) -> F:
    """A small step of a kernel, inlined wherever it is used. Python cannot call it."""
    remember(function.__code__.co_filename)
    return linked_only(function, forceinline=True)


def routine(function: F) -> F:
    """A `helper` that is too large or too rare to inline."""
    remember(function.__code__.co_filename)
    return linked_only(function)
