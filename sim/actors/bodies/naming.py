"""The names that bodies are given."""

import re
from collections.abc import Iterable
from heapq import heappop, heappush

DEBRIS = "debris"
"""The stem of the name of a piece that is cut loose."""

_LONGEST_STEM = 990  # leaves room in a label for a number
_NUMBERED = re.compile(r"(.*) ([1-9][0-9]{0,8})", re.DOTALL)


class Names:
    """Those that are taken. A stem's next name has the lowest number that is free."""

    def __init__(self, taken: Iterable[str] = ()) -> None:
        self._taken = set(taken)
        self.ever = set(self._taken)
        self._next: dict[str, int] = {}  # for each stem, a number below which all are taken or in `_freed`
        self._freed: dict[str, list[int]] = {}  # a heap for each stem

    def __contains__(self, name: str) -> bool:
        return name in self._taken

    def unused(self, stem: str) -> str:
        stem = stem[:_LONGEST_STEM]
        freed = self._freed.get(stem)
        while freed:
            if (name := f"{stem} {freed[0]}") not in self:
                return name
            heappop(freed)
        while (name := f"{stem} {self._next.setdefault(stem, 1)}") in self:
            self._next[stem] += 1
        return name

    def take(self, name: str) -> None:
        self._taken.add(name)
        self.ever.add(name)

    def free(self, name: str) -> None:
        self._taken.discard(name)
        if (parts := _NUMBERED.fullmatch(name)) and int(parts[2]) < self._next.get(parts[1], 1):
            heappush(self._freed.setdefault(parts[1], []), int(parts[2]))


def stem_of(name: str) -> str | None:
    """What comes before its number, if it has one."""
    return parts[1] if (parts := _NUMBERED.fullmatch(name)) else None


def names_debris(name: str) -> bool:
    """Whether a run could give the name to a piece that is cut loose."""
    return stem_of(name) == DEBRIS
