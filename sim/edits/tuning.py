"""Edits that change a setting."""

from typing import Any

from sim import catalogue
from sim.edits.edit import Edit
from sim.errors import InputError
from sim.settings import Settings
from sim.units import Name


class Use(Edit, frozen=True, kw_only=True, tag="use"):
    """Moves a family's toggle."""

    family: Name
    version: Name

    @property
    def key(self) -> str:
        return self.family

    def revise(self, settings: Settings) -> Settings:
        catalogue.family(self.family, ".family").version(self.version, ".version")
        return settings.changed(self.family, self.version)


class Set(Edit, frozen=True, kw_only=True, tag="set"):
    """Changes anything that `Settings.changed` can."""

    key: Name
    value: Any

    def revise(self, settings: Settings) -> Settings:
        try:
            return settings.changed(self.key, self.value)
        except InputError as error:
            raise InputError(error.cause if self.key in error.cause else f"{self.key}: {error.cause}") from None


def change(key: str, value: Any, tick: int = 0) -> Use | Set:
    """The edit that gives any key a value."""
    if key in catalogue.FAMILIES and isinstance(value, str):
        return Use(tick=tick, family=key, version=value.casefold())
    return Set(tick=tick, key=key, value=value)
