"""Child processes that fill the kernel cache. Compiling in this one would hold the GIL, and stall the window."""

import logging
import multiprocessing
import threading
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
from multiprocessing.reduction import ForkingPickler
from pickle import PicklingError
from typing import Any

from scenes import warming
from scenes.child_process import start_child
from scenes.model.scene import Scene
from sim.cells.thread_pool import default_threads
from sim.jit.disk_cache import Order
from sim.jit.errors import NumbaError, UnsupportedBytecodeError

_MOST_CHILDREN = 4  # each holds a few hundred megabytes

_log = logging.getLogger(__name__)


class CompilerClosed(BaseException):
    """Unwinds the worker, through any handler of ordinary errors, when the window closes in mid-compile."""


class Compiler:
    """No child starts until a miss. Then they share out all that the open scene will need.

    Afterwards one stays for whatever the worker waits for, and one goes on to every other kernel.
    """

    def __init__(self) -> None:
        self._children: list[BaseProcess] = []
        self._tenders: list[threading.Thread] = []  # one talks to each child
        self._state = threading.Condition()
        self._waiting: deque[Order] = deque()
        self._begun: list[Order] = []
        self._done = 0
        self._foreseen = self._serving = self._closed = False

    @property
    def fraction(self) -> float | None:
        """How much of what was foreseen is done, while any of it is left."""
        left = len(self._waiting) + len(self._begun)
        return self._done / (self._done + left) if left else None

    def fill(self, order: Order, scene: Scene) -> None:
        """Returns once the kernel is in the cache, or once it is clear that no child can put it there."""
        with self._state:
            if not self._closed and not self._children:
                with suppress(OSError):
                    self._start(scene)
            if order not in self._begun:
                with suppress(ValueError):
                    self._waiting.remove(order)
                self._waiting.appendleft(order)
                self._state.notify_all()
            self._state.wait_for(lambda: order not in (*self._waiting, *self._begun) or not self._serving)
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

    def _start(self, scene: Scene) -> None:
        others = [self._help] * (min(default_threads(), _MOST_CHILDREN) - 2)
        for role in (self._serve, partial(self._work_ahead, scene), *others):
            ours, theirs = multiprocessing.Pipe()
            with theirs:
                self._children.append(start_child("compiler", _answer_calls, theirs))
            self._tenders.append(threading.Thread(target=_tend, args=(role, ours), name="compiler", daemon=True))
            self._serving = True
            self._tenders[-1].start()

    # The roles, each on a tender's thread

    def _serve(self, child: Connection) -> None:
        try:
            self._take_orders(child, until=lambda: False)
        finally:
            with self._state:
                self._serving = False
                self._state.notify_all()

    def _help(self, child: Connection) -> None:
        self._take_orders(child, until=lambda: self._foreseen)

    def _work_ahead(self, scene: Scene, child: Connection) -> None:
        orders: list[Order] = []
        try:
            orders = _call(child, warming.foresee, scene) or []
        finally:
            with self._state:
                self._waiting.extend(order for order in orders if order not in (*self._waiting, *self._begun))
                self._foreseen = True
                self._state.notify_all()
        self._help(child)
        _call(child, warming.warm_everything)

    def _take_orders(self, child: Connection, until: Callable[[], bool]) -> None:
        while True:
            with self._state:
                self._state.wait_for(lambda: self._waiting or self._closed or until())
                if self._closed or not self._waiting:
                    return
                self._begun.append(order := self._waiting.popleft())
            try:
                _call(child, order.fill)
            finally:
                with self._state:
                    self._begun.remove(order)
                    self._done += 1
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
            except (NumbaError, UnsupportedBytecodeError):
                pass  # a dry run guessed the types wrongly, or a user's rule has a fault that the worker will explain
            except Exception:
                _log.exception("compiling in the background failed")
            parent.send(answer)
