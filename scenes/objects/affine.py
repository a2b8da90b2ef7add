"""A way to move, turn, mirror and scale the plane, in which a cell is the square from its number to the next."""

import math
from typing import NamedTuple

from scenes.objects.listing import corners, middle
from sim.base.units import Point, Region
from sim.edits.orientation import Orientation

_DECIMALS = 9  # so that four quarter turns are none


class Affine(NamedTuple):
    """Where it takes a step to the right, a step down, and the origin."""

    right: Point = (1.0, 0.0)
    down: Point = (0.0, 1.0)
    origin: Point = (0.0, 0.0)

    @classmethod
    def placing(cls, source: Region, orientation: Orientation, target: Region) -> "Affine":
        """What happens to the cells of one region when they are flipped, turned and put down in another."""
        (x, y), (new_x, new_y) = middle(source.box), middle(target.box)
        flipped = cls().scaled(-1 if orientation.flip_x else 1, -1 if orientation.flip_y else 1, (x, y))
        return flipped.turned(orientation.turns * math.pi / 2, (x, y)).moved(new_x - x, new_y - y)

    def then(self, other: "Affine") -> "Affine":
        return Affine(other.vector(self.right), other.vector(self.down), other.point(self.origin))

    def moved(self, dx: float, dy: float) -> "Affine":
        return self.then(Affine(origin=(dx, dy)))

    def turned(self, radians: float, about: Point) -> "Affine":
        """Clockwise on screen."""
        cos, sin = math.cos(radians), math.sin(radians)
        return self.moved(-about[0], -about[1]).then(Affine((cos, sin), (-sin, cos), about))

    def scaled(self, across: float, down: float, about: Point) -> "Affine":
        """A factor of −1 mirrors."""
        return self.moved(-about[0], -about[1]).then(Affine((across, 0.0), (0.0, down), about))

    @property
    def mirrors(self) -> bool:
        return self.right[0] * self.down[1] < self.right[1] * self.down[0]

    @property
    def scale(self) -> float:
        """Of a length, on the whole."""
        return round(math.sqrt(abs(self.right[0] * self.down[1] - self.right[1] * self.down[0])), 6)

    @property
    def quarters(self) -> int:
        """The nearest number of quarter turns, once any mirroring from left to right is done."""
        return round(math.atan2(-self.down[0], self.down[1]) / (math.pi / 2)) % 4

    def vector(self, vector: Point) -> Point:
        x, y = (vector[0] * self.right[axis] + vector[1] * self.down[axis] for axis in (0, 1))
        return round(x, 12) + 0.0, round(y, 12) + 0.0

    def point(self, point: Point) -> Point:
        x, y = self.vector(point)
        return round(x + self.origin[0], _DECIMALS) + 0.0, round(y + self.origin[1], _DECIMALS) + 0.0

    def centre(self, cell: Point) -> Point:
        """For a point that is counted from the middles of cells, as a circle's is."""
        x, y = self.point((cell[0] + 0.5, cell[1] + 0.5))
        return x - 0.5, y - 0.5

    def area(self, x: float, y: float, width: float, height: float) -> tuple[float, float, float, float]:
        """A rectangle stays upright: it goes where its middle does, and turns only by quarters."""
        first, second, opposite, last = map(self.point, corners(x, y, width, height))
        width, height = (round(math.dist(first, each), 6) for each in (second, last))
        if self.quarters % 2:
            width, height = height, width
        x, y = (round((first[axis] + opposite[axis] - side) / 2, 6) for axis, side in enumerate((width, height)))
        return x, y, width, height

    def region(self, region: Region) -> Region:
        x, y, width, height = (math.floor(each + 0.5) for each in self.area(*region))
        return Region(x, y, max(width, min(region.width, 1)), max(height, min(region.height, 1)))
