"""Chooses what a comparison measures when the user does not say."""

from scenes.model.measure_specs import MeasureSpec, body_names
from scenes.model.scene import Scene
from sim.measures.subject import Subject

_MATERIALS, _BODIES = 4, 3
_BY_KIND = {
    "liquid": ("volume", "surface", "centre.x", "centre.y"),
    "powder": ("volume", "surface", "centre.x", "centre.y"),
    "gas": ("volume", "centre.x", "centre.y"),
    "fire": ("volume",),
}


def default_measures(scene: Scene) -> list[MeasureSpec]:
    """What the scene's checks measure, then its first few loose materials and bodies, then the world as a whole."""
    table = scene.settings.materials
    named = [*(scene.start.materials if scene.start else ())]
    named += [name for edit in scene.edits for name in edit.named_materials().values()]
    loose = [name for name in dict.fromkeys(named) if table[name].kind in _BY_KIND][:_MATERIALS]
    specs = [MeasureSpec(check.measure, check.subject) for check in scene.checks if check.measure != "hash"]
    specs += [MeasureSpec(measure, Subject(name)) for name in loose for measure in _BY_KIND[table[name].kind]]
    specs += [
        MeasureSpec(axis, Subject(body=name)) for name in body_names(scene)[:_BODIES] for axis in ("body.x", "body.y")
    ]
    return list(dict.fromkeys([*specs, MeasureSpec("volume"), MeasureSpec("active"), MeasureSpec("rest_tick")]))
