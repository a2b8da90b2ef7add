"""What a world's picture needs besides the world. Every world of one timeline shares it."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, Protocol

from sim.model.look import Look


class Origin(Protocol):
    def branch(self, tick: int) -> Any: ...

    def ingredients(self) -> tuple[object, ...]: ...


@dataclass
class Scenery:
    look: Look | None = None  # None is the plain picture
    origin: Callable[[], Origin | None] = lambda: None  # a weak reference, since a world may outlive its timeline
    kept: dict[str, Any] = field(default_factory=dict)  # by the painter
