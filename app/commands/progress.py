"""A progress bar, on standard error."""

import sys
import time

_WIDTH = 24
_REDRAW_SECONDS, _LOG_SECONDS = 0.2, 10.0


class ProgressBar:
    """On a terminal it redraws one line. In a log it adds a line now and then."""

    def __init__(self, total: int, what: str) -> None:
        self._total, self._what, self._terminal = total, what, sys.stderr.isatty()
        self._start, self._due, self._drawn = time.monotonic(), 0.0, False

    def show(self, done: int) -> None:
        seconds = time.monotonic() - self._start
        if seconds < self._due and done < self._total:
            return
        filled = _WIDTH * done // max(self._total, 1)
        line = f"[{'#' * filled:-<{_WIDTH}}] {self._what} {done:,} of {self._total:,}"
        if 0 < done < self._total:
            line += ", {}:{:02} left".format(*divmod(round(seconds * (self._total - done) / done), 60))
        sys.stderr.write(f"\r{line}\x1b[K" if self._terminal else f"{line}\n")
        sys.stderr.flush()
        self._due, self._drawn = seconds + (_REDRAW_SECONDS if self._terminal else _LOG_SECONDS), self._terminal

    def clear(self) -> None:
        """Makes way for other text, until the next `show`."""
        if self._drawn:
            print("\r\x1b[K", end="", file=sys.stderr, flush=True)
            self._due, self._drawn = 0.0, False
