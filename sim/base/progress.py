"""Lets long loops report how far they are, and be stopped, without every caller passing that along."""

from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import TypeVar

T = TypeVar("T")

_watcher: ContextVar[Callable[[float], bool] | None] = ContextVar("watcher", default=None)


class Cancelled(Exception):
    """The watcher has asked to stop."""


@contextmanager
def watched(watcher: Callable[[float], bool]) -> Iterator[None]:
    """`watcher` is given each fraction, and answers whether to go on. The work inside must be safe to abandon."""
    token = _watcher.set(watcher)
    try:
        yield
    finally:
        _watcher.reset(token)


def tracked(items: Collection[T]) -> Iterator[T]:
    watcher = _watcher.get()
    for done, item in enumerate(items):
        if watcher and not watcher(done / len(items)):
            raise Cancelled
        yield item
