"""Where the world lies in the view. Everything here is in device pixels, so display scaling cannot shift a cell."""

import math
from dataclasses import dataclass

from sim.base.units import Region

_ZOOMS_OUT = (1 / 64, 1 / 32, 1 / 16, 1 / 8, 1 / 6, 1 / 4, 1 / 3, 1 / 2, 3 / 4)
ZOOMS = (*_ZOOMS_OUT, 1, 1.5, 2, 3, 4, 5, 6, 8, 12, 16, 24, 32, 48, 64)

NUDGE = 1 / 64
"""A pixel shows the cell that lies this far past its centre, so that no rounding has a tie to break."""

_PLAYING_ZOOM = 3
_GLIDE = 0.12
_FIT_BORDER = 14
_KEPT_IN_VIEW = 48
_CRISP_ENOUGH = 0.9  # fitting gives up this share of the room, at most, for cells that are whole pixels


@dataclass
class Camera:
    world: tuple[int, int] = (1, 1)
    view: tuple[int, int] = (1, 1)
    zoom: float = 1.0  # pixels a cell
    x: int = 0  # the pixel at the world's top-left corner
    y: int = 0
    fitted: bool = True  # until the user moves it, it keeps the whole world in view

    @property
    def visible(self) -> Region:
        """The cells in view, including any beyond the world."""
        (left, top), (right, bottom) = self.cell_at(0, 0), self.cell_at(*self.view)
        return Region(left, top, right + 1 - left, bottom + 1 - top)

    def cell_at(self, x: float, y: float) -> tuple[int, int]:
        """The cell that is drawn in the pixel under a point."""
        return self._cell(x, self.x), self._cell(y, self.y)

    def pixel_at(self, x: float, y: float) -> tuple[float, float]:
        return self.x + x * self.zoom, self.y + y * self.zoom

    def pixels_of(self, cells: Region) -> Region:
        """The pixels that show some cells, in the view or beyond it."""
        left, top, right, bottom = (
            math.ceil(edge - 0.5 - NUDGE)
            for edge in (*self.pixel_at(cells.x, cells.y), *self.pixel_at(cells.right, cells.bottom))
        )
        return Region(left, top, right - left, bottom - top)

    def resize(self, view: tuple[int, int]) -> None:
        self.x, self.y = self.x + view[0] // 2 - self.view[0] // 2, self.y + view[1] // 2 - self.view[1] // 2
        self.view = view
        if self.fitted:
            self.fit()

    def fit(self) -> None:
        room = min(
            max(pixels - 2 * _FIT_BORDER, 1) / cells for pixels, cells in zip(self.view, self.world, strict=True)
        )
        crisp = math.floor(room)
        room = math.floor(room * 16) / 16 if room > 1 else room  # keeps cell edges clear of `NUDGE`
        self.zoom = min(crisp if crisp >= _CRISP_ENOUGH * room else room, ZOOMS[-1])
        self.x, self.y = (
            round((pixels - cells * self.zoom) / 2) for pixels, cells in zip(self.view, self.world, strict=True)
        )
        self.fitted = True

    def pan(self, dx: int, dy: int) -> None:
        """Some of the world always stays in view."""
        width, height = (math.ceil(side * self.zoom) for side in self.world)
        self.x = min(max(self.x + dx, _KEPT_IN_VIEW - width), self.view[0] - _KEPT_IN_VIEW)
        self.y = min(max(self.y + dy, _KEPT_IN_VIEW - height), self.view[1] - _KEPT_IN_VIEW)
        self.fitted = False

    def reveal(self, cells: Region) -> None:
        """Pans to some cells, unless they are in view already."""
        if cells.clipped(self.visible) != cells:
            self.centre_on(cells.x + cells.width / 2, cells.y + cells.height / 2)

    def centre_on(self, x: float, y: float, share: float = 1.0) -> None:
        """Pans a `share` of the way that brings a point to the middle."""
        across, down = self.pixel_at(x, y)
        self.pan(round(share * (self.view[0] / 2 - across)), round(share * (self.view[1] / 2 - down)))

    def follow(self, x: float, y: float) -> None:
        """Glides after a point, close enough to play by, and shows no more than it must of what is beyond the world."""
        if self.fitted:
            self.zoom_to(max(math.ceil(self.zoom), _PLAYING_ZOOM), self.pixel_at(x, y))
        halves = (min(pixels / self.zoom, cells) / 2 for pixels, cells in zip(self.view, self.world, strict=True))
        x, y = (min(max(at, half), cells - half) for at, half, cells in zip((x, y), halves, self.world, strict=True))
        self.centre_on(x, y, _GLIDE)

    def zoom_to(self, zoom: float, about: tuple[float, float] | None = None) -> None:
        """Keeps the point of the world at `about`, by default the middle of the view, where it is."""
        x, y = about or (self.view[0] / 2, self.view[1] / 2)
        scale, self.zoom = zoom / self.zoom, zoom
        self.pan(round((self.x - x) * (scale - 1)), round((self.y - y) * (scale - 1)))

    def zoom_by(self, steps: int, about: tuple[float, float] | None = None) -> None:
        closer = [zoom for zoom in ZOOMS if zoom > self.zoom * 1.01]
        ahead = closer if steps > 0 else [zoom for zoom in ZOOMS[::-1] if zoom < self.zoom / 1.01]
        if steps and ahead:
            self.zoom_to(ahead[: abs(steps)][-1], about)

    def _cell(self, position: float, origin: int) -> int:
        return math.floor((math.floor(position + 1e-6) + 0.5 + NUDGE - origin) / self.zoom)
