"""Writes `layout.h`, which tells the runtime's C all that the core declares: records, arrays, bounds and calls."""

import math
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

import numpy as np

from scenes.runtime import contents, entries, level_file
from sim.base import limits
from sim.base.hashing import salt_of
from sim.cells import grid
from sim.cells.arena import ROWS, Scratch
from sim.cells.bounds import ANY, Ids, RowOf, Values
from sim.cells.sprites import MAX_SCALE
from sim.embedded.tick import Choice, calls, choices, key_of_choice
from sim.jit.emission import symbol_of
from sim.jit.keys import key_from
from sim.model.version import Trait
from sim.physics.embedded import host
from sim.world.record import RECORD

_NUMBERS = {
    "b1": "U8",
    "u1": "U8",
    "i2": "I16",
    "u2": "U16",
    "i4": "I32",
    "u4": "U32",
    "i8": "I64",
    "f4": "F32",
    "f8": "F64",
}


def header() -> str:
    rows = _rows()
    structs = {"Record": RECORD} | {name: entries.ARRAYS[array].dtype for name, array in entries.STRUCTS.items()}
    lines = [
        *(f"#define {name} {_literal(value)}" for name, value in _constants(rows).items()),
        *(_struct(name, np.dtype(kind)) for name, kind in structs.items()),
        *(f"Entry {symbol_of(kernel)};" for kernel in contents.kernels()),
        *(f"#define CORE_{kernel.order.name.upper()} {symbol_of(kernel)}" for kernel in entries.NAMED),
        _list("LayerKind LAYERS", ((each.key, each.bits, each.cosmetic) for each in contents.layers())),
        *(_list(name, values) for name, values in (_arrays(rows) | _rules()).items()),
    ]
    return "\n".join([*lines, ""])


def _rows() -> dict[Scratch, int]:
    """Each array's row in a world's directory, which is a hash table."""
    rows: dict[Scratch, int] = {}
    if len(contents.arrays()) >= ROWS:
        raise OverflowError(f"a directory has room for {ROWS - 1} arrays")
    for array in contents.arrays():
        rows[array] = next(row % ROWS for row in range(array.key, array.key + ROWS) if row % ROWS not in rows.values())
    return rows


def _constants(rows: Mapping[Scratch, int]) -> dict[str, int | str]:
    flowing = (choice for choice, version in choices().items() if Trait.FLOWS in version.traits)
    return {
        **{name: getattr(limits, name) for name in ("MAX_SIDE", "MAX_CELLS", "MAX_MATERIALS", "MAX_TICK")},
        "MARGIN_X": grid.MARGIN_X,
        "MARGIN_Y": grid.MARGIN_Y,
        "MAX_SCALE": MAX_SCALE,
        "DIRECTORY_ROWS": ROWS,
        "GIVE_TURN": host.GIVE_TURN,
        "USE_RULEBOOK": host.USE_RULEBOOK,
        "FLOWING_CHOICES": _mask(flowing),
        "LEVEL_FORMAT": level_file.FORMAT,
        "MOST_LEVEL_BYTES": level_file.MOST_BYTES,
        "MATTER_KEY": level_file.MATTER_KEY,
        "STATE_KEY": level_file.STATE_KEY,
        **{f"ROW_{name}": rows[array] for name, array in entries.ARRAYS.items()},
    }


def _struct(name: str, kind: np.dtype[Any]) -> str:
    fields = (f"  {'double' if kind[field].kind == 'f' else 'int64_t'} {field};\n" for field in kind.names or ())
    return f'typedef struct {{\n{"".join(fields)}}} {name};\n_Static_assert(sizeof({name}) == {kind.itemsize}, "");'


def _arrays(rows: Mapping[Scratch, int]) -> dict[str, list[tuple[Any, ...]]]:
    arrays: list[tuple[Any, ...]] = [(0, '""', "UNUSED", *[0] * 7)] * ROWS
    fields: list[tuple[Any, ...]] = []
    for array, row in rows.items():
        kind, bounds = np.dtype(array.dtype), array.bounds
        own = [*_fields(kind, bounds.values, rows)] if bounds else []
        role = ("CACHE", "HELD", "TABLE", "SAVED")[array.lasting + 2 * bool(bounds)]
        sizes = kind.itemsize, array.least, *(bounds.rows if bounds else (0, 0, 0))
        arrays[row] = array.key, f'"{array.name}"', role, *sizes, len(fields), len(own)
        fields += own
    return {"Array ARRAYS": arrays, "Field FIELDS": fields}


def _fields(
    kind: np.dtype[Any], values: Values | Mapping[str, Values], rows: Mapping[Scratch, int], offset: int = 0
) -> Iterator[tuple[Any, ...]]:
    """A whole number that may be anything has none."""
    base, repeat = kind.base, math.prod(kind.shape)
    for name, (inner, start, *_) in (base.fields or {}).items():
        own = values[name] if isinstance(values, Mapping) and not inner.base.names else values
        for nth in range(repeat):
            yield from _fields(inner, own, rows, offset + nth * base.itemsize + start)
    if not base.names:
        place = offset, repeat, _NUMBERS[base.str[1:]]
        if isinstance(values, Ids):
            kinds = 0 if values.kinds == Ids().kinds else sum(1 << each for each in values.kinds)
            yield *place, "MATERIAL_ID", kinds, values.least, 0
        elif isinstance(values, RowOf):
            yield *place, rows[values.array], 0, values.least, 0
        elif values != ANY or base.kind == "f":
            yield *place, "PLAIN", 0, *map(float, values)


def _rules() -> dict[str, list[tuple[Any, ...]]]:
    return {
        "Choice CHOICES": [
            (key_of_choice(choice), _mask(other for other in choices() if other[0] == choice[0]))
            for choice in choices()
        ],
        "Parameter PARAMETERS": [
            (_mask([choice]), salt_of(choice[0]) ^ each.key, float(each.minimum), float(each.maximum))
            for choice, version in choices().items()
            for each in version.parameters
        ],
        "Call CALLS": [
            (
                *(key_from(call.stage), salt_of(call.stage), symbol_of(call.entry), call.begins_turn, call.after_edit),
                *(_mask(call.only_with), _mask(call.never_with), call.layer, call.kind),
            )
            for call in calls()
        ],
    }


def _mask(chosen: Iterable[Choice]) -> str:
    return f"{sum(1 << [*choices()].index(choice) for choice in chosen):#x}ULL"


def _list(declaration: str, rows: Iterable[tuple[Any, ...]]) -> str:
    """One file of C defines it, and the others only declare it."""
    items = [f"  {{{', '.join(map(_literal, row))}}}," for row in rows]
    declared = f"const {declaration}[{len(items)}]"
    return "\n".join([f"extern {declared};", "#ifdef DEFINE_LAYOUT", f"{declared} = {{", *items, "};", "#endif"])


def _literal(value: float | str) -> str:
    """Text is C already."""
    if isinstance(value, float):
        return value.hex().replace("inf", "__builtin_inf()")
    return value if isinstance(value, str) else str(int(value))


if __name__ == "__main__":
    print(header(), end="")
