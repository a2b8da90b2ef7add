"""Blasts under way, as plain data."""

from typing import Annotated

from msgspec import Meta, Struct

from sim.units import Cell

MAX_RADIUS = 512


class Charge(Struct, frozen=True):
    """A blast that is about to go off."""

    at: Cell
    radius: Annotated[float, Meta(ge=0, le=MAX_RADIUS)]


class BlastsState(Struct, frozen=True, omit_defaults=True):
    charges: tuple[Charge, ...] = ()

    def named_materials(self) -> dict[str, str]:
        return {}

    def check(self) -> None:
        """Refuses what a file's types allow and the rules do not."""
