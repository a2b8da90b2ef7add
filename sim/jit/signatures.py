"""A built-in kernel's one signature, which its annotations give. See `sim.jit.arrays`."""

import inspect
from collections.abc import Iterator
from functools import cache
from numbers import Real
from types import NoneType
from typing import Annotated, Any, NamedTuple, get_args, get_origin, get_type_hints

import numpy as np

SCALARS = (bool, int, float)

Copies = list[tuple[Any, Any]]


class Misfit(TypeError):
    """Why a kernel cannot run as plain object code."""


class WrongArgument(Misfit):
    """A value is not what its annotation says."""


class Kind(NamedTuple):
    cls: Any  # one of SCALARS, NoneType, np.ndarray, np.void, tuple or a named tuple
    dtype: Any = None
    ndim: int = 0
    items: tuple["Kind", ...] = ()

    def walk(self) -> Iterator["Kind"]:
        yield self
        for item in self.items:
            yield from item.walk()

    @property
    def slots(self) -> int:
        """A scalar takes one, a record its address, and an array its address and then its shape."""
        return sum(1 + each.ndim for each in self.walk() if not issubclass(each.cls, tuple | None))


class Signature(NamedTuple):
    arguments: Kind
    result: Kind


def signature_of(function: Any) -> Signature:
    hints = get_type_hints(function, include_extras=True)
    items = tuple(_kind(hints.get(name, Any), name) for name in inspect.signature(function).parameters)
    result = NoneType if hints.get("return") is None else hints["return"]
    return Signature(Kind(tuple, items=items), Kind(NoneType) if result is NoneType else _kind(result, "the result"))


def fitted(kind: Kind, value: Any, copies: Copies) -> Any:
    """The value as compiled code takes it. An array with gaps is copied, and is added to `copies` with its copy."""
    if kind.cls in SCALARS:
        if isinstance(value, Real | np.bool_) and (kind.cls is not int or (value % 1 == 0 and _is_word(value))):
            return kind.cls(value)
    elif isinstance(value, kind.cls):
        if isinstance(value, tuple) and len(value) == len(kind.items):
            items = [fitted(*pair, copies) for pair in zip(kind.items, value, strict=True)]
            return getattr(kind.cls, "_make", tuple)(items)
        if not isinstance(value, tuple) and (value.dtype, value.ndim) == (kind.dtype, kind.ndim):
            if not value.flags.c_contiguous:
                copies.append((value, value := value.copy()))
            return value
    found = f"{value.ndim}-D {value.dtype}" if isinstance(value, np.ndarray) else type(value).__name__
    wanted = f"{kind.ndim}-D {kind.dtype}" if kind.ndim else kind.cls.__name__
    raise WrongArgument(f"it was given {found} where its annotations say {wanted}")


def _is_word(number: Any) -> bool:
    return -(1 << 63) <= int(number) < 1 << 63


def _kind(annotation: Any, name: str) -> Kind:
    base, *notes = get_args(annotation) if get_origin(annotation) is Annotated else (annotation,)
    cls, inside = get_origin(base) or base, get_args(base)
    cls = get_origin(getattr(cls, "__value__", None)) or cls  # `NDArray` may be a `type` statement's alias
    dtype = next((note for note in reversed(notes) if isinstance(note, np.dtype)), None)
    if cls in SCALARS:
        return Kind(cls)
    if cls in (np.void, Any) and dtype is not None:
        return Kind(np.void, dtype)
    if cls is np.ndarray and (dtype := _element(inside) if dtype is None else dtype) is not None:
        return Kind(cls, dtype, next((note for note in reversed(notes) if isinstance(note, int)), 1))
    if cls is tuple and inside and ... not in inside:
        return Kind(cls, items=tuple(_kind(each, name) for each in inside))
    if hasattr(cls, "_fields"):
        return _named(cls)
    raise Misfit(f"the annotation of {name} is too vague; see sim/jit/arrays.py")


def _element(inside: tuple[Any, ...]) -> Any:
    scalar = (get_args(inside[-1]) or inside)[-1] if inside else object
    return np.dtype(scalar) if scalar in np.sctypeDict.values() and issubclass(scalar, np.number | np.bool_) else None


@cache
def _named(cls: Any) -> Kind:
    hints = get_type_hints(cls, include_extras=True)
    return Kind(cls, items=tuple(_kind(hints.get(name, Any), f"{cls.__name__}.{name}") for name in cls._fields))
