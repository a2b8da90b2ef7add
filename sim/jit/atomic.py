"""Counters that several threads share inside kernels."""

from typing import Any

from numba import types
from numba.core import cgutils
from numba.extending import intrinsic


def _address(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    counters = context.make_array(signature.args[0])(context, builder, args[0])
    return cgutils.gep_inbounds(builder, counters.data, args[1])


@intrinsic
def increment(_: Any, counters: Any, index: Any) -> Any:
    """Adds one to `counters[index]`, and returns what it held before."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        one = context.get_constant(types.int64, 1)
        return builder.atomic_rmw("add", _address(context, builder, signature, args), one, "seq_cst")

    return types.int64(counters, types.int64), emit


@intrinsic
def current(_: Any, counters: Any, index: Any) -> Any:
    """Reads `counters[index]`, along with everything that was written before it was incremented."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.load_atomic(_address(context, builder, signature, args), "acquire", 8)

    return types.int64(counters, types.int64), emit
