"""The friction and bounce to give Godot, so that its contacts come near those of Siltworks with no script.

Siltworks multiplies two materials' frictions, and their restitutions. Godot takes the lower friction, and adds the
bounces. No values suit every pair, but these suit all bodies on all terrain if either is of one material.
"""

from collections import Counter
from statistics import mode
from typing import NamedTuple

from scenes.export.level import Level
from sim.model.material import Material
from sim.model.materials import built_in

_USUAL_BODY, _USUAL_GROUND = "wood", "stone"


class Surfaces(NamedTuple):
    body_friction: float  # the highest
    ground_friction: float
    body_restitution: float  # the commonest
    ground_restitution: float

    @classmethod
    def of(cls, level: Level) -> "Surfaces":
        areas = Counter[str]()
        for piece in level.pieces:
            areas[piece.material] += round(piece.outline.area)
        grounds = [level.materials[name] for name, _ in areas.most_common()] or [built_in()[_USUAL_GROUND]]
        bodies = [level.materials[body.material] for body in level.bodies] or [built_in()[_USUAL_BODY]]
        return cls(
            max(body.friction for body in bodies),
            max(ground.friction for ground in grounds),
            mode(body.restitution for body in bodies),
            grounds[0].restitution,
        )

    def of_terrain(self, material: Material) -> tuple[float, float]:
        """Its friction and its bounce, which may be negative."""
        return material.friction * self.body_friction, material.restitution * self.body_restitution - self._share

    def of_body(self, material: Material) -> tuple[float, float]:
        livelier = (material.restitution - self.body_restitution) * self.ground_restitution
        return material.friction * self.ground_friction, self._share + livelier

    @property
    def _share(self) -> float:
        """The bounce of the commonest bodies, which makes two of them meet rightly too."""
        return self.body_restitution**2 / 2
