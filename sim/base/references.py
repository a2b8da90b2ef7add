"""The names by which records point at bodies, joints, triggers, emitters and drains.

A record's class lists them in `refers`: for each such field, the kind of thing that it names.
"""

from collections.abc import Callable, Iterator, Mapping
from typing import Any, Literal, NamedTuple, TypeVar

from msgspec import structs

R = TypeVar("R")

Refers = Mapping[str, Literal["body", "joint", "trigger", "source", "marker", "records"]]
"""A field of `records` holds a record or a tuple of them, which have references of their own."""


class Reference(NamedTuple):
    place: str
    kind: str
    name: str


def references(record: Any, place: str = "") -> Iterator[Reference]:
    for field, kind in record.refers.items():
        key = record.__struct_encode_fields__[record.__struct_fields__.index(field)]
        value, here = getattr(record, field), f"{place}.{key}"
        if isinstance(value, str):
            yield Reference(here, kind, value)
        elif isinstance(value, tuple):
            for nth, each in enumerate(value):
                yield from references(each, f"{here}[{nth}]")
        elif value is not None:
            yield from references(value, here)


def renamed(record: R, rename: Callable[[str, str], str]) -> R:
    """With `rename(kind, name)` for each name. It is the same object if none changes."""
    old: Any = record
    changes: dict[str, Any] = {}
    for field, kind in old.refers.items():
        if isinstance(value := getattr(old, field), str):
            new: Any = rename(kind, value)
        elif isinstance(value, tuple):
            new = tuple(renamed(each, rename) for each in value)
        else:
            new = value and renamed(value, rename)
        if new != value:
            changes[field] = new
    return structs.replace(old, **changes) if changes else record
