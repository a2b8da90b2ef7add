"""Operations on 64-bit masks, for use inside kernels.

A mask is a signed integer whose bit `i` stands for lane `i`. Arithmetic on one can overflow and `>>` copies the sign,
so kernels use only `&`, `|`, `^`, `~` and the functions here.
"""

from collections.abc import Callable
from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.extending import intrinsic

from sim.jit.kernel import helper

signed: Callable[[Any], int] = np.int64  # type: ignore[assignment]
"""Widens an element of an unsigned array. Left unsigned, it would turn a sum with a signed value into a float."""

_WORD = ir.IntType(64)
_DEFINED_AT_ZERO = ir.IntType(1)(0)


def _unary(emit: Callable[[ir.IRBuilder, ir.Value], ir.Value]) -> Callable[[int], int]:
    def define(_: Any, mask: Any) -> Any:
        return types.int64(types.int64), lambda context, builder, signature, args: emit(builder, args[0])

    define.__name__ = emit.__name__
    return intrinsic(define)


@_unary
def count(builder: ir.IRBuilder, mask: ir.Value) -> ir.Value:
    """How many lanes are set."""
    return builder.ctpop(mask)


@_unary
def first(builder: ir.IRBuilder, mask: ir.Value) -> ir.Value:
    """The lowest lane that is set, or 64."""
    return builder.cttz(mask, _DEFINED_AT_ZERO)


@_unary
def last(builder: ir.IRBuilder, mask: ir.Value) -> ir.Value:
    """The highest lane that is set, or -1."""
    return builder.sub(_WORD(63), builder.ctlz(mask, _DEFINED_AT_ZERO))


@_unary
def rest(builder: ir.IRBuilder, mask: ir.Value) -> ir.Value:
    """The mask without its lowest lane."""
    return builder.and_(mask, builder.sub(mask, _WORD(1)))


@_unary
def scramble(builder: ir.IRBuilder, value: ir.Value) -> ir.Value:
    """64 well-mixed bits, by the finaliser of SplitMix64 (Steele, Lea and Flood, 2014)."""
    for shift, factor in ((30, 0xBF58476D1CE4E5B9), (27, 0x94D049BB133111EB)):
        value = builder.mul(builder.xor(value, builder.lshr(value, _WORD(shift))), _WORD(factor))
    return builder.xor(value, builder.lshr(value, _WORD(31)))


@intrinsic
def window(_: Any, low: Any, high: Any, start: Any) -> Any:
    """The 64 bits from bit `start` (0 to 63) of the 128-bit number `high:low`."""

    def emit(context: Any, builder: ir.IRBuilder, signature: Any, args: Any) -> ir.Value:
        shift = builder.module.declare_intrinsic("llvm.fshr", [_WORD], ir.FunctionType(_WORD, [_WORD] * 3))
        return builder.call(shift, [args[1], args[0], args[2]])

    return types.int64(types.int64, types.int64, types.int64), emit


@helper
def shifted(mask: int, lanes: int) -> int:
    """The mask moved up by `lanes` (down if negative, at most 63 either way). Lanes that leave it are lost."""
    return mask << lanes if lanes >= 0 else window(mask, 0, -lanes)


@helper
def between(start: int, stop: int) -> int:
    """The lanes from `start` up to but not including `stop`, clipped to the mask."""
    start, stop = max(start, 0), min(stop, 64)
    return window(-1, 0, 64 - stop + start) << start if start < stop else 0
