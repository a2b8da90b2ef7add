"""A level as plain JSON, for any engine."""

import json
from collections.abc import Iterable, Mapping
from typing import Any

from scenes.export.entities import keys_of
from scenes.export.level import Level, LevelPiece
from sim.actors.bodies.body import Body
from sim.model.fixtures import Landmark


def text(level: Level) -> str:
    lists: dict[str, list[dict[str, Any]]] = {
        "pieces": [level.solid_properties(piece.material) | _polygons(piece) for piece in level.pieces],
        "markers": [*map(_marker, level.markers)],
        "bodies": [_body(level, body) | level.body_properties(body) for body in level.bodies],
        "liquids": [level.liquid_properties(piece.material) | _polygons(piece) for piece in level.liquids],
    }
    for joint in level.joints:
        lists.setdefault("joints", []).append(keys_of(joint))
    for fixture in level.fixtures:
        lists.setdefault(f"{fixture.kind}s", []).append(fixture.keys)
    entries = [f'"size": {_flat(level.size)}', *(f'"{key}": {_a_line_each(items)}' for key, items in lists.items())]
    return "{\n  " + ",\n  ".join(entries) + "\n}\n"


def _marker(marker: Landmark) -> dict[str, Any]:
    more = {"type": marker.type, "size": marker.size, "properties": marker.properties}
    return {"name": marker.name, "at": marker.at, **{key: value for key, value in more.items() if value}}


def _polygons(piece: LevelPiece) -> dict[str, Any]:
    return {"outline": piece.outline.outer, "holes": piece.outline.holes, "convex": piece.convex}


def _body(level: Level, body: Body) -> dict[str, Any]:
    measures = {"radius": body.radius, "size": body.size, "convex": level.body_parts[body.name]}
    pose = {"x": body.x, "y": body.y, "angle": body.angle}
    return {"name": body.name, "shape": body.shape, **pose, **{key: value for key, value in measures.items() if value}}


def _a_line_each(records: Iterable[Mapping[str, Any]]) -> str:
    lines = ",".join(f"\n    {_flat(record)}" for record in records)
    return f"[{lines}\n  ]" if lines else "[]"


def _flat(value: Any) -> str:
    return json.dumps(value, allow_nan=False)
