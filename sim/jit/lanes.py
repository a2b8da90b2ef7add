"""Sixty-four unsigned array elements as one value, for use inside kernels.

`load` gives a `Lanes`. `+ - * & | ^ << >>` work lane by lane and wrap at the element's width; comparisons give a mask
(see `sim.jit.bits`). Either operand may be a plain integer. LLVM turns each into the widest vector instructions
that the processor has, and the result is the same on all of them.
"""

import operator
from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic, lower_builtin, models, register_model, type_callable

LANES = 64
EVEN_LANES = 0x5555555555555555
CACHE_LINE = 64  # bytes
Lanes = Any

_WORD = ir.IntType(64)
_FOR_READING = (0, 3, 1)  # into every level of the cache for data
_FLAGS = ir.VectorType(ir.IntType(1), LANES)


class LanesType(types.Type):
    def __init__(self, bits: int) -> None:
        self.bits = bits
        super().__init__(name=f"Lanes{bits}")

    @property
    def vector(self) -> ir.VectorType:
        return ir.VectorType(ir.IntType(self.bits), LANES)


@register_model(LanesType)
class _LanesModel(models.PrimitiveModel):
    def __init__(self, manager: Any, lanes: LanesType) -> None:
        super().__init__(manager, lanes, lanes.vector)


@intrinsic
def load(_: Any, array: Any, start: Any) -> Any:
    """`array[start:start + 64]`, from a contiguous one-dimensional array."""
    lanes = LanesType(array.dtype.bitwidth)

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.load(_address(context, builder, array, args[0], args[1]), align=1)

    return lanes(array, types.int64), emit


@intrinsic
def store(_: Any, array: Any, start: Any, mask: Any, values: Any) -> Any:
    """Writes `values` to the lanes of `array[start:start + 64]` that are in `mask`, and rewrites the rest unchanged."""
    lanes = LanesType(array.dtype.bitwidth)

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        address = _address(context, builder, array, args[0], args[1])
        new = _as_vector(context, builder, args[3], values, lanes)
        merged = builder.select(builder.bitcast(args[2], _FLAGS), new, builder.load(address, align=1))
        builder.store(merged, address, align=1)
        return context.get_dummy_value()

    return types.none(array, types.int64, types.int64, values), emit


@intrinsic
def choose(_: Any, mask: Any, chosen: Any, otherwise: Any) -> Any:
    """`chosen` in the lanes of `mask` and `otherwise` in the rest. At least one of them is a `Lanes`."""
    lanes = _common(chosen, otherwise)

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        yes = _as_vector(context, builder, args[1], chosen, lanes)
        no = _as_vector(context, builder, args[2], otherwise, lanes)
        return builder.select(builder.bitcast(args[0], _FLAGS), yes, no)

    return lanes(types.int64, chosen, otherwise), emit


@intrinsic
def prefetch(_: Any, array: Any, start: Any) -> Any:
    """Starts to bring what `load` would read into the cache. It reads nothing, so `start` may lie anywhere."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        data, number = context.make_array(array)(context, builder, args[0]).data, ir.IntType(32)
        address = builder.bitcast(builder.gep(data, [args[1]]), cgutils.voidptr_t)
        shape = ir.FunctionType(ir.VoidType(), [address.type, number, number, number])
        function = cgutils.get_or_insert_function(builder.module, shape, "llvm.prefetch.p0")
        for line in range(0, LANES * array.dtype.bitwidth // 8, CACHE_LINE):
            builder.call(function, [builder.gep(address, [_WORD(line)]), *map(number, _FOR_READING)])
        return context.get_dummy_value()

    return types.none(array, types.int64), emit


def _address(context: Any, builder: Any, array_type: Any, array: Any, start: Any) -> Any:
    view = context.make_array(array_type)(context, builder, array)
    if context.enable_boundscheck:
        cgutils.do_boundscheck(context, builder, start, builder.sub(view.nitems, _WORD(LANES - 1)))
    vector = LanesType(array_type.dtype.bitwidth).vector
    return builder.bitcast(builder.gep(view.data, [start]), vector.as_pointer())


def _as_vector(context: Any, builder: Any, value: Any, source: Any, lanes: LanesType) -> Any:
    if isinstance(source, LanesType):
        if source.bits == lanes.bits:
            return value
        return (builder.zext if source.bits < lanes.bits else builder.trunc)(value, lanes.vector)
    element = context.cast(builder, value, source, types.Integer.from_bitwidth(lanes.bits, signed=False))
    undefined, index = lanes.vector(ir.Undefined), ir.IntType(32)
    single = builder.insert_element(undefined, element, index(0))
    return builder.shuffle_vector(single, undefined, ir.VectorType(index, LANES)(None))


def _common(*operands: Any) -> Any:
    """The widest `LanesType` among the operands, or None if there is none or one is not an integer."""
    if all(isinstance(operand, LanesType | types.Integer) for operand in operands):
        return max((o for o in operands if isinstance(o, LanesType)), key=lambda lanes: lanes.bits, default=None)
    return None


def _define(function: Callable[..., Any], instruction: str) -> None:
    compares = not hasattr(ir.IRBuilder, instruction)

    def infer(left: Any, right: Any) -> Any:
        lanes = _common(left, right)
        return types.int64 if lanes and compares else lanes

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        lanes = _common(*signature.args)
        left, right = (_as_vector(context, builder, *pair, lanes) for pair in zip(args, signature.args, strict=True))
        if compares:
            return builder.bitcast(builder.icmp_unsigned(instruction, left, right), _WORD)
        return getattr(builder, instruction)(left, right)

    type_callable(function)(lambda context: infer)
    for operands in ((LanesType, LanesType), (LanesType, types.Integer), (types.Integer, LanesType)):
        lower_builtin(function, *operands)(emit)


for _function, _instruction in {
    operator.add: "add",
    operator.sub: "sub",
    operator.mul: "mul",
    operator.and_: "and_",
    operator.or_: "or_",
    operator.xor: "xor",
    operator.lshift: "shl",
    operator.rshift: "lshr",
    operator.eq: "==",
    operator.ne: "!=",
    operator.lt: "<",
    operator.le: "<=",
    operator.gt: ">",
    operator.ge: ">=",
}.items():
    _define(_function, _instruction)
