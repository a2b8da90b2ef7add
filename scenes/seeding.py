"""The same scene under other seeds."""

from dataclasses import replace

from scenes.scene import Scene

_SEEDS = 1 << 64


def reseeded(scene: Scene, nth: int) -> Scene:
    """The scene with the `nth` seed after its own, so that 0 gives the run that the editor shows."""
    seed = (scene.settings.seed + nth + _SEEDS // 2) % _SEEDS - _SEEDS // 2
    return replace(scene, settings=replace(scene.settings, seed=seed))
