"""Turns JSON values into typed records, forgiving what is harmless and explaining what is not.

`12.0` reads as 12, and names read in any letter case. A misspelt key or choice gets the nearest valid one.
"""

import math
import re
from functools import cache
from typing import Any, TypeVar, overload

import msgspec
from msgspec import inspect

from sim.errors import InputError, unknown

T = TypeVar("T")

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
    try:
        return msgspec.convert(_tidy(value, _describe(kind), ""), kind)
    except msgspec.ValidationError as error:
        cause, _, place = str(error).partition(" - at `")
        cause = re.sub(r"`([a-z| ]+)`", lambda names: f"`{names[1].replace(' | ', '` or `')}`", cause)
        for theirs, ours in _PHRASES.items():
            cause = cause.replace(theirs, ours)
        raise InputError(cause[0].lower() + cause[1:], place.rpartition("$")[2].rstrip("`")) from None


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
        case inspect.StructType(), dict():
            return _tidy_record(value, kind, place)
        case inspect.DictType(key_type=keys, value_type=values), dict():
            tidied = {_tidy(key, keys, place): _tidy(item, values, f"{place}.{key}") for key, item in value.items()}
            if len(tidied) < len(value):
                raise InputError("two keys differ only in letter case", place)
            return _converted(tidied, values, place)
        case inspect.TupleType(item_types=items), list() | tuple() if len(items) == len(value):
            return [_tidy(item, items[nth], f"{place}[{nth}]") for nth, item in enumerate(value)]
        case inspect.VarTupleType(item_type=items) | inspect.ListType(item_type=items), list() | tuple():
            return [_tidy(item, items, f"{place}[{nth}]") for nth, item in enumerate(value)]
    return value


def _tidy_record(value: dict[str, Any], kind: inspect.StructType, place: str) -> dict[str, Any]:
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


def _converted(values: dict[str, Any], kind: inspect.Type, place: str) -> dict[str, Any]:
    """Converts a mapping's records one by one, because msgspec leaves the key out of an error's path."""
    if isinstance(kind, inspect.StructType):
        for key, item in values.items():
            try:
                values[key] = convert(item, kind.cls)
            except InputError as error:
                raise InputError(error.cause, f"{place}.{key}{error.place}") from None
    return values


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
        case dict():
            shapes = (inspect.StructType, inspect.DictType)
        case list() | tuple():
            shapes = (inspect.TupleType, inspect.VarTupleType, inspect.ListType)
        case str():
            shapes = (inspect.Metadata, inspect.LiteralType)
        case _:
            shapes = (inspect.IntType,)
    return next((option for option in options if isinstance(option, shapes)), None)
