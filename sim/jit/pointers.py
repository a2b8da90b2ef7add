"""Addresses in kernels: arrays over memory that a host owns, and calls through function pointers.

Every function that is called by address has one type, `int64 (int64, int64)`, which WebAssembly checks.
"""

from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic
from numba.np.arrayobj import populate_array

_WORD = ir.IntType(64)
_CALLABLE = ir.FunctionType(_WORD, [_WORD, _WORD])


@intrinsic
def array_at(_: Any, address: Any, element: Any, shape: Any) -> Any:
    """A C-ordered array. `element` is a NumPy type or a `Keyed` constant, whose own axes come after `shape`."""
    inner = getattr(element, "axes", ())
    kind = types.Array(element.dtype, len(shape) + len(inner), "C")

    def emit(context: Any, builder: ir.IRBuilder, signature: Any, args: Any) -> ir.Value:
        array, item = context.make_array(kind)(context, builder), context.get_data_type(kind.dtype)
        lengths = [*cgutils.unpack_tuple(builder, args[2]), *map(_WORD, inner)]
        strides = [size := _WORD(context.get_abi_sizeof(item))]
        for length in reversed(lengths[1:]):
            strides.insert(0, builder.mul(strides[0], length))
        populate_array(array, builder.inttoptr(args[0], array.data.type), lengths, strides, size, None)
        return array._getvalue()

    return kind(types.int64, element, types.UniTuple(types.int64, len(shape))), emit


@intrinsic
def address_of(_: Any, array: Any) -> Any:
    def emit(context: Any, builder: ir.IRBuilder, signature: Any, args: Any) -> ir.Value:
        return builder.ptrtoint(context.make_array(array)(context, builder, args[0]).data, _WORD)

    return types.int64(array), emit


@intrinsic
def call_at(_: Any, address: Any, first: Any, second: Any) -> Any:
    def emit(context: Any, builder: ir.IRBuilder, signature: Any, args: Any) -> ir.Value:
        return builder.call(builder.inttoptr(args[0], _CALLABLE.as_pointer()), args[1:])

    return types.int64(types.int64, types.int64, types.int64), emit


@intrinsic
def deferred(typing: Any, function: Any, arguments: Any) -> Any:
    """`function(*arguments)` as two addresses, for any thread to pass to `call_at`, which gives 0 unless it raised.

    The arguments lie on the caller's stack, so the call must end before the caller returns.
    """
    call = function.get_call_type(typing, tuple(arguments), {})

    def emit(context: Any, builder: ir.IRBuilder, signature: Any, args: Any) -> ir.Value:
        compiled = function.dispatcher.overloads[call.args]
        context.add_linking_libs([compiled.library])
        stored = cgutils.alloca_once_value(builder, args[1])
        thunk = _thunk(context, builder.module, compiled, stored.type)
        addresses = [builder.ptrtoint(each, _WORD) for each in (thunk, stored)]
        return context.make_tuple(builder, signature.return_type, addresses)

    return types.UniTuple(types.int64, 2)(function, arguments), emit


def _thunk(context: Any, module: ir.Module, compiled: Any, stored: ir.Type) -> ir.Function:
    thunk = ir.Function(module, _CALLABLE, module.get_unique_name("deferred"))
    thunk.linkage = "internal"
    builder = ir.IRBuilder(thunk.append_basic_block())
    values = cgutils.unpack_tuple(builder, builder.load(builder.inttoptr(thunk.args[0], stored)))
    status, _ = context.call_internal_no_propagate(builder, compiled.fndesc, compiled.signature, values)
    builder.ret(builder.zext(status.is_error, _WORD))
    return thunk
