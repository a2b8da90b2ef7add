"""An immutable sequence that grows in constant time."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from typing import Any, TypeVar

T = TypeVar("T")


class Chain(Sequence[T]):
    """A linked list, which shares all but its last link with the one that it grew from."""

    def __init__(self, items: Iterable[T] = ()) -> None:
        self._links: tuple[Any, ...] = ()
        for item in items:
            self._links = self._links, item

    def plus(self, item: T) -> "Chain[T]":
        longer = Chain[T]()
        longer._links = self._links, item
        return longer

    @cached_property
    def _items(self) -> tuple[T, ...]:
        items, links = [], self._links
        while links:
            links, item = links
            items.append(item)
        return tuple(reversed(items))

    def __getitem__(self, index: Any) -> Any:
        return self._items[index]

    def __iter__(self) -> Iterator[T]:
        return iter(self._items)

    def __len__(self) -> int:
        return len(self._items)

    def __eq__(self, other: object) -> bool:
        return self._items == (other._items if isinstance(other, Chain) else other)

    def __reduce__(self) -> tuple[Any, ...]:
        """Pickling the links would overflow the stack."""
        return Chain, (self._items,)
