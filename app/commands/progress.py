"""Shows on standard error that a slow command is at work: as a bar on a terminal, and as a line now and then in a log.

It has a thread of its own, because the longest waits, such as compiling, have no steps to report.
"""

import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from threading import Event, Thread
from typing import TYPE_CHECKING, Any, NamedTuple

from sim.jit import clock

if TYPE_CHECKING:
    from rich.progress import Progress

QUIET_SECONDS = 2.0

_REDRAW_SECONDS, _LOG_SECONDS = 0.2, 10.0


class Count(NamedTuple):
    what: str
    done: int
    total: int


_count: Count | None = None


def report(count: Count | None) -> None:
    """Cheap enough for every tick. None is for work that has no count."""
    global _count
    _count = count


def tracked(steps: Iterable[Any], total: int, what: str) -> Iterator[Any]:
    try:
        for done, step in enumerate(steps):
            report(Count(what, done, total))
            yield step
    finally:
        report(None)


@contextmanager
def shown(*, at_once: bool = False) -> Iterator[None]:
    finished = Event()

    def show() -> None:
        if at_once or not finished.wait(QUIET_SECONDS):
            with suppress(OSError):  # nobody is reading
                _draw_until(finished)

    thread = Thread(target=show, name="progress", daemon=True)
    thread.start()
    try:
        yield
    finally:
        finished.set()
        thread.join()
        report(None)


def _draw_until(finished: Event) -> None:
    from rich.console import Console  # here, so that a quick command never loads it
    from rich.progress import BarColumn, Progress, TimeElapsedColumn

    console = Console(stderr=True, markup=False, emoji=False, highlight=False, soft_wrap=True)
    bar = Progress(
        BarColumn(24),
        TimeElapsedColumn(),
        "{task.description}",
        console=console,
        auto_refresh=False,
        transient=True,
        redirect_stdout=sys.stdout.isatty(),  # which prints it above the bar, and so on standard error
    )
    bar.add_task("", total=None)
    if console.is_interactive and console.file.isatty():
        with bar:
            while not finished.wait(_REDRAW_SECONDS):
                _update(bar)
                bar.refresh()
        return
    while True:
        ended = finished.is_set()
        if _count or not ended:
            console.file.write(f"siltworks: {_update(bar)}\n")
        if ended:
            return
        finished.wait(_LOG_SECONDS)


def _update(bar: "Progress") -> str:
    """Returns the bar's words."""
    task, words = bar.tasks[0], "working"
    if count := _count:
        bar.update(task.id, completed=count.done, total=count.total)
        words = f"{count.what} {count.done:,} of {count.total:,}"
        if left := task.time_remaining:
            words += ", {}:{:02} left".format(*divmod(int(left), 60))
    if clock.compiling():
        words = "compiling rules, which is needed only once"
    bar.update(task.id, description=words)
    return words
