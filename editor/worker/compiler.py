"""Child processes that fill the kernel cache. Compiling in this one would hold the GIL, and stall the window."""

import logging
import multiprocessing
import os
import threading
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
from multiprocessing.reduction import ForkingPickler
from pickle import PicklingError
from typing import Any

from scenes import kernels
from scenes.child_process import start_child
from sim.cells.thread_pool import default_threads
from sim.jit.disk_cache import Order
from sim.jit.errors import NumbaError, UnsupportedBytecodeError
from sim.jit.signatures import Misfit

_MOST_CHILDREN = 4  # each holds a few hundred megabytes

_log = logging.getLogger(__name__)


class CompilerClosed(BaseException):
    """Unwinds the worker, through any handler of ordinary errors, when the window closes in mid-compile."""


class Compiler:
    """No child starts until a miss: a user's rule, or a built-in kernel whose prebuilt code cannot be used.

    One child compiles whatever the worker waits for. If that is built in, others go on to every such kernel.
    """

    def __init__(self) -> None:
        self._children: list[BaseProcess] = []
        self._tenders: list[threading.Thread] = []  # one talks to each child
        self._state = threading.Condition()
        self._urgent: deque[Order] = deque()
        self._ahead: deque[Order] = deque()
        self._begun: list[Order] = []
        self._done: list[Order] = []
        self._serving = self._closed = False

    @property
    def fraction(self) -> float | None:
        """How many of the missing kernels are done, while there is a list of them."""
        left = len(self._ahead) + len(self._begun)
        return len(self._done) / (len(self._done) + left) if self._ahead else None

    def fill(self, order: Order) -> None:
        """Returns once the kernel is in the cache, or once it is clear that no child can put it there."""
        with self._state:
            with suppress(OSError):
                if not self._closed:
                    self._start(built_in=order.signature is None)
            if order not in self._begun:
                with suppress(ValueError):
                    self._ahead.remove(order)
                self._urgent.append(order)
                self._state.notify_all()
            self._state.wait_for(lambda: order not in (*self._urgent, *self._begun) or not self._serving)
            if self._closed:
                raise CompilerClosed

    def close(self) -> None:
        with self._state:
            self._closed, self._serving = True, False
            self._state.notify_all()
        for child in self._children:
            child.kill()
            child.join()
        for tender in self._tenders:
            tender.join()

    def _start(self, built_in: bool) -> None:
        others = [self._work_ahead] * (min(default_threads(), _MOST_CHILDREN) - 1) if built_in else []
        for role in (self._serve, *others)[len(self._children) :]:
            ours, theirs = multiprocessing.Pipe()
            with theirs:
                self._children.append(start_child("compiler", _answer_calls, theirs))
            self._tenders.append(threading.Thread(target=_tend, args=(role, ours), name="compiler", daemon=True))
            self._serving |= len(self._children) == 1
            self._tenders[-1].start()

    # The roles, each on a tender's thread

    def _serve(self, child: Connection) -> None:
        try:
            self._take_orders(child, self._urgent, waits=True)
        finally:
            with self._state:
                self._serving = False
                self._state.notify_all()

    def _work_ahead(self, child: Connection) -> None:
        orders = _call(child, kernels.missing) or []
        if hasattr(os, "nice"):
            _call(child, os.nice, 15)
        with self._state:
            known = {*self._urgent, *self._ahead, *self._begun, *self._done}
            self._ahead.extend(order for order in orders if order not in known)
        self._take_orders(child, self._ahead, waits=False)

    def _take_orders(self, child: Connection, orders: deque[Order], waits: bool) -> None:
        while True:
            with self._state:
                self._state.wait_for(lambda: orders or self._closed or not waits)
                if self._closed or not orders:
                    return
                self._begun.append(order := orders.popleft())
            try:
                _call(child, order.fill)
            finally:
                with self._state:
                    self._begun.remove(order)
                    self._done.append(order)
                    self._state.notify_all()


def _tend(role: Callable[[Connection], None], child: Connection) -> None:
    """Closing the connection ends the child."""
    with child, suppress(OSError, EOFError):
        role(child)


def _call(child: Connection, function: Callable[..., Any], *args: Any) -> Any:
    """None if it fails. The worker then compiles the kernel itself, and meets the error there."""
    try:
        child.send((function, args))
    except (PicklingError, AttributeError, TypeError):
        return None
    return child.recv()


def _answer_calls(parent: Connection) -> None:
    with suppress(EOFError, OSError):
        while True:
            data, answer = parent.recv_bytes(), None
            try:
                function, args = ForkingPickler.loads(data)
                answer = function(*args)
            except (NumbaError, UnsupportedBytecodeError, Misfit):
                pass  # the worker meets it too, and explains it
            except Exception:
                _log.exception("compiling in the background failed")
            parent.send(answer)
