"""The `@version` decorator, by which a rule file says what it adds."""

import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any, NamedTuple, TypeVar

from sim.base.errors import InputError
from sim.cells.layers import Layer
from sim.engine import catalogue
from sim.model.version import Parameter, Version

Run = TypeVar("Run", bound=Callable[[Any], Any])

_NAME = re.compile(r"[a-z][a-z0-9_-]{0,79}")


class Declared(NamedTuple):
    family: str
    version: Version


_collected: ContextVar[list[Declared]] = ContextVar("collected")


@contextmanager
def collecting() -> Iterator[list[Declared]]:
    """The versions that are declared meanwhile."""
    token = _collected.set([])
    try:
        yield _collected.get()
    finally:
        _collected.reset(token)


def version(
    family: str,
    id: str,
    *,
    summary: str = "",
    why: str = "",
    flaws: str = "",
    choose_when: str = "",
    parameters: Iterable[Parameter] = (),
    layers: Iterable[Layer] = (),
) -> Callable[[Run], Run]:
    """Makes a function, `run(turn)`, a version of a family. Its demo is that of the family's default."""
    demo, parameters, layers = catalogue.FAMILIES.family(family).default.demo, tuple(parameters), tuple(layers)
    for name in (id, *(parameter.name for parameter in parameters), *(layer.name for layer in layers)):
        if not _NAME.fullmatch(name):
            raise InputError(f"{name!r:.80} cannot be a name: use a-z, then any of a-z, 0-9, _ and -")
    for parameter in parameters:
        if not parameter.minimum <= parameter.default <= parameter.maximum:
            raise InputError(f"the default of {parameter.name!r} is not between its minimum and its maximum")
    if any(layer.bits not in (16, 32) for layer in layers):
        raise InputError("a layer has 16 or 32 bits")

    def declare(run: Run) -> Run:
        given = {"summary": summary, "why": why, "flaws": flaws, "choose_when": choose_when}
        texts: dict[str, Any] = {key: str(text) for key, text in given.items()}
        made = Version(id=id, badge="selectable", demo=demo, parameters=parameters, layers=layers, run=run, **texts)
        _collected.get([]).append(Declared(family, made))
        return run

    return declare
