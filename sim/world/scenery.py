"""What a world's picture needs besides the world. Every world of one timeline shares it."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from sim.model.look import Look


@dataclass
class Scenery:
    look: Look | None = None  # None is the plain picture
    start: Callable[[], Any] | None = None  # makes the `World` of tick 0
    build: Callable[[], tuple[object, ...]] = tuple  # what that is made from. While each is the same object, so is it
    kept: dict[str, Any] = field(default_factory=dict)  # by the painter
