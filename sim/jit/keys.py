"""Lets a kernel name a Python object, such as a parameter or a layer. There it is only a number: its key."""

from typing import Any
from zlib import crc32

import numpy as np
from numba import from_dtype, types
from numba.core.imputils import lower_constant
from numba.extending import intrinsic, models, register_model, typeof_impl


def key_from(name: str) -> int:
    """Never 0, which marks an empty place in a table."""
    return crc32(name.encode()) + 1


def keyed(cls: Any) -> Any:
    """A decorator for a class whose instances have a `key`, and may have the `dtype` of what they stand for."""
    typeof_impl.register(cls)(lambda value, _: Keyed(np.dtype(getattr(value, "dtype", np.int64))))
    return cls


class Keyed(types.Type):
    def __init__(self, dtype: np.dtype[Any]) -> None:
        self.dtype, self.axes = from_dtype(dtype.base), dtype.shape
        super().__init__(f"Keyed({self.dtype}, {self.axes})")


@register_model(Keyed)
class _KeyedModel(models.PrimitiveModel):
    def __init__(self, manager: Any, kind: Keyed) -> None:
        super().__init__(manager, kind, manager.lookup(types.int64).get_value_type())


@lower_constant(Keyed)
def _constant(context: Any, builder: Any, kind: Keyed, value: Any) -> Any:
    return context.get_constant(types.int64, value.key)


@intrinsic
def key_of(_: Any, constant: Any) -> Any:
    return types.int64(constant), lambda context, builder, signature, args: args[0]
