"""Names a kernel after all that it is compiled from: its text, and the helpers, constants and records that it reaches.

It goes by text and values, never by bytecode, paths or line numbers, so it is the same on every platform and Python.
"""

import hashlib
import marshal
import re
import sys
from enum import Enum
from functools import cache
from pathlib import Path
from types import CodeType, FunctionType, ModuleType
from typing import Any, get_origin

import numpy as np

_FOLDER = Path(__file__).parent
_DOTTED_NAME = re.compile(r'""".*?"""|(?<![\w.])([^\W\d][\w.]*)', re.DOTALL)  # outside docstrings
_LIBRARIES = {"numpy", "numba", "llvmlite", *sys.stdlib_module_names}
_PLAIN = (bool, int, float, complex, str, bytes, type(None))

_files: dict[str, tuple[int, list[str]]] = {}


def remember(file: str) -> None:
    """Reads a file as it is being imported. By the time that a kernel is first called, it may have been edited."""
    try:
        changed = Path(file).stat().st_mtime_ns
        if file not in _files or _files[file][0] != changed:
            text = Path(file).read_text("utf-8-sig", "backslashreplace")  # a rule file may be in any encoding
            _files[file] = changed, text.split("\n")
    except OSError:
        _files.setdefault(file, (0, []))


def own_text(*modules: str) -> str:
    """The source of these modules of `sim.jit`."""
    return "\n".join(line for name in modules for line in _lines(str(_FOLDER / f"{name}.py")))


def fingerprint(function: Any, *more: Any) -> str:
    """`function` is the one that was decorated. `more` is whatever else shapes its code, such as its signature."""
    return _digest_of(_Walk(function), more)


def keyed_constants(function: Any) -> list[Any]:
    """The layers, parameters and arrays of the arena that it or its helpers name."""
    _digest_of(walk := _Walk(function), ())
    return walk.keyed


def _digest_of(walk: "_Walk", more: tuple[Any, ...]) -> str:
    parts = [walk.describe(more)]
    for each, is_compiled in walk.found:
        text, names = _source(each, is_compiled)
        cells = [cell.cell_contents for cell in each.__closure__ or ()]
        values = [walk.describe(_look_up(each.__globals__, name)) for name in names]
        parts += [text, *values, walk.describe((cells, each.__defaults__))]
    return digest(*parts)


def digest(*parts: Any) -> str:
    return hashlib.sha256("\0".join(map(str, parts)).encode()).hexdigest()[:24]


class _Walk:
    """Describes values, and lists the functions that it meets. Each is known by its place in the list."""

    def __init__(self, root: Any) -> None:
        self.found: list[tuple[Any, bool]] = [(root, True)]
        self.keyed: list[Any] = []
        self._places = {root: 0}

    def describe(self, value: Any) -> str:
        if type(value) in _PLAIN:
            return repr(value)
        if "py_func" in getattr(value, "__dict__", ()):
            return self._meet(value.py_func, is_compiled=True)
        if hasattr(value, "key") and not isinstance(value, type):  # see `sim.jit.keys`
            self.keyed.append(value)
            dtype = np.dtype(getattr(value, "dtype", np.int64))
            return f"{value.key}{dtype.base.descr}{dtype.shape}"
        if isinstance(value, tuple | list):
            return f"{self.describe(type(value))}({', '.join(map(self.describe, value))})"
        if isinstance(value, np.ndarray | np.generic):
            return f"{value.dtype.descr}{value.shape}{hashlib.sha256(value.tobytes()).hexdigest()}"
        if isinstance(value, np.dtype):
            return f"{value.descr}"
        if isinstance(value, Enum):
            return self.describe(value.value)
        if isinstance(value, type) and issubclass(value, Enum):
            return self.describe(list(value.__members__.items()))
        if isinstance(value, type) and issubclass(value, tuple) and hasattr(value, "_field_defaults"):
            return self.describe((value.__name__, value._fields, list(value._field_defaults.items())))  # type: ignore[attr-defined]
        value = getattr(value, "_defn", value)  # an intrinsic
        if isinstance(value, FunctionType) and not _is_library(value.__globals__.get("__name__", "")):
            return self._meet(value, is_compiled=False)
        if isinstance(value, type) and not _is_library(value.__module__):
            return f"{value.__module__}.{value.__name__}"  # an exception is raised by this name
        return "annotation" if get_origin(value) else getattr(value, "__name__", "?")

    def _meet(self, function: Any, is_compiled: bool) -> str:
        if function not in self._places:
            self._places[function] = len(self.found)
            self.found.append((function, is_compiled))
        return f"#{self._places[function]}"


def _is_library(module: str) -> bool:
    return module.partition(".")[0] in _LIBRARIES


def _look_up(scope: dict[str, Any], name: list[str]) -> Any:
    value = scope.get(name[0])
    for part in name[1:]:
        if isinstance(value, ModuleType) and not _is_library(value.__name__):
            value = getattr(value, part, None)
    return value


@cache
def _source(function: FunctionType, is_compiled: bool) -> tuple[str, list[list[str]]]:
    """Its text, and the names in it that may be global.

    A function that is not compiled extends the compiler, and its file may register more, such as operators. So the
    whole of that file counts.
    """
    code = function.__code__
    lines, blocks = _lines(code.co_filename), [code]
    for block in blocks:
        blocks += [each for each in block.co_consts if isinstance(each, CodeType)]
    used = {name for block in blocks for name in block.co_names if name not in block.co_varnames}
    if len(lines) < code.co_firstlineno:  # it was typed at a prompt
        return marshal.dumps(code).hex(), [[name] for name in sorted(used)]
    text = _definition(lines, code)
    names = [name.split(".") for name in sorted(set(_DOTTED_NAME.findall(text)))]
    return text if is_compiled else "\n".join(lines), [name for name in names if name[0] in used]


def _definition(lines: list[str], code: CodeType) -> str:
    """From its decorator to the end of its body, without the lines that are blank or only a comment."""
    first = code.co_firstlineno - 1
    stop = max(line or 0 for _, _, line in code.co_lines())
    margin = len(lines[first]) - len(lines[first].lstrip())
    while stop < len(lines) and lines[stop][: margin + 1].strip() in ("", "#", ")", "]"):
        stop += 1
    return "\n".join(line for line in lines[first:stop] if line.lstrip()[:1] not in ("", "#"))


def _lines(file: str) -> list[str]:
    if file not in _files:
        remember(file)
    return _files[file][1]


for _path in _FOLDER.glob("*.py"):
    remember(str(_path))
