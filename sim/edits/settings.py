"""Edits that change a setting."""

from dataclasses import replace
from typing import Any, Self

from msgspec import structs

from sim.base.errors import InputError
from sim.base.units import Fraction, Name, Region
from sim.edits.edit import Edit
from sim.model.catalogue import Catalogue
from sim.model.materials import MaterialTable
from sim.model.reactions import Reaction
from sim.model.settings import Settings


class SettingEdit(Edit, frozen=True, kw_only=True):
    """An edit that only changes a setting, and so can be folded into a scene's start."""


class Use(SettingEdit, frozen=True, kw_only=True, tag="use"):
    """Moves a family's toggle."""

    family: Name
    version: Name

    @property
    def key(self) -> str:
        return self.family

    def revise(self, settings: Settings) -> Settings:
        settings.catalogue.family(self.family, ".family").version(self.version, ".version")
        return settings.changed(self.family, self.version)


class Set(SettingEdit, frozen=True, kw_only=True, tag="set"):
    """Changes anything that `Settings.changed` can."""

    key: Name
    value: Any

    def shifted(self, frame: Region) -> Self:
        along = {"sea_level": frame.y, "scheduler.x": frame.x, "scheduler.y": frame.y}.get(self.key)
        if not along or self.value is None:
            return self
        return structs.replace(
            self, value=self.value - along if self.key == "sea_level" else max(self.value - along, 0)
        )

    def revise(self, settings: Settings) -> Settings:
        try:
            return settings.changed(self.key, self.value)
        except InputError as error:
            raise InputError(error.cause if self.key in error.cause else f"{self.key}: {error.cause}") from None


class React(SettingEdit, frozen=True, kw_only=True, tag="reaction"):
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


def change(catalogue: Catalogue, key: str, value: Any, tick: int = 0) -> Use | Set:
    """The edit that gives any key a value."""
    if key in catalogue and isinstance(value, str):
        return Use(tick=tick, family=key, version=value.casefold())
    return Set(tick=tick, key=key, value=value)
