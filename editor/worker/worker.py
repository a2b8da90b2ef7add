"""The thread that owns the world. The window never waits for it."""

import logging
import math
import threading
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from functools import partial
from queue import Empty, SimpleQueue
from time import perf_counter
from typing import Any, Concatenate, NamedTuple, ParamSpec, TypeVar

from editor.frame import Frame, Status, Task
from editor.model.document import Document
from editor.worker.compiler import Compiler, CompilerClosed
from editor.worker.frame_builder import FrameBuilder
from editor.worker.session import Session
from scenes.rulefiles import copies
from scenes.rulefiles.errors import with_hint
from sim.base.errors import InputError
from sim.base.progress import Cancelled
from sim.jit.disk_cache import Order, delegated_to

P = ParamSpec("P")
R = TypeVar("R")

_TICKING_TO_PAINTING = 2

_log = logging.getLogger(__name__)


class Message(NamedTuple):
    text: str
    is_error: bool


class _Request(NamedTuple):
    run: Callable[[Session], Any]
    future: Future[Any]
    counted: bool = True  # among those that the window has sent


class Worker:
    """Requests go in through `send`, and run between ticks. Frames come out through a slot that holds only one.

    `notify` is called on the worker's thread whenever there is a frame, a message or a change of `task`.
    """

    def __init__(self, document: Document, playing: bool, notify: Callable[[], None]) -> None:
        self.task: Task | None = None
        self.task_began = 0.0
        self.sent = 0
        self._notify = notify
        self._requests: SimpleQueue[_Request | None] = SimpleQueue()  # None only wakes the thread
        self._messages: SimpleQueue[Message] = SimpleQueue()
        self._frame: Frame | None = None
        self._answered = 0
        self._next_frame_at = 0.0
        self._changed = self._closing = self._cancelled = False
        self._compiler = Compiler()
        self._session = Session(document, partial(self._post_message, is_error=False), self._progress, self._wake)
        self._frame_builder = FrameBuilder(self._session)
        self.send(Session.set_document, document, playing)
        self._thread = threading.Thread(target=self._main, name="worker", daemon=True)

    # For the window's thread

    def start(self) -> None:
        self._thread.start()

    def send(self, method: Callable[Concatenate[Session, P], R], *args: P.args, **kwargs: P.kwargs) -> Future[R]:
        """Queues a call to a method of `Session`. If it fails, the user is told, and the future holds the error."""
        request = _Request(lambda session: method(session, *args, **kwargs), Future())
        self.sent += 1
        self._requests.put(request)
        return request.future

    def request_status(self) -> Future[Status]:
        return self.send(lambda _: self._frame_builder.status())

    def take_frame(self) -> Frame | None:
        if frame := self._frame:
            self._frame = None
            self._requests.put(None)
        return frame

    def take_messages(self) -> list[Message]:
        return [self._messages.get() for _ in range(self._messages.qsize())]

    def cancel(self) -> None:
        """Stops the present task, if it can be stopped."""
        self._cancelled = True

    def close(self) -> None:
        self._closing = True
        self._compiler.close()
        self._requests.put(None)
        if self._thread.is_alive():
            self._thread.join()

    def _wake(self) -> None:
        self._requests.put(_Request(lambda _: None, Future(), counted=False))

    # On the worker's thread

    def _main(self) -> None:
        """What is asked for during a tick is answered, and shown, before the next one starts."""
        with delegated_to(self._compile), suppress(CompilerClosed):
            while not self._closing:
                self._answer_requests(self._idle_seconds())
                if self._changed and self._frame is None and not self._closing and self._can_spare_a_frame():
                    self._attempt(self._publish, Future(), changes=False)
                shown = self._frame is None and not self._changed
                if self._session.seconds_to_step(shown) <= 0 and not self._closing:
                    self._attempt(Session.step, Future())
        self._session.reach.close()
        try:
            self._session.close()
            self._session.use_device(None)
        except InputError as error:  # such as a recording that cannot be written. No window is left to say so
            _log.error("%s", error)
        except Exception:
            _log.exception("closing the scene failed")

    def _can_spare_a_frame(self) -> bool:
        """While ticks are overdue, painting gets only a share of the time, unless a new view would wait long."""
        if self._session.long_tick and self._session.repainters[0].moved:
            return True
        return perf_counter() >= self._next_frame_at or self._session.seconds_to_step(shown=False) > 0

    def _idle_seconds(self) -> float:
        if self._changed and self._frame is None:
            return 0.0
        return self._session.seconds_to_step(shown=self._frame is None)

    def _answer_requests(self, timeout: float) -> None:
        """Waits for a first request, and then answers only those already queued, so a flood cannot stop the clock."""
        with suppress(Empty):
            for nth in range(max(self._requests.qsize(), 1)):
                request = self._requests.get(nth == 0 and timeout > 0, None if timeout == math.inf else timeout)
                if request and not self._closing:
                    self._attempt(request.run, request.future)
                    self._answered += request.counted

    def _attempt(self, run: Callable[[Session], Any], future: Future[Any], changes: bool = True) -> None:
        self._cancelled, self._changed = False, changes
        try:
            future.set_result(run(self._session))
        except CompilerClosed:
            raise
        except Cancelled as error:
            future.set_exception(error)
        except Exception as error:
            self._explain(error, mid_tick=any(each.broken for each in self._session.timelines) or run is Session.step)
            future.set_exception(error)
        if self.task:
            self._show(None)

    def _explain(self, error: Exception, mid_tick: bool) -> None:
        expected = isinstance(error, InputError)
        if not expected:
            _log.error("the worker failed", exc_info=error)
        text = _cause(error)
        try:
            if mid_tick or not expected:
                self._session.recover()
        except Exception as second:
            _log.exception("recovering failed")
            text += f"\n\nThe world could not be put back as it was before the error. {_cause(second)}"
        else:
            if not expected:
                text += f"\n\nThe scene is paused at tick {self._session.world.tick:,}, and can be saved."
        self._post_message(text, is_error=True)

    def _publish(self, session: Session) -> None:
        frame = self._frame_builder.frame(self._answered)
        self._frame, self._next_frame_at = frame, perf_counter() + _TICKING_TO_PAINTING * frame.paint_ms / 1000
        self._changed = any(repainter.behind for repainter in session.repainters)
        self._notify()

    def _compile(self, order: Order) -> None:
        task, package, *path = self.task, *order.module.replace(".rules.", ".").split(".")
        built_in = package in ("sim", "scenes") and not order.module.startswith(f"{copies.__name__}.")
        subject = " ".join(path) if built_in else "your rule"
        self._show(Task(f"Compiling {subject} (first use only)", self._compiler.fraction))
        self._compiler.fill(order)
        self._show(task)
        self._session.clock.start()

    def _progress(self, task: Task) -> bool:
        self._show(task)
        return not (self._cancelled or self._closing)

    def _show(self, task: Task | None) -> None:
        before, self.task = self.task, task
        if before is None:
            self.task_began = perf_counter()
        if not (before and task and before.label == task.label):
            self._notify()

    def _post_message(self, text: str, is_error: bool) -> None:
        self._messages.put(Message(text, is_error))
        self._notify()


def _cause(error: Exception) -> str:
    if isinstance(error, InputError):
        return with_hint(str(error))
    return "There is not enough memory" if isinstance(error, MemoryError) else f"{type(error).__name__}: {error}"
