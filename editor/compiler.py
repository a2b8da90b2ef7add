"""Child processes that fill the kernel cache. Compiling in this one would hold the GIL, and stall the window."""

import multiprocessing
import threading
from contextlib import suppress
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
from multiprocessing.reduction import ForkingPickler

from scenes import warming
from scenes.children import start_child
from sim.compiled.delegation import Order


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
                self._orders, theirs = multiprocessing.Pipe()
                with theirs:
                    self._children.append(start_child("compiler", _serve, theirs))
                self._children.append(start_child("compiler", warming.warm_everything))
            return self._orders


def _serve(orders: Connection) -> None:
    with suppress(EOFError, OSError):
        while True:
            data = orders.recv_bytes()
            with suppress(Exception):  # the worker then compiles it itself, and meets the error there
                ForkingPickler.loads(data).fill()
            orders.send(None)
