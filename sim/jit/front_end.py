"""Turns a kernel into LLVM's IR, behind a C entry that needs neither Python nor Numba:

    const char *entry(const int64_t *arguments, int64_t *results);

Both are flattened into 8-byte slots, as `Kind.slots` counts them. It returns null, or what was raised, as the JSON
`[module, class, arguments]`.
"""

import json
import pickle
import re
from collections.abc import Iterator
from itertools import count
from types import NoneType
from typing import Any

import llvmlite.binding as llvm
import numba
import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.core.typeconv import Conversion

from sim.jit.signatures import SCALARS, Kind, Misfit, Signature

WORD, POINTER = ir.IntType(64), cgutils.voidptr_t
ENTRY = ir.FunctionType(POINTER, [WORD.as_pointer()] * 2)

_IN_A_SLOT = {bool: types.int64, int: types.int64, float: types.float64}


def translate(routine: Any, signature: Signature, name: str) -> bytes:
    """The bitcode of a module whose only public symbol is the entry, `name`."""
    kinds = tuple(map(_numba_type, signature.arguments.items))
    routine.compile(kinds)
    result = routine.overloads[kinds]
    with result.target_context.push_code_library(result.library):
        module = llvm.parse_assembly(str(_entry(result, signature, name)))
    module.link_in(result.library._get_module_for_linking(), preserve=True)
    _spell_out_errors(module)
    for nth, symbol in enumerate((*module.functions, *module.global_variables)):
        # Numba's dynamic globals hold addresses. They stay opaque, so that the back end sees whether one is used.
        if not symbol.is_declaration and not symbol.name.startswith((name, "numba.dynamic.")):
            symbol.linkage, symbol.name = "internal", f"part{nth}"  # Numba's names depend on what it compiled before
    return module.as_bitcode()


def _numba_type(kind: Kind) -> Any:
    if kind.cls in SCALARS:
        return numba.typeof(kind.cls())
    if kind.cls is np.void:
        return numba.from_dtype(kind.dtype)
    if kind.cls is np.ndarray:
        return types.Array(numba.from_dtype(kind.dtype), kind.ndim, "C")
    return types.BaseTuple.from_types([_numba_type(item) for item in kind.items], kind.cls)


def _entry(result: Any, signature: Signature, name: str) -> ir.Module:
    context, call = result.target_context, result.signature
    module = context.create_module(name)
    entry = ir.Function(module, ENTRY, name)
    builder = ir.IRBuilder(entry.append_basic_block())
    arguments, results = (slots(builder, start) for start in entry.args)
    values = [_take(context, builder, arguments, kind) for kind in signature.arguments.items]
    inner = context.declare_function(module, result.fndesc)
    status, value = context.call_conv.call_function(builder, inner, call.return_type, call.args, values)
    with builder.if_then(status.is_error, likely=False):
        builder.ret(builder.bitcast(status.excinfoptr, POINTER))
    _give(context, builder, results, signature.result, value, call.return_type)
    builder.ret(POINTER(None))
    return module


def slots(builder: ir.IRBuilder, start: ir.Value) -> Iterator[ir.Value]:
    return (builder.gep(start, [WORD(nth)]) for nth in count())


def _take(context: Any, builder: ir.IRBuilder, source: Iterator[ir.Value], kind: Kind) -> ir.Value:
    def load(of: ir.Type) -> ir.Value:
        return builder.load(builder.bitcast(next(source), of.as_pointer()), align=8)

    wanted = _numba_type(kind)
    if stored := _IN_A_SLOT.get(kind.cls):
        return context.cast(builder, load(context.get_value_type(stored)), stored, wanted)
    if kind.cls is np.void:
        return load(context.get_value_type(wanted))
    if kind.cls is np.ndarray:
        array = context.make_array(wanted)(context, builder)
        data, shape, strides = (
            load(array.data.type),
            [load(WORD) for _ in range(kind.ndim)],
            [WORD(kind.dtype.itemsize)],
        )
        for length in shape[:0:-1]:
            strides.insert(0, builder.mul(strides[0], length))
        context.populate_array(array, data=data, shape=shape, strides=strides, itemsize=strides[-1], meminfo=None)
        return array._getvalue()
    return context.make_tuple(builder, wanted, [_take(context, builder, source, item) for item in kind.items])


def _give(context: Any, builder: ir.IRBuilder, sink: Iterator[ir.Value], kind: Kind, value: Any, found: Any) -> None:
    if kind.items and isinstance(found, types.BaseTuple) and len(found) == len(kind.items):
        for nth, item in enumerate(kind.items):
            _give(context, builder, sink, item, builder.extract_value(value, nth), found[nth])
    elif kind.cls in SCALARS and _widens(context, found, _numba_type(kind)):
        value = context.cast(builder, value, found, _IN_A_SLOT[kind.cls])
        builder.store(value, builder.bitcast(next(sink), value.type.as_pointer()), align=8)
    elif (kind.cls, found) != (NoneType, types.none):
        raise Misfit(f"it returns {found} where its annotations say {kind.cls.__name__}")


def _widens(context: Any, found: Any, wanted: Any) -> bool:
    conversion = context.typing_context.can_convert(found, wanted)
    return conversion is not None and conversion <= Conversion.safe


def _spell_out_errors(module: Any) -> None:
    """Numba raises an error by pointing to its pickle, which holds a path. Text takes the place of each."""
    texts, variables = ir.Module(), {each.name: each for each in module.global_variables}
    for variable in variables.values():
        if variable.name.startswith(".const.picklebuf."):
            data = variables[re.findall(r"@(\.const\.pickledata[\w.]+)", str(variable))[0]]
            escaped = re.findall(r'c"(.*)"', str(data))[0].replace("\\\\", r"\5C").encode()
            value = pickle.loads(re.sub(rb"\\(..)", lambda match: bytes.fromhex(match[1].decode()), escaped))
            error, arguments, _ = value
            text = cgutils.make_bytearray(json.dumps([error.__module__, error.__name__, arguments]).encode() + b"\0")
            cgutils.global_constant(texts, variable.name, text, linkage="")
            variable.linkage = "weak_any"
    texts.triple, texts.data_layout = module.triple, module.data_layout
    module.link_in(llvm.parse_assembly(str(texts)))
