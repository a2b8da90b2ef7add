"""The settings that a tool offers. The window makes a control for each."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple


class BoolOption(NamedTuple):
    label: str
    value: bool
    change: Callable[[bool], Any]
    about: str = ""


class ChoiceOption(NamedTuple):
    label: str
    values: Sequence[str]
    value: str
    change: Callable[[str], Any]
    about: str = ""


class NumberOption(NamedTuple):
    label: str
    limits: tuple[float, float]  # it is whole if these are
    value: float
    change: Callable[[float], Any]
    unit: str = ""


class ColorOption(NamedTuple):
    label: str
    value: str
    change: Callable[[str | None], Any]  # it is given whatever was typed


class ButtonOption(NamedTuple):
    label: str
    run: Callable[[], Any]
    about: str = ""


Option = BoolOption | ChoiceOption | NumberOption | ColorOption | ButtonOption


def bound(owner: object, name: str) -> tuple[Any, Callable[[Any], None]]:
    """The `value` and `change` of an option that is an attribute."""
    return getattr(owner, name), lambda value: setattr(owner, name, value)
