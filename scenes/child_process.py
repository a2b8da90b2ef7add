"""Child processes that leave Ctrl+C to their parent, and never outlive it."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Callable
from multiprocessing.process import BaseProcess
from typing import Any


def start_child(name: str, work: Callable[..., None], *args: Any) -> BaseProcess:
    """It is spawned, because a fork would copy locks that other threads hold."""
    child = multiprocessing.get_context("spawn").Process(target=_main, args=(work, *args), name=name, daemon=True)
    if threading.current_thread() is not threading.main_thread():
        child.start()
        return child
    handler = signal.signal(signal.SIGINT, signal.SIG_IGN)  # the child inherits this, for the seconds that it imports
    try:
        child.start()
    finally:
        signal.signal(signal.SIGINT, handler)
    return child


def _main(work: Callable[..., None], *args: Any) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_follow_parent, daemon=True).start()
    work(*args)


def _follow_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)
