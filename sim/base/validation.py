"""Turns JSON values into typed records, forgiving what is harmless and explaining what is not.

`12.0` reads as 12, and names read in any letter case. A misspelt key or choice gets the nearest valid one.
"""

import math
import re
from bisect import bisect_left
from collections.abc import Callable, Mapping
from functools import cache
from typing import Any, TypeVar, overload

import msgspec
from msgspec import inspect

from sim.base.errors import InputError, unknown

T = TypeVar("T")

_STEP = re.compile(r"\[[^]]*\]|\.[^.[]+")
_PHRASES = {
    "`int`": "a whole number",
    "`float`": "a number",
    "`str`": "text",
    "`bytes`": "base64 text",
    "`bool`": "true or false",
    "`array`": "a list",
    "`object`": "an object",
    "`null`": "null",
    "Object missing required field": "missing key",
    " >= ": " of at least ",
    " <= ": " of at most ",
    " > ": " above ",
    "of length of": "of length",
}


@overload
def convert(value: object, kind: type[T]) -> T: ...
@overload
def convert(value: object, kind: Any) -> Any: ...
def convert(value: object, kind: Any) -> Any:
    """`value` as a `kind`, or an `InputError` whose place is a JSON path below the value."""
    tidied = _tidy(value, _describe(kind), "")
    try:
        return msgspec.convert(tidied, kind)
    except msgspec.ValidationError as error:
        complaint = str(error)
    cause, _, place = complaint.partition(" - at `")
    cause = re.sub(r"`([a-z| ]+)`", lambda names: f"`{names[1].replace(' | ', '` or `')}`", cause)
    for theirs, ours in _PHRASES.items():
        cause = cause.replace(theirs, ours)
    place = place.partition("$")[2].rstrip("`")
    if "[...]" in place:
        place = _with_keys(place, tidied, lambda: _complaint(tidied, kind) == complaint)
    raise InputError(cause[0].lower() + cause[1:], place)


def _complaint(value: object, kind: Any) -> str | None:
    try:
        msgspec.convert(value, kind)
    except msgspec.ValidationError as error:
        return str(error)
    return None


@cache
def _describe(kind: Any) -> inspect.Type:
    return inspect.type_info(kind)


def _tidy(value: Any, kind: inspect.Type, place: str) -> Any:
    if isinstance(value, float) and not math.isfinite(value):
        raise InputError("expected a finite number", place)
    if isinstance(value, str) and not value.isascii() and any("\ud800" <= letter <= "\udfff" for letter in value):
        raise InputError("the text holds half of a Unicode surrogate pair", place)
    match kind, value:
        case inspect.Metadata(extra=dict(extra), type=inspect.StrType(pattern=pattern)), str():
            text = value.casefold() if extra.get("fold") else value
            if pattern and not re.fullmatch(pattern, text):
                raise InputError(f"expected text like {extra['example']!r}, got {value[:80]!r}", place)
            return text
        case inspect.IntType() | inspect.AnyType(), float() if value.is_integer():
            return int(value)
        case inspect.LiteralType(values=choices), str():
            if value.casefold() not in choices:
                raise unknown("value", value, map(str, choices), place)
            return value.casefold()
        case inspect.UnionType(types=options), _:
            chosen = _choose(value, options, place)
            return _tidy(value, chosen, place) if chosen else value
        case inspect.StructType(), Mapping():
            return _tidy_record(value, kind, place)
        case inspect.DictType(key_type=keys, value_type=values), Mapping():
            tidied = {_tidy(key, keys, place): _tidy(item, values, f"{place}.{key}") for key, item in value.items()}
            if len(tidied) < len(value):
                raise InputError("two keys differ only in letter case", place)
            return tidied
        case inspect.TupleType(item_types=items), list() | tuple() if len(items) == len(value):
            return [_tidy(item, items[nth], f"{place}[{nth}]") for nth, item in enumerate(value)]
        case inspect.VarTupleType(item_type=items) | inspect.ListType(item_type=items), list() | tuple():
            return [_tidy(item, items, f"{place}[{nth}]") for nth, item in enumerate(value)]
    return value


def _tidy_record(value: Mapping[str, Any], kind: inspect.StructType, place: str) -> dict[str, Any]:
    fields = {field.encode_name: field.type for field in kind.fields}
    tidied = {}
    for key, item in value.items():
        if key == kind.tag_field:
            tidied[key] = kind.tag
        elif key in fields:
            tidied[key] = _tidy(item, fields[key], f"{place}.{key}")
        else:
            raise unknown("key", key, fields, f"{place}.{key}")
    return tidied


def _with_keys(place: str, tidied: Any, fails_alike: Callable[[], bool]) -> str:
    """The path with the key for each `[...]`, which is all that msgspec says of a mapping's entry."""
    node, steps = tidied, []
    for step in _STEP.findall(place):
        if step != "[...]":
            node = node[int(step[1:-1]) if step.startswith("[") else step[1:]]
            steps.append(step)
        else:
            key = _cut_after_fault(node, fails_alike)
            node = node[key]
            steps.append(f".{key}")
    return "".join(steps)


def _cut_after_fault(mapping: dict[Any, Any], fails_alike: Callable[[], bool]) -> Any:
    """Drops the entries after the first bad one, and returns its key."""
    entries = list(mapping.items())

    def fails_up_to(last: int) -> bool:
        mapping.clear()
        mapping.update(entries[: last + 1])
        return fails_alike()

    fails_up_to(faulty := bisect_left(range(len(entries) - 1), True, key=fails_up_to))
    return entries[faulty][0]


def _choose(value: Any, options: tuple[inspect.Type, ...], place: str) -> inspect.Type | None:
    """The member of a union that `value` is meant as."""
    tagged = {str(option.tag): option for option in options if isinstance(option, inspect.StructType) and option.tag}
    if tagged and isinstance(value, dict):
        field = str(next(iter(tagged.values())).tag_field)
        if field not in value:
            raise InputError(f"missing key `{field}`", place)
        if (tag := str(value[field]).casefold()) not in tagged:
            raise unknown(field, value[field], tagged, f"{place}.{field}")
        return tagged[tag]
    shapes: tuple[type, ...]
    match value:
        case Mapping():
            shapes = (inspect.StructType, inspect.DictType)
        case list() | tuple():
            shapes = (inspect.TupleType, inspect.VarTupleType, inspect.ListType)
        case str():
            shapes = (inspect.Metadata, inspect.LiteralType)
        case _:
            shapes = (inspect.IntType,)
    return next((option for option in options if isinstance(option, shapes)), None)
