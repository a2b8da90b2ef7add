"""The settings that a tool offers. The window makes a control for each."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple


class Switch(NamedTuple):
    label: str
    value: bool
    change: Callable[[bool], Any]
    about: str = ""


class Choice(NamedTuple):
    label: str
    values: Sequence[str]
    value: str
    change: Callable[[str], Any]
    about: str = ""


class Amount(NamedTuple):
    label: str
    limits: tuple[float, float]  # it is whole if these are
    value: float
    change: Callable[[float], Any]
    unit: str = ""


class Command(NamedTuple):
    label: str
    run: Callable[[], Any]
    about: str = ""


Option = Switch | Choice | Amount | Command
