"""Child processes that fill the kernel cache. Compiling in this one would hold the GIL, and stall the window."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Callable
from contextlib import suppress
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
from multiprocessing.reduction import ForkingPickler
from typing import Any

from scenes import warming
from sim.compiled.delegation import Order

_SPAWN = multiprocessing.get_context("spawn")


class CompilerClosed(BaseException):
    """Unwinds the worker, through any handler of ordinary errors, when the window closes in mid-compile."""


class Compiler:
    """One child compiles what the worker is waiting for, and a second works ahead. Neither starts until a miss."""

    def __init__(self) -> None:
        self._children: list[BaseProcess] = []
        self._orders: Connection | None = None
        self._lock = threading.Lock()
        self._closed = False

    def fill(self, order: Order) -> None:
        """Returns once the kernel is in the cache, or once it is clear that the child cannot put it there."""
        with suppress(OSError, EOFError):
            orders = self._connect()
            orders.send(order)
            orders.recv()
        if self._closed:
            raise CompilerClosed

    def close(self) -> None:
        with self._lock:
            self._closed = True
            for child in self._children:
                child.kill()
                child.join()

    def _connect(self) -> Connection:
        with self._lock:
            if self._closed:
                raise CompilerClosed
            if self._orders is None:
                self._orders, theirs = _SPAWN.Pipe()
                with theirs:
                    self._start(_serve, theirs)
                self._start(warming.warm_everything)
            return self._orders

    def _start(self, work: Callable[..., None], *args: Any) -> None:
        child = _SPAWN.Process(target=_child, args=(work, *args), name="compiler", daemon=True)
        child.start()
        self._children.append(child)


def _child(work: Callable[..., None], *args: Any) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_follow_parent, daemon=True).start()
    work(*args)


def _follow_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)


def _serve(orders: Connection) -> None:
    with suppress(EOFError, OSError):
        while True:
            data = orders.recv_bytes()
            with suppress(Exception):  # the worker then compiles it itself, and meets the error there
                ForkingPickler.loads(data).fill()
            orders.send(None)
