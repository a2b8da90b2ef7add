"""Makes a kernel's C entry a Python function, which checks and flattens its arguments, and releases the GIL.

It is machine code, since ctypes would take a microsecond for each array. It uses only CPython's stable ABI and the
layout of NumPy's objects, so the same code serves every version of Python.
"""

import ctypes
import json
from collections.abc import Callable, Iterator
from functools import cache
from importlib import import_module
from itertools import count
from typing import Any

import llvmlite.binding as llvm
import numpy as np
from llvmlite import ir
from numba.core import cgutils
from numba.core.registry import cpu_target

from sim.jit.front_end import ENTRY, POINTER, WORD, slots
from sim.jit.signatures import SCALARS, Kind, Signature
from sim.jit.targets import Target, host, machine_for, object_code

_INT, _DOUBLE = ir.IntType(32), ir.DoubleType()
_READERS = {bool: ("PyObject_IsTrue", _INT), int: ("PyLong_AsLongLong", WORD), float: ("PyFloat_AsDouble", _DOUBLE)}
_MAKERS = {bool: ("PyBool_FromLong", WORD), int: ("PyLong_FromLongLong", WORD), float: ("PyFloat_FromDouble", _DOUBLE)}
_EQUAL, _VARARGS_AND_KEYWORDS = 2, 3

# Offsets after the header, in NumPy's PyArrayObject and PyVoidScalarObject.
_DATA, _NDIM, _SHAPE, _DTYPE, _FLAGS = 0, 8, 16, 40, 48
_RECORD_DATA, _RECORD_DTYPE = 8, 16

# The function's `self` is a tuple of these two, and then the class and dtype of each kind in the signature.
_ON_A_MISFIT, _ON_AN_ERROR, _KINDS = range(3)


class _Method(ctypes.Structure):
    _fields_ = (("name", ctypes.c_char_p), ("code", ctypes.c_void_p), ("flags", ctypes.c_int), ("doc", ctypes.c_char_p))


_methods: dict[str, _Method] = {}  # Python keeps only their addresses


def with_binding(bitcode: bytes, signature: Signature, name: str, target: Target) -> bytes:
    """The object code of a module from the front end, with the Python function for its entry, `name`."""
    module = llvm.parse_bitcode(bitcode)
    binding = _Binding(signature, name, target.header).module
    binding.triple, binding.data_layout = module.triple, module.data_layout
    module.link_in(llvm.parse_assembly(str(binding)))
    return object_code(module, target)


def load(code: bytes, signature: Signature, name: str, on_a_misfit: Callable[..., Any]) -> Callable[..., Any]:
    """Arguments that are not exactly as the signature says go to `on_a_misfit`."""
    if name not in _methods:
        _loader().add_object_file(llvm.ObjectFileRef.from_data(code))
        _loader().finalize_object()
        _methods[name] = _Method(name.encode(), _loader().get_function_address(f"py_{name}"), _VARARGS_AND_KEYWORDS)
    kinds = (part for side in signature for kind in side.walk() for part in (kind.cls, kind.dtype))
    shape = ctypes.PYFUNCTYPE(ctypes.py_object, ctypes.c_void_p, ctypes.py_object, ctypes.c_void_p)
    create = shape(("PyCFunction_NewEx", ctypes.pythonapi))
    return create(ctypes.addressof(_methods[name]), (on_a_misfit, _raise, *kinds), None)


@cache
def _loader() -> Any:
    _ = cpu_target.target_context  # it tells LLVM where the maths functions are
    return llvm.create_mcjit_compiler(llvm.parse_assembly(""), machine_for(host()))


def _raise(text: str) -> None:
    module, name, arguments = json.loads(text)
    raise getattr(import_module(module), name)(*arguments)


class _Binding:
    def __init__(self, signature: Signature, name: str, header: int) -> None:
        self.module, self._header, self._places = ir.Module(), header, count(_KINDS, 2)
        function = ir.Function(self.module, ir.FunctionType(POINTER, [POINTER] * 3), f"py_{name}")
        self._constants, given, named = function.args
        self._builder = builder = ir.IRBuilder(function.append_basic_block())
        self._misfit = function.append_basic_block()
        arguments, results = (builder.alloca(WORD, side.slots + 1) for side in signature)
        with builder.goto_block(self._misfit):
            self._call("PyErr_Clear", ir.VoidType())
            builder.ret(self._call("PyObject_Call", POINTER, self._constant(_ON_A_MISFIT), given, named))
        self._require(cgutils.is_null(builder, named))
        self._flatten(signature.arguments, given, slots(builder, arguments))
        thread = self._call("PyEval_SaveThread", POINTER)
        error = builder.call(ir.Function(self.module, ENTRY, name), [arguments, results], attrs=("noinline",))
        self._call("PyEval_RestoreThread", ir.VoidType(), thread)
        with builder.if_then(cgutils.is_not_null(builder, error), likely=False):
            builder.ret(self._format("PyObject_CallFunction", [self._constant(_ON_AN_ERROR)], "s", [error]))
        builder.ret(self._box(signature.result, slots(builder, results)))

    def _flatten(self, kind: Kind, value: ir.Value, sink: Iterator[ir.Value]) -> None:
        builder, place = self._builder, next(self._places)
        if kind.cls in SCALARS:
            number = self._call(*_READERS[kind.cls], value)
            self._require(cgutils.is_null(builder, self._call("PyErr_Occurred", POINTER)))
            builder.store((builder.zext if kind.cls is bool else builder.bitcast)(number, WORD), next(sink))
            return
        self._expect(self._call("PyObject_IsInstance", _INT, value, self._constant(place)), 1)
        if issubclass(kind.cls, tuple):
            self._expect(self._call("PyTuple_Size", WORD, value), len(kind.items))
            for nth, item in enumerate(kind.items):
                self._flatten(item, self._call("PyTuple_GetItem", POINTER, value, WORD(nth)), sink)
            return
        data, dtype = (_RECORD_DATA, _RECORD_DTYPE) if kind.cls is np.void else (_DATA, _DTYPE)
        dtypes = self._field(value, dtype, POINTER), self._constant(place + 1)
        self._expect(self._call("PyObject_RichCompareBool", _INT, *dtypes, _INT(_EQUAL)), 1)
        builder.store(self._field(value, data, WORD), next(sink))
        if kind.cls is np.ndarray:
            self._expect(self._field(value, _NDIM, _INT), kind.ndim)
            self._expect(builder.and_(self._field(value, _FLAGS, _INT), _INT(1)), 1)  # it is contiguous
            shape = slots(builder, self._field(value, _SHAPE, WORD.as_pointer()))
            for _ in range(kind.ndim):
                builder.store(builder.load(next(shape)), next(sink))

    def _box(self, kind: Kind, source: Iterator[ir.Value]) -> ir.Value:
        place = next(self._places)
        if kind.cls in SCALARS:
            maker, number = _MAKERS[kind.cls]
            return self._call(maker, POINTER, self._builder.bitcast(self._builder.load(next(source)), number))
        items = [self._box(item, source) for item in kind.items]
        if hasattr(kind.cls, "_fields"):
            return self._format("PyObject_CallFunction", [self._constant(place)], f"({'N' * len(items)})", items)
        return self._format("Py_BuildValue", [], f"({'N' * len(items)})" if items else "", items)

    def _expect(self, value: ir.Value, number: int) -> None:
        self._require(self._builder.icmp_signed("==", value, value.type(number)))

    def _require(self, condition: ir.Value) -> None:
        onward = self._builder.append_basic_block()
        self._builder.cbranch(condition, onward, self._misfit)
        self._builder.position_at_end(onward)

    def _field(self, value: ir.Value, offset: int, of: ir.Type) -> ir.Value:
        address = self._builder.gep(value, [WORD(self._header + offset)])
        return self._builder.load(self._builder.bitcast(address, of.as_pointer()))

    def _constant(self, place: int) -> ir.Value:
        return self._call("PyTuple_GetItem", POINTER, self._constants, WORD(place))

    def _call(self, name: str, result: ir.Type, *arguments: ir.Value) -> ir.Value:
        shape = ir.FunctionType(result, [each.type for each in arguments])
        return self._builder.call(cgutils.get_or_insert_function(self.module, shape, name), arguments)

    def _format(self, name: str, fixed: list[ir.Value], text: str, values: list[ir.Value]) -> ir.Value:
        """Calls a function that takes a format, and then any number of values."""
        letters = cgutils.make_bytearray(text.encode() + b"\0")
        fixed = [*fixed, cgutils.global_constant(self.module, "format", letters).bitcast(POINTER)]
        shape = ir.FunctionType(POINTER, [POINTER] * len(fixed), var_arg=True)
        return self._builder.call(cgutils.get_or_insert_function(self.module, shape, name), [*fixed, *values])
