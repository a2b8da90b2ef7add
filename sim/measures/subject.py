"""What a measure is asked about."""

from typing import Any, Literal, NamedTuple

from sim.base.units import Region

SubjectKind = Literal["cells", "area", "world", "body", "body in area", "joint", "trigger", "route"]

TAKES: dict[SubjectKind, tuple[str, ...]] = {
    "cells": ("material", "region"),
    "area": ("region",),
    "world": (),
    "body": ("body",),
    "body in area": ("body", "region"),
    "joint": ("joint",),
    "trigger": ("trigger",),
    "route": ("start", "to"),
}

NAMES = ("body", "joint", "trigger")
"""A measure that takes one of these needs it."""


class Subject(NamedTuple):
    """What a measure looks at. No material means all but air, and no region the whole world."""

    material: str | None = None
    region: Region | None = None
    body: str | None = None
    joint: str | None = None
    trigger: str | None = None
    start: str | None = None  # two markers
    to: str | None = None

    @property
    def keys(self) -> dict[str, Any]:
        """As a file has them."""
        return {"from" if key == "start" else key: value for key, value in self._asdict().items()}

    @property
    def name(self) -> str | None:
        """Of its body, joint or trigger."""
        return next((name for field in NAMES if (name := getattr(self, field)) is not None), None)
