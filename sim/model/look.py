"""How a scene looks: its sky, its layers of scenery and its light. No rule reads it."""

from typing import Annotated, Literal, Self, get_args

from msgspec import Meta, Struct
from msgspec.structs import replace

from sim.base.shifting import shifted
from sim.base.units import Cell, Color, Extent, Fraction, Point, Radius, Region

LayerName = Literal["backdrop", "wall", "foreground"]
LAYER_NAMES: tuple[LayerName, ...] = get_args(LayerName)
PatternName = Literal["stars", "clouds", "mountains", "hills", "forest"]
PATTERN_NAMES: tuple[PatternName, ...] = get_args(PatternName)


class Clip(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """A rectangle of cells, or those of them that `bits` picks, as in a selection's `Area`."""

    at: Cell
    size: Extent
    bits: bytes = b""


class Decal(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """One thing on a layer: an image (`path` or `data`), a built-in `pattern`, or a stroke through `points`."""

    path: str = ""
    data: bytes = b""  # the file at `path`, once it is embedded
    pattern: PatternName | None = None  # it takes its colours from the sky, and its size from the world
    at: Cell = (0, 0)  # an image's top-left corner, or how far a pattern is moved
    scale: Annotated[float, Meta(ge=1 / 16, le=16)] = 1.0  # of an image, in cells a pixel
    parallax: Fraction = 1.0  # on the backdrop: 1 moves with the land, and 0 stays with the camera
    repeat: bool = False  # on the backdrop: whether an image repeats across
    points: tuple[Point, ...] = ()
    radius: Radius = 0.0
    color: Color | None = None  # of a stroke. With none, it erases
    within: Clip | None = None  # outside which a stroke paints nothing

    def shifted(self, frame: Region) -> Self:
        if self.points:
            points = tuple((x - frame.x, y - frame.y) for x, y in self.points)
            return replace(self, points=points, within=self.within and shifted(self.within, frame))
        return self if self.pattern else replace(self, at=(self.at[0] - frame.x, self.at[1] - frame.y))


Decals = Annotated[tuple[Decal, ...], Meta(max_length=100_000)]


class Look(Struct, frozen=True, kw_only=True):
    """Each layer lists its decals from the back."""

    sky: Annotated[tuple[Color, ...], Meta(min_length=1, max_length=16)] = ("#3f74b8", "#7fb2dc", "#d8e6e4")  # downward
    backdrop: Decals = ()
    wall: Decals = ()
    foreground: Decals = ()
    natural_wall: bool = True  # whether the ground of tick 0, and its caves, have a back wall
    hidden: tuple[LayerName, ...] = ()
    lighting: bool = True
    ambient: Color = "#ffffff"  # the daylight
    depths: Fraction = 0.6  # the share of it that reaches everywhere

    def shown(self, layer: LayerName) -> tuple[Decal, ...]:
        return () if layer in self.hidden else getattr(self, layer)

    def shifted(self, frame: Region) -> Self:
        """The same look, for a world that is cropped or extended to `frame`."""
        return replace(
            self, **{name: tuple(each.shifted(frame) for each in getattr(self, name)) for name in LAYER_NAMES}
        )


def _patterns(**parallaxes: float) -> tuple[Decal, ...]:
    return tuple(Decal(pattern=name, parallax=parallax) for name, parallax in parallaxes.items())  # type: ignore[arg-type]


PRESETS = {
    "day": Look(backdrop=_patterns(clouds=0.1, mountains=0.25, hills=0.5)),
    "dusk": Look(
        sky=("#3a4088", "#b0709f", "#ffc88c", "#c88a9c", "#62589a", "#4a4682"),
        backdrop=_patterns(clouds=0.1, mountains=0.25, forest=0.5),
        ambient="#f6e6e2",
    ),
    "night": Look(
        sky=("#111a3c", "#27386e", "#4a5f96"),
        backdrop=_patterns(stars=0.0, mountains=0.25, forest=0.5),
        ambient="#a0aedc",
        depths=0.65,
    ),
    "studio": Look(sky=("#1a2236", "#2f3d5c", "#4c5776"), natural_wall=False, depths=0.8),
}
"""A file may name one in place of a look. Saving spells it out, so these may change."""
