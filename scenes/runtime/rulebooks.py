"""Finds every set of settings that a level's edits can lead to, and works out its tables ahead of time."""

from collections.abc import Hashable, Iterable, Iterator, Sequence
from contextlib import suppress

from scenes.runtime import contents
from scenes.runtime.level_file import Section
from sim.base import progress
from sim.base.errors import InputError
from sim.cells.layers import Layer
from sim.edits.edit import Edit
from sim.edits.settings import SettingEdit
from sim.embedded.tick import built_in
from sim.engine.triggers import with_actions
from sim.model.settings import WORLD_KEYS, Settings
from sim.world.world import World

MOST = 1_024

Moves = dict[int, int]
"""The rulebook that an edit leads to, from each that it may meet."""


class Rulebooks:
    """Edits of the log come in order, but those of triggers may come at any time."""

    def __init__(self, start: Settings, logged: Sequence[Edit], triggers: Iterable[Edit]) -> None:
        self._start, in_log = start, [edit for edit in logged if isinstance(edit, SettingEdit)]
        actions = (action for edit in (*triggers, *logged) for action in [*with_actions([edit])][1:])
        if not self._explore(in_log, [action for action in actions if isinstance(action, SettingEdit)]):
            self._explore(in_log, [])

    def moves_of(self, edit: Edit) -> Moves | None:
        """None for an edit that would take the level past `MOST` rulebooks."""
        return self._moves.get(id(edit))

    def lost_in(self, before: int, after: int) -> Iterator[Layer | int]:
        """The layers that are dropped between two, and the kinds of cell that lose their memory."""
        old, new = built_in(self._settings[before]), built_in(self._settings[after])
        for family in old.catalogue.values():
            if old.versions[family.name] != new.versions[family.name]:
                kept = new.version(family.name).layers
                yield from (layer for layer in old.version(family.name).layers if layer not in kept)
                yield from () if family.kind is None else (family.kind,)

    def sections(self) -> tuple[list[Section], list[tuple[int, int]]]:
        """Each distinct table, and the rows of `VARIANTS`."""
        tables: dict[tuple[int, bytes], tuple[int, Section]] = {}
        variants, arrays = [], contents.tables()
        for number, settings in enumerate(progress.tracked(self._settings)):
            core = World((1, 1), built_in(settings)).core
            for array in arrays:
                new = len(tables), Section(array.key, core[array])
                if (place := tables.setdefault((array.key, core[array].tobytes()), new)[0]) >= len(arrays):
                    variants.append((number, place))
        return [section for _, section in tables.values()], variants

    def _explore(self, logged: list[SettingEdit], triggered: list[SettingEdit]) -> bool:
        """False if it has had to stop."""
        self._settings, self._numbers = [self._start], {_identity(self._start): 0}
        self._moves: dict[int, Moves] = {}
        possible = self._with_triggered([0], triggered)
        for edit in logged:
            after = [self._follow(edit, number) for number in possible]
            if len(self._settings) > MOST:
                del self._moves[id(edit)]
                return False
            possible = self._with_triggered(after, triggered)
        return len(self._settings) <= MOST

    def _with_triggered(self, numbers: list[int], triggered: list[SettingEdit]) -> list[int]:
        found = list(dict.fromkeys(numbers))
        for number in found:
            for edit in triggered if len(self._settings) <= MOST else ():
                if (after := self._follow(edit, number)) not in found:
                    found.append(after)
        return found

    def _follow(self, edit: SettingEdit, number: int) -> int:
        if number not in (moves := self._moves.setdefault(id(edit), {})):
            settings = self._settings[number]
            with suppress(InputError):  # a trigger passes over an edit that it cannot make
                settings = edit.revise(settings)
            moves[number] = self._numbers.setdefault(_identity(settings), len(self._settings))
            if moves[number] == len(self._settings):
                self._settings.append(settings)
        return moves[number]


def _identity(settings: Settings) -> Hashable:
    world = (getattr(settings, key) for key in WORLD_KEYS)
    chosen = frozenset(settings.versions.items()), frozenset(settings.tuning(*settings.catalogue).items())
    return *world, settings.edition, *chosen, tuple(settings.materials.values()), settings.materials.reactions
