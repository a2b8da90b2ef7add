"""Parses JSON as people save it, and lays it out as they like to read it."""

import json
import math
from collections.abc import Iterator
from typing import Any

from scenes.io import json_faults
from sim.base.errors import InputError

MAX_NESTING = 32

_LINE = 120
_TOO_DEEP = f"lists and objects are nested past the limit of {MAX_NESTING}"


def parse(data: bytes) -> Any:
    """Accepts UTF-8, UTF-16 and UTF-32, with or without a byte-order mark."""
    try:
        value = json.loads(data, object_pairs_hook=_without_repeats)
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise InputError("this is not UTF-8 or UTF-16 text; save it as UTF-8", f"line {line}") from None
    except json.JSONDecodeError as error:
        raise json_faults.explain(error) from None
    except RecursionError:
        raise InputError(_TOO_DEEP) from None
    except InputError:
        raise
    except ValueError:
        raise InputError("a number has too many digits") from None
    check_plain(value, "$")
    return value


def check_plain(value: Any, place: str, depth: int = 0) -> None:
    """Refuses what Python's parser lets through, and what would be too deep to work with."""
    if isinstance(value, float) and not math.isfinite(value):
        raise InputError("expected a finite number", place)
    if isinstance(value, dict | list):
        if depth == MAX_NESTING:
            raise InputError(_TOO_DEEP)
        for key, item in value.items() if isinstance(value, dict) else enumerate(value):
            if not isinstance(item, int | str):
                check_plain(item, f"{place}[{key}]" if isinstance(value, list) else f"{place}.{key}", depth + 1)


def layout(value: Any, indent: str = "") -> str:
    """JSON with one record to a line, so that a change to a scene is a small diff."""
    inner = indent + "  "
    if isinstance(value, dict) and value and (len(inner) <= 4 or _tall(value)):
        lines = (f"{inner}{_flat(key)}: {layout(item, inner)}" for key, item in value.items())
        return "{\n" + ",\n".join(lines) + f"\n{indent}}}"
    if isinstance(value, list | tuple) and _tall(value):
        return "[\n" + ",\n".join(inner + layout(item, inner) for item in value) + f"\n{indent}]"
    return _flat(value)


def layout_in_pieces(document: dict[str, Any]) -> Iterator[str]:
    """As `layout`, with a last line end. A long list of records may be an iterator, and is then never held whole."""
    for nth, (key, value) in enumerate(document.items()):
        yield f"{',' if nth else '{'}\n  {_flat(key)}: "
        if isinstance(value, Iterator):
            records = 0
            for records, record in enumerate(value, 1):
                yield f"{',' if records > 1 else '['}\n    {layout(record, '    ')}"
            yield "\n  ]" if records else "[]"
        else:
            yield layout(value, "  ")
    yield "\n}\n"


def _tall(value: Any) -> bool:
    """Whether a value holds records, rows of text or long data, each of which deserves a line."""
    if isinstance(value, dict):
        return any(_tall(item) for item in value.values())
    if isinstance(value, list | tuple):
        return any(isinstance(item, dict | str) for item in value)
    return isinstance(value, str) and len(value) > _LINE and " " not in value


def _flat(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False, allow_nan=False)


def whole_numbers(value: Any) -> Any:
    """The value with 12.0 written as 12, throughout."""
    if isinstance(value, dict):
        return {key: whole_numbers(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [whole_numbers(item) for item in value]
    return int(value) if isinstance(value, float) and value.is_integer() and abs(value) < 1e15 else value


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for key, value in pairs:
        if key in found:
            raise InputError(f"the key {key[:80]!r} appears twice in one object")
        found[key] = value
    return found
