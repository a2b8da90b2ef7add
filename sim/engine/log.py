"""A timeline's edits, in blocks that its versions share.

A held brush adds an edit at every tick, so nearly all of a long log is strokes and the like. `pack` compresses those,
and they come back as equal objects, but not as the same ones. Every other edit always keeps its identity, and so does
one that has been reached by a slice or a loop, until the next `pack`.
"""

from array import array
from bisect import bisect_right
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import accumulate, chain, compress, count, groupby, repeat
from operator import attrgetter, is_
from typing import Any, overload
from weakref import WeakSet

import msgspec

from sim.base.packing import pack, unpack
from sim.edits.ants import RemoveAnts
from sim.edits.edit import Edit
from sim.edits.heating import Heat
from sim.edits.holding import HoldBody
from sim.edits.painting import Stroke
from sim.edits.playtest import Input

BLOCK = 1024

Dab = Stroke | Heat | RemoveAnts | HoldBody | Input
"""The edits that a drag or a game makes many times a second."""

_DECODER = msgspec.msgpack.Decoder(list[Dab])
_tick_of, _last_tick_of = attrgetter("tick"), attrgetter("last_tick")


class Block:
    """Some edits in a row, each with a note from whoever made it. Only the form in which it holds them changes."""

    def __init__(self, edits: tuple[Edit, ...], notes: Iterable[Any], unpacked: "WeakSet[Block]") -> None:
        self.length, self.first_tick, self.last_tick = len(edits), edits[0].tick, edits[-1].tick
        self.held: tuple[Edit, ...] | None = edits
        self._notes = [(note, len([*run])) for note, run in groupby(notes)]
        self._packed: tuple[bytes, dict[int, Edit]] | None = None  # the dabs, and the others by their places
        self._unpacked = unpacked
        unpacked.add(self)

    def notes(self) -> Iterator[Any]:
        return chain.from_iterable(repeat(*run) for run in self._notes)

    def distinct_notes(self) -> Iterator[Any]:
        return (note for note, _ in self._notes)

    def read(self) -> tuple[Edit, ...]:
        return self.held or _decoded(self)

    def hold(self) -> tuple[Edit, ...]:
        self.held = held = self.read()
        self._unpacked.add(self)
        return held

    def others(self) -> dict[int, Edit]:
        """All but the dabs, by their places."""
        if self._packed:
            return self._packed[1]
        return {nth: edit for nth, edit in enumerate(self.read()) if not isinstance(edit, Dab)}

    def pack(self) -> None:
        """What is built at tick 0 is left, since it is read at every frame."""
        if self.first_tick:
            dabs = (edit for edit in self.read() if isinstance(edit, Dab))
            self._packed = self._packed or (pack(msgspec.msgpack.encode([*dabs])), self.others())
            self.held = None

    def decode(self) -> tuple[Edit, ...]:
        assert self._packed
        dabs, others = iter(_DECODER.decode(unpack(self._packed[0]))), self._packed[1]
        return tuple(others.get(nth) or next(dabs) for nth in range(self.length))


_decoded = lru_cache(maxsize=4)(Block.decode)


class Log(Sequence[Edit]):
    """Edits in the order of their ticks. It is immutable, and any thread may `stream` it."""

    def __init__(self, blocks: Iterable[Block] = (), unpacked: "WeakSet[Block] | None" = None) -> None:
        self.blocks = tuple(blocks)
        self._unpacked = WeakSet[Block]() if unpacked is None else unpacked  # of all its versions
        self._ends = array("q", accumulate(map(attrgetter("length"), self.blocks)))

    def replaced(self, edits: Iterable[Edit], notes: Mapping[int, Any] = {}) -> "Log":
        """A version with other edits. Those that it has now keep their notes, and `notes` are by the `id` of others."""
        if isinstance(edits, Log):
            return edits
        ordered, blocks, done = tuple(sorted(edits, key=_tick_of)), list[Block](), 0
        held = {id(block.held[0]): block for block in self.blocks if block.held}
        notes = {**self._notes_by_identity(), **notes}

        def take_until(stop: int) -> None:
            for start in range(done, stop, BLOCK):
                part = ordered[start : min(start + BLOCK, stop)]
                blocks.append(Block(part, map(notes.get, map(id, part)), self._unpacked))

        for nth in compress(count(), map(held.__contains__, map(id, ordered))):
            block = held[id(ordered[nth])]
            part = ordered[nth : nth + block.length]
            if nth >= done and len(part) == block.length >= BLOCK // 2 and all(map(is_, part, block.read())):
                take_until(nth)
                blocks.append(block)
                done = nth + block.length
        take_until(len(ordered))
        return Log(blocks, self._unpacked)

    def inserted(self, index: int, edit: Edit, note: Any = None) -> "Log":
        nth, start = self._place(max(index - 1, 0))
        edits, notes = (self.blocks[nth].read(), [*self.blocks[nth].notes()]) if self.blocks else ((), [])
        cut = index - start
        if cut == len(edits) >= BLOCK:
            return self._spliced(nth + 1, nth + 1, [((edit,), [note])])
        edits, notes = (*edits[:cut], edit, *edits[cut:]), [*notes[:cut], note, *notes[cut:]]
        parts = [slice(None)] if len(edits) <= BLOCK else [slice(cut + 1), slice(cut + 1, None)]
        return self._spliced(nth, nth + 1, [(edits[part], notes[part]) for part in parts])

    def with_start(self, edits: Sequence[Edit], replacing: int = 0) -> "Log":
        """A version that begins with some edits, in place of so many of its own."""
        nth, start = self._place(replacing)
        parts: list[_Part] = [(tuple(edits), [None] * len(edits))]
        if replacing > start:
            block, cut, nth = self.blocks[nth], replacing - start, nth + 1
            parts.append((block.read()[cut:], [*block.notes()][cut:]))
        return self._spliced(0, nth, parts)

    def without(self, is_unwanted: Callable[[Edit], bool]) -> "Log":
        """Dabs always stay."""
        log = self
        for nth, block in reversed([*enumerate(self.blocks)]):
            if gone := {place for place, edit in block.others().items() if is_unwanted(edit)}:
                kept = [place not in gone for place in range(block.length)]
                log = log._spliced(nth, nth + 1, [((*compress(block.read(), kept),), compress(block.notes(), kept))])
        return log

    def pack(self) -> None:
        """Compresses every version, but for the block that this one is adding to."""
        while self._unpacked:
            if (block := self._unpacked.pop()) not in self.blocks[-1:]:
                block.pack()
        self._unpacked.update(self.blocks[-1:])

    def stream(self) -> Iterator[Edit]:
        """Its edits, without holding them all at once."""
        return chain.from_iterable(block.read() for block in self.blocks)

    def others(self) -> Iterator[Edit]:
        """All but the dabs, which is quick."""
        return chain.from_iterable(block.others().values() for block in self.blocks)

    def noted(self, first_tick: int, last_tick: int) -> Iterator[tuple[Edit, Any]]:
        """The edits of some ticks, with their notes."""
        for block in self.blocks:
            if block.first_tick <= last_tick and block.last_tick >= first_tick:
                pairs = zip(block.hold(), block.notes(), strict=True)
                yield from ((edit, note) for edit, note in pairs if first_tick <= edit.tick <= last_tick)

    def count_until(self, tick: int) -> int:
        """How many edits apply at or before a tick."""
        nth = bisect_right(self.blocks, tick, key=_last_tick_of)
        start = self._ends[nth - 1] if nth else 0
        if nth == len(self.blocks) or self.blocks[nth].first_tick > tick:
            return start
        return start + bisect_right(self.blocks[nth].read(), tick, key=_tick_of)

    def shared_length(self, other: "Log") -> int:
        """How many edits the two begin with in common."""
        nth = 0
        for ours, theirs in zip(self.blocks, other.blocks, strict=False):
            if ours is not theirs and (ours.length != theirs.length or any(map(_differ, ours.read(), theirs.read()))):
                break
            nth += 1
        rests = (chain.from_iterable(block.read() for block in log.blocks[nth:]) for log in (self, other))
        start = self._ends[nth - 1] if nth else 0
        return next(compress(count(start), map(_differ, *rests)), min(len(self), len(other)))

    def __len__(self) -> int:
        return self._ends[-1] if self._ends else 0

    def __iter__(self) -> Iterator[Edit]:
        return chain.from_iterable(block.hold() for block in self.blocks)

    @overload
    def __getitem__(self, which: int) -> Edit: ...
    @overload
    def __getitem__(self, which: slice) -> list[Edit]: ...
    def __getitem__(self, which: int | slice) -> Edit | list[Edit]:
        if isinstance(which, int):
            nth, start = self._place(index := range(len(self))[which])
            return self.blocks[nth].read()[index - start]
        wanted = range(len(self))[which]
        if not wanted:
            return []
        (nth, start), last = self._place(min(wanted[0], wanted[-1])), self._place(max(wanted[0], wanted[-1]))[0]
        edits = [*chain.from_iterable(block.hold() for block in self.blocks[nth : last + 1])]
        return [edits[index - start] for index in wanted]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Sequence) and [*self.stream()] == [*other]

    __hash__ = None  # type: ignore[assignment]

    def _place(self, index: int) -> tuple[int, int]:
        """Which block an edit is in, and where that starts."""
        nth = bisect_right(self._ends, index)
        return nth, self._ends[nth - 1] if nth else 0

    def _spliced(self, start: int, stop: int, parts: "Iterable[_Part]") -> "Log":
        new = (Block(edits, notes, self._unpacked) for edits, notes in parts if edits)
        return Log((*self.blocks[:start], *new, *self.blocks[stop:]), self._unpacked)

    def _notes_by_identity(self) -> dict[int, Any]:
        known = {}
        for block in self.blocks:
            notes = [*block.notes()]
            for place, edit in enumerate(block.held) if block.held else block.others().items():
                known[id(edit)] = notes[place]
        return known


class StreamedLog(Log):
    """For a reader that needs no identities, such as one that writes a file: a loop over it holds nothing."""

    __iter__ = Log.stream


_Part = tuple[tuple[Edit, ...], Iterable[Any]]


def _differ(one: Edit, other: Edit) -> bool:
    return one is not other and not (isinstance(one, Dab) and one == other)
