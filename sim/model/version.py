"""The records that declare a family of rules and its versions."""

from collections.abc import Callable
from dataclasses import dataclass, field
from enum import Enum, auto
from operator import attrgetter
from typing import Any, Literal, NamedTuple

from numpy.typing import NDArray

from sim.base.errors import InputError, unknown
from sim.base.units import Region
from sim.cells.layers import Layer
from sim.jit.keys import key_from, keyed

Badge = Literal["default", "selectable", "superseded"]

Sampler = Callable[[Any, Region], NDArray[Any]]
"""Gives a number for each cell in a region of a `World`, and leaves the world unchanged."""


class Trait(Enum):
    """What the rest of the simulation may need to know of a version, so that none of it has to name one."""

    UNPROMPTED = auto()  # it has work even where no cell is of its family's kind
    THERMAL = auto()  # fire: it works from temperature
    CAVES_IN = auto()  # powder: it holds no tunnel
    FILLED = auto()  # collider: terrain is solid shapes, not outlines
    DISPLACES = auto()  # coupling: bodies are walls to powder and liquid
    RESHAPES = auto()  # debris: a body can lose cells
    UNIFIES = auto()  # coupling: bodies and solids meet all that terrain does
    FLOWS = auto()  # air
    BREATHES = auto()  # fire: it uses oxygen, and leaves embers
    RADIATES = auto()  # heat: and solids hold it
    VENTS = auto()  # blast: it moves air
    BINDS = auto()  # wetting: damp grains stick together
    SOFTENS = auto()  # fracture: heat weakens solids
    HURTS = auto()  # playtest
    DIGS = auto()  # ants
    UNIFORM = auto()  # stiffness: it ignores each material's own
    SHORT_RANGE = auto()  # magnetics
    IGNORES_CORES = auto()  # tissue


def idle(_: Any) -> None:
    """The `run` of a version that does nothing. The tick leaves its stage out."""


class Embedded(NamedTuple):
    """The compiled entries that do, in a game's runtime, what Python does to cells in the editor."""

    each_tick: tuple[Callable[[Any], None], ...] = ()  # after the stage's own entry, if it has one
    after_edit: tuple[Callable[[Any], None], ...] = ()


@keyed
@dataclass(frozen=True, kw_only=True)
class Parameter:
    """A number that tunes a version. It is whole if its default is."""

    name: str
    about: str
    default: float
    minimum: float
    maximum: float
    unit: str = ""

    @property
    def key(self) -> int:
        return key_from(self.name)

    @property
    def whole(self) -> bool:
        return isinstance(self.default, int)

    def checked(self, value: Any) -> float:
        number = isinstance(value, int | float) and not isinstance(value, bool)
        if not (number and self.minimum <= value <= self.maximum and (not self.whole or value == int(value))):
            wanted = "a whole number" if self.whole else "a number"
            raise InputError(f"expected {wanted} from {self.minimum:g} to {self.maximum:g}, got {value!r:.80}")
        return int(value) if self.whole else float(value)


@dataclass(frozen=True, kw_only=True)
class Version:
    """One way to do a family's job. Once it is released, its id and its results never change."""

    id: str
    badge: Badge  # in the first edition, where a family that came later must default to doing nothing
    default_from: int | None = None  # the later edition in which it becomes the default
    summary: str
    why: str
    flaws: str
    choose_when: str
    demo: str  # the example scene that shows it
    parameters: tuple[Parameter, ...] = ()
    layers: tuple[Layer, ...] = ()  # its own, which are dropped when another version takes over
    traits: tuple[Trait, ...] = ()
    run: Callable[[Any], Any]  # takes a `Turn`, unless the family says otherwise
    embedded: Embedded = field(default_factory=Embedded)

    @property
    def standing(self) -> str:
        """Its badge, for a reader who has no one edition in mind."""
        return f"default from edition {self.default_from}" if self.default_from else self.badge


@dataclass(frozen=True, kw_only=True)
class Overlay:
    """A hidden quantity, drawn over the world."""

    name: str
    about: str
    values: Sampler  # NaN for none
    scale: tuple[float, float] | None = None  # the ends of the colour ramp, or None if the values are labels
    unit: str = ""
    lines: Sampler | None = None  # how much of each cell they cover, from 0 to 1


class Advice(NamedTuple):
    """Why an edit will not do what the user expects, and the version under which it would."""

    text: str
    family: str
    version: str


@dataclass(frozen=True, kw_only=True)
class Family:
    """A job in the tick, and the versions that can do it."""

    name: str
    about: str
    versions: tuple[Version, ...]
    kind: int | None = None  # the kind of cell that it acts on, and whose memory it owns
    overlays: tuple[Overlay, ...] = ()
    advise: Callable[[Any, Any], Advice | None] | None = None  # given the settings and the edit, once a gesture

    @property
    def default(self) -> Version:
        """In the first edition."""
        return next(version for version in self.versions if version.badge == "default")

    @property
    def parameters(self) -> dict[str, Parameter]:
        """The parameters of all its versions, by key."""
        return {f"{self.name}.{each.name}": each for version in self.versions for each in version.parameters}

    def version(self, name: str, place: str = "") -> Version:
        for version in self.versions:
            if version.id == name:
                return version
        raise unknown(f"{self.name} version", name, (version.id for version in self.versions), place)

    def default_in(self, edition: int) -> Version:
        newer = (each for each in self.versions if each.default_from and each.default_from <= edition)
        return max(newer, key=attrgetter("default_from"), default=self.default)

    def badge_in(self, edition: int, version: Version) -> Badge:
        if version is self.default_in(edition):
            return "default"
        return "selectable" if version.badge == "default" else version.badge

    def rival(self, version: str, edition: int) -> Version | None:
        """What a version is first compared with: the default, or if it is that, an earlier one or the first other."""
        others = (each for each in (self.default_in(edition), self.default, *self.versions) if each.id != version)
        return next(others, None)
