"""Edits that change a setting."""

from dataclasses import replace
from typing import Any

from sim import catalogue
from sim.edits.edit import Edit
from sim.errors import InputError
from sim.materials import MaterialTable
from sim.reactions import Reaction
from sim.settings import Settings
from sim.units import Fraction, Name


class Tuning(Edit, frozen=True, kw_only=True):
    """An edit that only changes a setting, and so can be folded into a scene's start."""


class Use(Tuning, frozen=True, kw_only=True, tag="use"):
    """Moves a family's toggle."""

    family: Name
    version: Name

    @property
    def key(self) -> str:
        return self.family

    def revise(self, settings: Settings) -> Settings:
        catalogue.family(self.family, ".family").version(self.version, ".version")
        return settings.changed(self.family, self.version)


class Set(Tuning, frozen=True, kw_only=True, tag="set"):
    """Changes anything that `Settings.changed` can."""

    key: Name
    value: Any

    def revise(self, settings: Settings) -> Settings:
        try:
            return settings.changed(self.key, self.value)
        except InputError as error:
            raise InputError(error.cause if self.key in error.cause else f"{self.key}: {error.cause}") from None


class React(Tuning, frozen=True, kw_only=True, tag="reaction"):
    """Gives a pair of materials a reaction, in place of any that it had. A chance of 0 stops it."""

    between: tuple[Name, Name]
    become: tuple[Name, Name]
    chance: Fraction = 1.0

    def named_materials(self) -> dict[str, str]:
        return {f".{key}[{side}]": getattr(self, key)[side] for key in ("between", "become") for side in (0, 1)}

    def revise(self, settings: Settings) -> Settings:
        table = super().revise(settings).materials
        if (new := Reaction(between=self.between, become=self.become, chance=self.chance)).pair == {"air"}:
            raise InputError("air cannot react with air", ".between")
        reactions = {each.pair: each for each in (*table.reactions, new)}
        return replace(settings, materials=MaterialTable(table, reactions.values()))


def change(key: str, value: Any, tick: int = 0) -> Use | Set:
    """The edit that gives any key a value."""
    if key in catalogue.FAMILIES and isinstance(value, str):
        return Use(tick=tick, family=key, version=value.casefold())
    return Set(tick=tick, key=key, value=value)
