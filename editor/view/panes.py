"""How the view is shared between the two worlds of an A/B. All of them use one camera."""

from dataclasses import dataclass, replace
from enum import Enum
from typing import NamedTuple

from editor.view.camera import Camera
from sim.base.units import Region

_GUTTER = 4


class PaneLayout(Enum):
    SIDE_BY_SIDE = "Side by side"
    WIPE = "Wipe"
    DIFFERENCE = "Difference"


class Pane(NamedTuple):
    side: int  # 0 for A, 1 for B
    camera: Camera  # the shared one, shifted to this pane's place in the view
    clip: Region  # the pixels that it shows

    def pixels_of(self, cells: Region) -> Region:
        return self.camera.pixels_of(cells).clipped(self.clip)


@dataclass
class PaneSplitter:
    view: tuple[int, int] = (1, 1)
    layout: PaneLayout | None = None  # None outside an A/B
    wipe: float = 0.5

    @property
    def camera_view(self) -> tuple[int, int]:
        width, height = self.view
        return (max((width - _GUTTER) // 2, 1) if self.layout is PaneLayout.SIDE_BY_SIDE else width), height

    @property
    def divide(self) -> int:
        """The first column of pixels that shows B."""
        return (
            self.camera_view[0] + _GUTTER if self.layout is PaneLayout.SIDE_BY_SIDE else round(self.wipe * self.view[0])
        )

    def shift_at(self, x: float) -> int:
        """How far the pane under a point lies from the camera's own view."""
        return self.divide if self.layout is PaneLayout.SIDE_BY_SIDE and x >= self.divide else 0

    def panes(self, camera: Camera) -> list[Pane]:
        width, height = self.view
        if self.layout in (None, PaneLayout.DIFFERENCE):
            return [Pane(0, camera, Region(0, 0, width, height))]
        shifted = replace(camera, x=camera.x + self.shift_at(self.divide))
        left = Region(0, 0, min(self.divide, camera.view[0]), height)
        return [Pane(0, camera, left), Pane(1, shifted, Region(self.divide, 0, width - self.divide, height))]
