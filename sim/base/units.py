"""The units of the world, and the types that carry them in files and edits."""

from typing import Annotated, Literal, NamedTuple

from msgspec import Meta, Struct

from sim.base.limits import MAX_COORDINATE, MAX_TICK, MAX_WIND

TICKS_PER_SECOND = 60
STANDARD_GRAVITY = 360.0  # cells a second squared
WATER_FLOW_DISTANCE = 4  # other liquids are thick or thin by this measure

Tick = Annotated[int, Meta(ge=0, le=MAX_TICK)]
Coordinate = Annotated[int, Meta(ge=-MAX_COORDINATE, le=MAX_COORDINATE)]
Position = Annotated[float, Meta(ge=-MAX_COORDINATE, le=MAX_COORDINATE)]
Length = Annotated[int, Meta(ge=0, le=MAX_COORDINATE)]
Radius = Annotated[float, Meta(ge=0, le=MAX_COORDINATE)]
Kelvin = Annotated[float, Meta(gt=0, le=100_000)]
Fraction = Annotated[float, Meta(ge=0, le=1)]
Cell = tuple[Coordinate, Coordinate]
Point = tuple[Position, Position]
Extent = tuple[Length, Length]
Rectangle = tuple[Coordinate, Coordinate, Length, Length]

# Reading folds a Name to lower case, and keeps a Label as it was typed.
Name = Annotated[str, Meta(min_length=1, max_length=200, extra={"fold": True})]
Label = Annotated[str, Meta(max_length=1_000)]
Color = Annotated[str, Meta(pattern="^#[0-9a-f]{6}$", extra={"fold": True, "example": "#2f7f9f"})]
Seed = Annotated[int, Meta(ge=-(2**63), le=2**63 - 1)]
Gravity = Literal["down", "none"] | Annotated[float, Meta(ge=0, le=100_000)]
Wind = Annotated[float, Meta(ge=-MAX_WIND, le=MAX_WIND)]
Edge = Literal["closed", "open"]


class Edges(Struct, frozen=True):
    """Whether matter stays in or leaves, at each side of the world."""

    left: Edge = "closed"
    right: Edge = "closed"
    top: Edge = "closed"
    bottom: Edge = "closed"


class Region(NamedTuple):
    """A rectangle of cells."""

    x: int
    y: int
    width: int
    height: int

    @property
    def right(self) -> int:
        return self.x + self.width

    @property
    def bottom(self) -> int:
        return self.y + self.height

    @property
    def empty(self) -> bool:
        return self.width <= 0 or self.height <= 0

    @property
    def slices(self) -> tuple[slice, slice]:
        """The index of this rectangle in a height-by-width array."""
        return slice(self.y, self.bottom), slice(self.x, self.right)

    @property
    def box(self) -> tuple[int, int, int, int]:
        """Left, top, right and bottom."""
        return self.x, self.y, self.x + self.width, self.y + self.height

    def slices_in(self, outer: "Region") -> tuple[slice, slice]:
        """The index of this rectangle in an array that covers `outer`."""
        return self.moved(-outer.x, -outer.y).slices

    def clipped(self, other: "Region") -> "Region":
        x, y = max(self.x, other.x), max(self.y, other.y)
        return Region(x, y, max(0, min(self.right, other.right) - x), max(0, min(self.bottom, other.bottom) - y))

    def grown(self, cells: int) -> "Region":
        return Region(self.x - cells, self.y - cells, self.width + 2 * cells, self.height + 2 * cells)

    def moved(self, dx: int, dy: int) -> "Region":
        return Region(self.x + dx, self.y + dy, self.width, self.height)

    def coarsened(self, side: int) -> "Region":
        """The squares of a `side`-cell lattice that this rectangle overlaps."""
        x, y = self.x // side, self.y // side
        return Region(x, y, -(-self.right // side) - x, -(-self.bottom // side) - y)

    def tiles(self, side: int) -> list["Region"]:
        """This rectangle, cut along a `side`-cell lattice."""
        if self.empty:
            return []
        squares = self.coarsened(side)
        return [
            Region(column * side, row * side, side, side).clipped(self)
            for row in range(squares.y, squares.bottom)
            for column in range(squares.x, squares.right)
        ]
