"""Reactions: what two materials become when they touch."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import product

from msgspec import Struct

from sim.base.errors import InputError, unknown
from sim.base.units import Fraction, Name


class Reaction(Struct, frozen=True, kw_only=True):
    between: tuple[Name, Name]
    become: tuple[Name, Name]  # in the same order
    chance: Fraction = 1.0  # a tick, for each side on which they touch

    @property
    def pair(self) -> frozenset[str]:
        """A pair has one reaction at most, whichever way round it is written."""
        return frozenset(self.between)

    @property
    def names(self) -> set[str]:
        return {*self.between, *self.become}

    @property
    def consumed(self) -> set[str]:
        return {old for old, new in zip(self.between, self.become, strict=True) if old != new}

    def for_heir(self, model: str, heir: str) -> "Reaction":
        """The same reaction, for a material that takes the place of one of the pair."""
        side = self.between.index(model)
        between, become = list(self.between), list(self.become)
        between[side], become[side] = heir, heir if become[side] == model else become[side]
        return Reaction(between=(between[0], between[1]), become=(become[0], become[1]), chance=self.chance)


def inherited(built_in: Iterable[Reaction], origins: Mapping[str, str]) -> Iterator[Reaction]:
    """The built-in reactions, for every material that comes from a built-in one. `origins` says from which."""
    heirs: dict[str, list[str]] = {}
    for name, origin in origins.items():
        heirs.setdefault(origin, []).append(name)
    for reaction in built_in:
        (a, b), (c, d) = reaction.between, reaction.become
        for first, second in product(heirs.get(a, ()), heirs.get(b, ())):
            become = (first if c == a else c, second if d == b else d)
            yield Reaction(between=(first, second), become=become, chance=reaction.chance)


def check_reactions(reactions: Iterable[Reaction], materials: Mapping[str, object]) -> None:
    """Refuses a scene's own list if it names an unknown material, or gives a pair twice."""
    places: dict[frozenset[str], int] = {}
    for nth, reaction in enumerate(reactions):
        for key, names in (("between", reaction.between), ("become", reaction.become)):
            for side, name in enumerate(names):
                if name not in materials:
                    raise unknown("material", name, materials, f"[{nth}].{key}[{side}]")
        if reaction.pair == {"air"}:
            raise InputError("air cannot react with air", f"[{nth}].between")
        if (earlier := places.setdefault(reaction.pair, nth)) != nth:
            pair = " and ".join(map(repr, reaction.between))
            raise InputError(f"{pair} already have a reaction, at [{earlier}]", f"[{nth}].between")
