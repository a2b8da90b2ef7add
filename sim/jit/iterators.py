"""Lets a kernel's `for` loop run over a stepping function, since Numba cannot cache generators."""

from collections.abc import Callable
from typing import Any

from numba import typeof, types
from numba.core import cgutils
from numba.core.imputils import RefType, iternext_impl
from numba.extending import intrinsic, lower_builtin, models, register_model


def iterator(advance: Callable[..., Any], start: tuple[Any, ...]) -> Callable[..., Any]:
    """`iterator(a, b)` yields the first field of each `cursor = advance(a, b, cursor)`, from `start`.

    That field is a tuple of integers, and the loop ends at one whose last is 0.
    """

    def define(_: Any, first: Any, second: Any) -> Any:
        def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
            state = context.make_helper(builder, signature.return_type)
            state.first, state.second = args
            state.cursor = cgutils.alloca_once_value(
                builder, context.get_constant_generic(builder, typeof(start), start)
            )
            return state._getvalue()

        return _Iterator(advance, first, second, typeof(start))(first, second), emit

    return intrinsic(define)


class _Iterator(types.SimpleIteratorType):
    def __init__(self, advance: Any, first: Any, second: Any, cursor: Any) -> None:
        self.advance, self.first, self.second, self.cursor = advance, first, second, cursor
        super().__init__(f"Iterator({advance.__name__}, {first}, {second})", cursor[0])


@register_model(_Iterator)
class _IteratorModel(models.StructModel):
    def __init__(self, manager: Any, kind: _Iterator) -> None:
        members = [("first", kind.first), ("second", kind.second), ("cursor", types.EphemeralPointer(kind.cursor))]
        super().__init__(manager, kind, members)


@lower_builtin("iternext", _Iterator)
@iternext_impl(RefType.UNTRACKED)
def _next(context: Any, builder: Any, signature: Any, args: Any, result: Any) -> None:
    kind = signature.args[0]
    state = context.make_helper(builder, kind, args[0])
    function = context.typing_context.resolve_value_type(kind.advance)
    call = function.get_call_type(context.typing_context, (kind.first, kind.second, kind.cursor), {})
    cursor = context.get_function(function, call)(builder, [state.first, state.second, builder.load(state.cursor)])
    builder.store(cursor, state.cursor)
    item = builder.extract_value(cursor, 0)
    result.set_valid(cgutils.is_not_null(builder, builder.extract_value(item, len(kind.yield_type) - 1)))
    result.yield_(item)
