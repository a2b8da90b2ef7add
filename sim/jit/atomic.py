"""Counters that several threads share inside kernels."""

from typing import Any

from numba import types
from numba.core import cgutils
from numba.extending import intrinsic


def _address(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    counters = context.make_array(signature.args[0])(context, builder, args[0])
    return cgutils.gep_inbounds(builder, counters.data, args[1])


@intrinsic
def add(_: Any, counters: Any, index: Any, amount: Any) -> Any:
    """Adds to `counters[index]`, and returns what it held before."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.atomic_rmw("add", _address(context, builder, signature, args), args[2], "seq_cst")

    return types.int64(counters, types.int64, types.int64), emit


@intrinsic
def publish(_: Any, counters: Any, index: Any, value: Any) -> Any:
    """Sets `counters[index]`, and returns what it held before."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.atomic_rmw("xchg", _address(context, builder, signature, args), args[2], "seq_cst")

    return types.int64(counters, types.int64, types.int64), emit


@intrinsic
def current(_: Any, counters: Any, index: Any) -> Any:
    """Reads `counters[index]`, along with everything that was written before it was changed."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.load_atomic(_address(context, builder, signature, args), "seq_cst", 8)

    return types.int64(counters, types.int64), emit
